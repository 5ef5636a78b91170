// The page's data, and what all its views share.
/* exported DATA, getElement, appendElement, describeState, formatCount, findEdge, listEdges, isGoal */
"use strict";

/** @type {PageData} */
const DATA = JSON.parse(getElement("data").textContent ?? "");

/** @param {string} id */
function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Adds an element to `parent`. Its text is never read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
function appendElement(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

/** @param {number} state */
function describeState(state) {
  return `(${DATA.states[state].levels.join(", ")})`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function formatCount(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The move between two neighbours on a plan.
 * @param {number} from
 * @param {number} to
 */
function findEdge(from, to) {
  return /** @type {Edge} */ (DATA.states[from].edges.find((edge) => edge[1] === to));
}

/**
 * The moves along a path of states.
 * @param {number[]} path
 */
function listEdges(path) {
  return path.slice(1).map((state, step) => findEdge(path[step], state));
}

/** @param {number} state */
function isGoal(state) {
  return DATA.states[state].pathToGoal?.moves === 0;
}
