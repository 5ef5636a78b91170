// The text and controls of the Watch view.

import assert from "node:assert/strict";
import { test } from "node:test";

import { getButton, getPanel, openPage, parseStates, readText } from "./browser.mjs";

test("each panel names the cost that it minimises", async () => {
  const page = await openPage("5 3 --target 4");
  await page.keyboard.press("End");
  assert.match(
    await readText(getPanel(page, "bfs")),
    /Minimises moves\. g = moves.*6 moves.*optimal \(the fewest moves/,
  );
  assert.match(
    await readText(getPanel(page, "ucs")),
    /Minimises water\. g = water.*8 moves.*optimal \(the least water/,
  );
  assert.match(await readText(getPanel(page, "greedy")), /Minimises no cost\..*h = the built-in bound.*Verdict: valid/);
});

test("g, h, prices and a heuristic's formula are explained", async () => {
  const page = await openPage("5 3 --target 4 --minimize fill=2,pour=0 --heuristic near=abs(A-4)");
  assert.match(
    await readText(getPanel(page, "astar:near")),
    /if h never overestimates\. g = price so far; h = abs\(A-4\)/,
  );
  assert.match(await readText(page.locator("#prices")), /2 per fill, 1 per empty and 0 per pour/);
  await page.locator("#glossary summary").tap();
  assert.match(
    await readText(page.locator("#glossary")),
    /g The cost of the path.*h The heuristic.*bound The built-in/,
  );
});

test("iterative deepening shows its round and limit", async () => {
  const page = await openPage("5 3 --target 4", { fragment: "#expansion=2" });
  assert.match(await readText(getPanel(page, "iddfs")), /Round 2, depth limit 2/);
  await page.keyboard.press("End");
  assert.match(await readText(getPanel(page, "iddfs")), /Round 6, depth limit 6/);
  assert.doesNotMatch(await readText(getPanel(page, "dfs")), /Round/);
});

test("a hidden panel no longer sets the slider's length, and is current when shown again", async () => {
  const page = await openPage("5 3 --target 4");
  await page.getByText("Panels", { exact: true }).tap();
  await page.getByLabel("iddfs", { exact: true }).uncheck();
  await page.keyboard.press("End");
  assert.equal(await getPanel(page, "iddfs").count(), 0);
  assert.equal(await readText(page.locator("#watch .readout")), "expansion 13 of 13");
  await page.keyboard.press("Space");
  assert.equal(await readText(page.locator("#watch .readout")), "expansion 13 of 35");
  assert.match(await readText(getPanel(page, "iddfs")), /13\. expand/);
});

test("a long frontier opens in full, and stays open at the next step", async () => {
  const page = await openPage("8 5 3 --target 4 --algorithms bfs", { fragment: "#expansion=30" });
  const frontier = page.locator(".list.frontier");
  assert.equal(parseStates(await readText(frontier.locator("dd"))).length, 12);
  await getButton(frontier, "Show all").tap();
  await page.keyboard.press("ArrowRight");
  const expectedSize = Number((await readText(frontier)).match(/Frontier \((\d+)\)/)[1]);
  assert.ok(expectedSize > 12);
  assert.equal(parseStates(await readText(frontier.locator("dd"))).length, expectedSize);
});

test("a bidirectional search has a frontier for each direction", async () => {
  const page = await openPage("4 3 --target 2,0|0,2");
  const expectedText =
    /Forward frontier \(1\), next first \(0, 0\) Backward frontier \(2\), next first \(2, 0\) g=0, \(0, 2\)/;
  assert.match(await readText(getPanel(page, "bidirectional")), expectedText);
});

test("hill climbing shows its local minimum and the successors that it discarded", async () => {
  const page = await openPage("4 3 --target A=2 --algorithms hill-climbing:h1 --heuristic abs(x-2)+abs(y-2)");
  await page.keyboard.press("End");
  const text = await readText(page.locator(".panel"));
  assert.match(text, /local minimum \(0, 3\).*Path to the local minimum fill B/);
  assert.match(text, /Discarded successors \(3\) \(4, 3\) g=2 h=3, \(0, 0\) g=2 h=4, \(3, 0\) g=2 h=3/);
});

test("a tree search has no explored set, and repeats states in its frontier", async () => {
  const page = await openPage("4 3 --target 2 --tree-search --algorithms bfs", { fragment: "#expansion=3" });
  assert.doesNotMatch(await readText(page.locator("#watch")), /Explored \(|not reached/);
  const frontier = parseStates(await readText(page.locator(".frontier dd")));
  assert.equal(frontier.filter((state) => state === "(4, 3)").length, 2);
});
