// The Your turn view.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, PHONE_LANDSCAPE, getButton, openPage, readText, runWaterjug } from "./browser.mjs";

const fragment = "#view=play";
const readStatus = (page) => readText(page.locator("#play-status"));

test("playing the best plan wins, and a longer one says so", async () => {
  const page = await openPage("5 3 --target 4", { fragment });
  for (const [algorithm, expectedStatus] of [
    ["bfs", /in 6 moves. Nobody can do better/],
    ["ucs", /in 8 moves. The best possible is 6 moves/],
  ]) {
    await page.keyboard.press("r");
    for (const step of JSON.parse(runWaterjug(`solve 5 3 --target 4 --algorithm ${algorithm} --format json`)).steps) {
      await getButton(page, step.move).tap();
    }
    assert.match(await readStatus(page), expectedStatus);
  }
  await page.keyboard.press("u");
  assert.match(await readStatus(page), /^7 moves so far/);
});

test("following the hints by keyboard gives the least cost, even where moves are free", async () => {
  const page = await openPage("5 3 --target 4 --minimize water", { fragment });
  for (let move = 0; move < 8; move++) {
    await page.keyboard.press("h");
    await page.keyboard.press("Enter");
  }
  assert.match(await readStatus(page), /8 moves \(water: 9\). Nobody can do better/);
});

test("a game says when the goal is out of reach", async () => {
  const page = await openPage("5 3 --start full,0 --rules empty,pour --target 2", { fragment });
  await getButton(page, "empty A").tap();
  assert.match(await readStatus(page), /can no longer be reached/);
});

test("a forbidden move is disabled, with the state that it would lead to", async () => {
  const page = await openPage("5 3 --target 4 --avoid 5,0", { fragment });
  await getButton(page, "fill A").tap({ force: true });
  assert.match(await readStatus(page), /^0 moves.*fill A is forbidden: it leads to the avoided state \(5, 0\)/);
  await getButton(page, "fill B").tap();
  assert.doesNotMatch(await readStatus(page), /forbidden/);
  assert.ok(await getButton(page, "fill A").isEnabled());
});

for (const device of [PHONE, PHONE_LANDSCAPE]) {
  test(`no hint or move shifts a button, and the status stays in view at ${device.viewport.width} px`, async () => {
    const page = await openPage("8 5 3 --target 4 --minimize fill=2", { ...device, fragment });
    // As a player would, scroll just far enough to reach every move.
    await page.evaluate(() => document.querySelector("#play-jugs").scrollIntoView({ block: "nearest" }));
    const readBoxes = (selector) =>
      page.locator(selector).evaluateAll((elements) => elements.map((it) => it.getBoundingClientRect().toJSON()));
    const expectedBoxes = await readBoxes("#play button");

    while (!(await readStatus(page)).includes("You reached")) {
      for (const selector of ["#hint", ".hinted"]) {
        // Unlike a locator's tap, this neither scrolls nor avoids an element that covers the button.
        const [{ x, y, width, height }] = await readBoxes(selector);
        const previousStatus = await readStatus(page);
        await page.touchscreen.tap(x + width / 2, y + height / 2);
        assert.notEqual(await readStatus(page), previousStatus);
        assert.deepEqual(await readBoxes("#play button"), expectedBoxes);
        const [controls, status] = await readBoxes("#play .controls, #play-status");
        assert.ok(status.top >= controls.bottom - 1 && status.bottom <= device.viewport.height + 1);
      }
    }
    assert.match(await readStatus(page), /Nobody can do better/);
  });
}
