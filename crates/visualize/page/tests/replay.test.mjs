// The Replay view, and the stepper that it shares with Watch.

import assert from "node:assert/strict";
import { test } from "node:test";

import { getButton, openPage, readStyle, readText, stopClock } from "./browser.mjs";

const LONG_PLAN = "19 23 25 --target 1,2,0 --algorithms dfs";
const readPosition = (page) => readText(page.locator("#replay .readout"));

test("a replay plays to the goal, and shows exact amounts", async () => {
  const puzzle = "999999999999999999 333333333333333333 --target 666666666666666666";
  const page = await openPage(puzzle, { fragment: "#view=replay&plan=bezout", prepare: stopClock });
  await getButton(page, "Play").tap();
  await page.clock.runFor(2_000);
  assert.match(await readText(page.locator("#replay-jugs")), /A: 666666666666666666 of 999999999999999999/);
  assert.match(await readText(page.locator("#replay-steps [aria-current]")), /^2 pour A B/);
});

test("a long replay takes 30 s however few frames are drawn, under a header that stays", async () => {
  const page = await openPage(LONG_PLAN, { fragment: "#view=replay", prepare: stopClock });
  await page.locator("#replay .toggle").tap();
  // Unlike `runFor`, this fires each timer only once.
  await page.clock.fastForward(15_001);
  assert.equal(await readPosition(page), "step 973 of 1946");

  const container = await page.locator("#replay .steps").boundingBox();
  const header = await page.locator("#replay th").first().boundingBox();
  const currentRow = page.locator("#replay [aria-current]");
  const row = await currentRow.boundingBox();
  assert.ok(Math.abs(header.y - container.y) < 1);
  assert.ok(row.y > header.y + header.height && row.y + row.height < container.y + container.height);
  // A different font would lay out all the rows again at each step.
  assert.equal(
    await readStyle(currentRow, "font"),
    await readStyle(page.locator("#replay [aria-current] + tr"), "font"),
  );

  await page.clock.fastForward(15_001);
  assert.equal(await readPosition(page), "step 1946 of 1946");
  assert.equal(await readText(page.locator("#replay .toggle")), "Play");
});

test("the speed can change during playback", async () => {
  const page = await openPage("5 3 --target 4", { fragment: "#view=replay&plan=dfs", prepare: stopClock });
  await getButton(page, "Play").tap();
  await page.clock.runFor(1_000);
  assert.equal(await readPosition(page), "step 1 of 10");
  await page.locator("#replay").getByLabel("Speed").selectOption("4");
  await page.clock.runFor(1_000);
  assert.equal(await readPosition(page), "step 5 of 10");
});

test("after a plan is chosen, the listed keys step through it", async () => {
  const page = await openPage("5 3 --target 4", { fragment: "#view=replay" });
  const selector = page.getByLabel("Plan of");
  await selector.focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  assert.equal(await readPosition(page), "step 1 of 10");
  await page.keyboard.press("End");
  assert.equal(await readPosition(page), "step 10 of 10");
  assert.equal(await selector.inputValue(), "dfs");
  assert.ok(await page.locator("#replay").getByText("← → step").isVisible());
});

test("the water and the current row stay visible in forced colours", async () => {
  const page = await openPage("5 3 --target 4", { fragment: "#view=replay&step=1", forcedColors: "active" });
  const readOpaqueColor = async (selector) =>
    (await readStyle(page.locator(selector).first(), "backgroundColor")).match(/\d+, \d+, \d+/)[0];
  assert.notEqual(await readOpaqueColor("#replay .water"), await readOpaqueColor("body"));
  assert.notEqual(await readOpaqueColor("#replay [aria-current]"), await readOpaqueColor("body"));
});
