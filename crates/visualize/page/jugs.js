// The jugs with their water.
/* exported createJugs */
"use strict";

/**
 * @param {Jug} jug
 * @param {string} level
 */
function formatLevel(jug, level) {
  return `${jug.name}: ${level} of ${jug.capacity}`;
}

/**
 * Adds the jugs to `parent`. Returns a column for each, and a function that shows a state.
 * @param {HTMLElement} parent
 */
function createJugs(parent) {
  const largest = Math.max(1, ...DATA.jugs.map((jug) => Number(jug.capacity)));
  const parts = DATA.jugs.map((jug) => {
    const column = appendElement(parent, "div", "jug");
    const glass = appendElement(appendElement(column, "div", "stand"), "div", "glass");
    glass.style.height = `${(100 * Number(jug.capacity)) / largest}%`;
    const caption = appendElement(column, "p", "level");
    // The style sheet reserves the height of this text, so that no level moves the buttons below.
    caption.dataset.longestText = formatLevel(jug, jug.capacity);
    return { jug, column, water: appendElement(glass, "div", "water"), label: appendElement(caption, "span") };
  });

  /** @param {number} state */
  function render(state) {
    parts.forEach(({ jug, water, label }, index) => {
      const level = DATA.states[state].levels[index];
      water.style.height = `${(100 * Number(level)) / Math.max(1, Number(jug.capacity))}%`;
      label.textContent = formatLevel(jug, level);
    });
  }
  return { columns: parts.map((part) => part.column), render };
}
