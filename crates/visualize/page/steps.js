// The table of steps beside the jugs.
/* exported renderSteps, highlightStep */
"use strict";

/**
 * Fills `table` with the steps through some states.
 * @param {HTMLElement} table
 * @param {number[]} states
 */
function renderSteps(table, states) {
  table.replaceChildren();
  const headings = appendElement(appendElement(table, "thead"), "tr");
  const columns = ["step", "move", "amount", ...DATA.jugs.map((jug) => jug.name)];
  columns.forEach((heading, column) => appendElement(headings, "th", column === 1 ? "" : "number", heading));

  const body = appendElement(table, "tbody");
  states.forEach((state, step) => {
    const edge = step > 0 ? findEdge(states[step - 1], state) : undefined;
    const move = edge ? [DATA.moves[edge[0]].name, edge[2]] : ["start", ""];
    const row = appendElement(body, "tr");
    const cells = [String(step), ...move, ...DATA.states[state].levels];
    cells.forEach((text, column) => appendElement(row, "td", column === 1 ? "" : "number", text));
  });
}

/**
 * Marks a step's row, and scrolls the table to it.
 * @param {HTMLElement} table
 * @param {number} step
 */
function highlightStep(table, step) {
  table.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = /** @type {HTMLTableElement} */ (table).tBodies[0].rows[step];
  const container = /** @type {HTMLElement} */ (table.parentElement);
  row.setAttribute("aria-current", "step");
  container.scrollTop = row.offsetTop - container.clientHeight / 2;
}
