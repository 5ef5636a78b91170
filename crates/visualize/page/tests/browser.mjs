// Opens the page in a real browser, which all the test files share. WATERJUG names the program, and
// CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };
export const PHONE_LANDSCAPE = { viewport: { width: 750, height: 340 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
const TIMEOUT_MS = 10_000;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const directory = mkdtempSync(join(tmpdir(), "waterjug-"));
const urlsByArguments = new Map();
const errors = [];
/** Creating a page takes longer than most tests, so those with the default options share one. */
const sharedPage = await createPage({});
let loadCount = 0;

afterEach(async () => {
  const ownContexts = browser.contexts().filter((context) => context !== sharedPage.context());
  await Promise.all(ownContexts.map((context) => context.close()));
  assert.deepEqual(errors.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(directory, { recursive: true });
});

export function runWaterjug(commandLine) {
  const options = { encoding: "utf8", maxBuffer: 1 << 28 };
  const { stdout, stderr, error } = spawnSync(process.env.WATERJUG ?? "waterjug", commandLine.split(" "), options);
  assert.ok(stdout, `waterjug ${commandLine} printed nothing: ${error ?? stderr}`);
  return stdout;
}

/** Writes the page for the arguments of `compare`, once, and returns its URL. */
export function writePage(compareArguments) {
  if (!urlsByArguments.has(compareArguments)) {
    const file = join(directory, `${urlsByArguments.size}.html`);
    writeFileSync(file, runWaterjug(`compare ${compareArguments} --no-timing --format html`));
    urlsByArguments.set(compareArguments, pathToFileURL(file).href);
  }
  return urlsByArguments.get(compareArguments);
}

/** Opens the `report.html` of a sweep, which is run once. `options` are Playwright's. */
export async function openReport(sweepArguments, options) {
  const commandLine = `sweep ${sweepArguments}`;
  if (!urlsByArguments.has(commandLine)) {
    const runDirectory = join(directory, `${urlsByArguments.size}`);
    runWaterjug(`${commandLine} --no-timing --out ${runDirectory}`);
    urlsByArguments.set(commandLine, pathToFileURL(join(runDirectory, "report.html")).href);
  }
  const page = await createPage(options);
  await page.goto(urlsByArguments.get(commandLine));
  return page;
}

async function createPage(options) {
  const page = await browser.newPage({ offline: true, ...PHONE, ...options });
  page.setDefaultTimeout(TIMEOUT_MS);
  page.on("pageerror", (error) => errors.push(error));
  page.on("request", (request) => request.url().startsWith("file:") || errors.push(request.url()));
  return page;
}

/** Opens a page, by default on a phone. `prepare` runs before it loads, and `options` are Playwright's. */
export async function openPage(compareArguments, { fragment = "", prepare, ...options } = {}) {
  const isDefault = !prepare && Object.keys(options).length === 0;
  const page = isDefault ? sharedPage : await createPage(options);
  await prepare?.(page);
  // A new query makes the shared page load again, even if only the fragment would differ.
  await page.goto(`${writePage(compareArguments)}?${loadCount++}${fragment}`);
  return page;
}

/** For `prepare`: the page's clock then advances only through `page.clock`. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

export const getButton = (page, name) => page.getByRole("button", { name, exact: true });
export const getPanel = (page, name) =>
  page.locator(".panel").filter({ has: page.getByRole("heading", { name, exact: true }) });
/** The visible text, with plain single spaces. */
export const readText = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim();
export const readStyle = (locator, property) =>
  locator.evaluate((element, property) => getComputedStyle(element)[property], property);
export const parseStates = (text) => text.replaceAll("\u00a0", " ").match(/\([\d, ]+\)/g) ?? [];
