// The state in the URL's fragment.

import assert from "node:assert/strict";
import { test } from "node:test";

import { getButton, openPage, readText, writePage } from "./browser.mjs";

const PUZZLE = "5 3 --target 4 --algorithms bfs,dfs";

/** The active view, and the state of every view. */
function readState(page) {
  return page.evaluate(() => ({
    view: document.querySelector("section:not([hidden])").id,
    positions: [...document.querySelectorAll(".readout")].map((readout) => readout.textContent),
    panelCount: document.querySelectorAll(".panel:not([hidden])").length,
    plan: document.querySelector("#replay-choice").value,
    moves: [...document.querySelectorAll("#play-steps td:nth-child(2)")].slice(1).map((cell) => cell.textContent),
  }));
}

test("a reload, Back and Forward restore the view and the game", async () => {
  const page = await openPage(PUZZLE);
  await page.getByText("Panels", { exact: true }).tap();
  await page.getByLabel("bfs", { exact: true }).uncheck();
  await page.keyboard.press("ArrowRight");
  await getButton(page, "Replay").tap();
  await page.getByLabel("Plan of").selectOption("dfs");
  await page.keyboard.press("End");
  for (const name of ["Your turn", "fill A", "pour A B"]) await getButton(page, name).tap();
  const expectedState = {
    view: "play",
    positions: ["expansion 1 of 10", "step 10 of 10"],
    panelCount: 1,
    plan: "dfs",
    moves: ["fill A", "pour A B"],
  };

  await page.reload();
  assert.deepEqual(await readState(page), expectedState);
  await page.goBack();
  assert.deepEqual(await readState(page), { ...expectedState, view: "replay" });
  await page.goForward();
  assert.deepEqual(await readState(page), expectedState);
  await page.goto("about:blank");
  await page.goBack();
  assert.deepEqual(await readState(page), expectedState);
});

test("a malformed fragment is ignored, on load and when edited", async () => {
  const page = await openPage(PUZZLE);
  const expectedState = await readState(page);
  for (const fragment of [
    "#%E0%A4%A&=&&view",
    "#view=constructor&expansion=-1&step=1.5&game=fill-A.fill-A",
    "#view=<b>&expansion=999&plan=astar&step=2&hide=astar&game=fill-C",
  ]) {
    await page.goto("about:blank");
    await page.goto(writePage(PUZZLE) + fragment);
    assert.deepEqual(await readState(page), expectedState, fragment);
    await page.goto(writePage(PUZZLE) + `${fragment}&edited`);
    assert.deepEqual(await readState(page), expectedState, fragment);
  }
});

test("another puzzle's fragment is ignored, even if its moves are legal", async () => {
  const page = await openPage(PUZZLE, { fragment: "#view=play" });
  await getButton(page, "fill A").tap();
  const { hash } = new URL(await page.evaluate(() => location.href));
  assert.match(hash, /game=fill-A/);
  await page.goto(writePage("4 3 --target 2") + hash);
  await getButton(page, "Your turn").tap();
  assert.match(await readText(page.locator("#play-status")), /^0 moves/);
});
