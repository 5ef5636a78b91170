// The Watch view agrees with `solve --trace` after every expansion.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openPage, parseStates, runWaterjug } from "./browser.mjs";

const MAX_TRACED_FRONTIER_SIZE = 8;
const SEARCHES = "bfs,dfs,ucs,astar,greedy,iddfs";

/** Each expansion of a trace: its state, and the first states of the frontier after it. */
function readTrace(puzzle, algorithm) {
  const expansions = runWaterjug(`solve ${puzzle} --algorithm ${algorithm} --trace`)
    .split(/^\d+\. expand /m)
    .slice(1);
  return expansions.map((text) => [parseStates(text)[0], parseStates(text.match(/frontier: .*/)[0])]);
}

/** Runs in the page, to save a round trip for each step. Returns each panel's text at each position. */
function stepThroughPanels() {
  return Array.from({ length: Number(document.querySelector("#watch .track input").max) }, () => {
    document.querySelector("#watch .forward").click();
    return [...document.querySelectorAll(".panel")].map((panel) => ({
      status: panel.querySelector(".status").textContent,
      frontier: [...panel.querySelectorAll(".frontier dd")].map((list) => list.textContent).join(),
      isResultHidden: panel.querySelector(".result").hidden,
    }));
  });
}

for (const [puzzle, algorithms] of [
  ["5 3 --target 4", `${SEARCHES},hill-climbing`],
  ["8 5 3 --start full,0,0 --rules pour --target 4,4,0", SEARCHES],
  ["6 4 --target 3 --no-precheck", SEARCHES],
  ["7 5 3 --target 6 --order pour,empty --avoid 0,0,3 --minimize fill=2,pour=0", "ucs,astar"],
  ["5 3 --target 4 --max-depth 4", "dfs"],
  ["23 19 5 --target 7 --heuristic own=bound*mod(A,2)", "astar:own,greedy:own"],
  ["5 3 --target 4,0", "bidirectional"],
  ["4 3 --target 2,0|0,2", "bidirectional,astar"],
  ["4 3 --target 2 --tree-search", "bfs,dfs,astar,iddfs"],
]) {
  test(`the order of expansion and the frontier equal the trace for ${puzzle}`, async () => {
    const page = await openPage(`${puzzle} --algorithms ${algorithms}`);
    const traces = algorithms.split(",").map((algorithm) => readTrace(puzzle, algorithm));
    assert.ok(traces.every((trace) => trace.length > 0));
    const positions = await page.evaluate(stepThroughPanels);
    assert.equal(positions.length, Math.max(...traces.map((trace) => trace.length)));
    for (const [stepIndex, panels] of positions.entries()) {
      for (const [panelIndex, trace] of traces.entries()) {
        const { status, frontier, isResultHidden } = panels[panelIndex];
        const [expectedState, expectedFrontier] = trace[stepIndex] ?? trace.at(-1);
        assert.equal(parseStates(status)[0], expectedState);
        assert.deepEqual(parseStates(frontier).slice(0, MAX_TRACED_FRONTIER_SIZE), expectedFrontier);
        assert.equal(isResultHidden, stepIndex + 1 < trace.length);
      }
    }
  });
}
