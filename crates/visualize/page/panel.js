// One algorithm's panel in the Watch view.
/* exported createPanel */
"use strict";

/** A longer list is truncated until the reader opens it. */
const MAX_LISTED_ITEMS = 12;

/**
 * Adds a list with a heading to `parent`. Returns a function that sets its heading and items.
 * @template Item
 * @param {HTMLElement} parent
 * @param {string} className
 * @param {(item: Item) => string} describeItem
 */
function createList(parent, className, describeItem) {
  const group = appendElement(parent, "div", `list ${className}`);
  const term = appendElement(group, "dt");
  const heading = appendElement(term, "span");
  const toggle = appendElement(term, "button");
  const description = appendElement(group, "dd");
  /** @type {Item[]} */
  let items = [];
  let isOpen = false;

  function renderItems() {
    const shownItems = isOpen ? items : items.slice(0, MAX_LISTED_ITEMS);
    // Non-breaking spaces keep each item on one line.
    const texts = shownItems.map((item) => describeItem(item).replaceAll(" ", "\u00a0"));
    if (shownItems.length < items.length) texts.push(`…\u00a0${items.length - shownItems.length}\u00a0more`);
    description.textContent = texts.join(", ") || "none";
    toggle.hidden = items.length <= MAX_LISTED_ITEMS;
    toggle.textContent = isOpen ? "Show fewer" : "Show all";
    toggle.ariaExpanded = String(isOpen);
  }

  toggle.onclick = () => {
    isOpen = !isOpen;
    renderItems();
  };
  return (/** @type {string} */ headingText, /** @type {Item[]} */ newItems) => {
    heading.textContent = headingText;
    items = newItems;
    renderItems();
  };
}

/** @param {FrontierItem} item */
function describeFrontierItem(item) {
  return `${describeState(item.state)} ${item.costs}`.trim();
}

/**
 * Adds the lists that a trace's kind of search keeps. Returns a function that shows a snapshot in them.
 * @param {HTMLElement} panel
 * @param {AlgorithmTrace} trace
 */
function createSearchLists(panel, trace) {
  const lists = appendElement(panel, "dl");
  const isBidirectional = trace.goals.length > 0;
  const hasDiscarded = trace.expansions.some((expansion) => expansion.discarded.length > 0);
  const setFrontier = createList(lists, "frontier", describeFrontierItem);
  const setBackward = isBidirectional ? createList(lists, "frontier backward", describeFrontierItem) : null;
  const setDiscarded = hasDiscarded ? createList(lists, "discarded", describeFrontierItem) : null;
  const setExplored = trace.isTreeSearch ? null : createList(lists, "explored", describeState);
  if (trace.isTreeSearch)
    appendElement(panel, "p", "note", "A tree search keeps no explored set, so states can repeat.");

  return (/** @type {Snapshot} */ { latest, forward, backward, explored }) => {
    const frontierName = isBidirectional ? "Forward frontier" : "Frontier";
    const discarded = latest?.discarded ?? [];
    setFrontier(`${frontierName} (${forward.frontier.length}), next first`, forward.frontier);
    setBackward?.(`Backward frontier (${backward.frontier.length}), next first`, backward.frontier);
    setDiscarded?.(`Discarded successors (${discarded.length})`, discarded);
    setExplored?.(`Explored (${explored.size}), latest first`, [...explored].reverse());
  };
}

/**
 * Adds a trace's answer, verdict and moves to `panel`, and returns their element.
 * @param {HTMLElement} panel
 * @param {AlgorithmTrace} trace
 */
function createResult(panel, { result, path, isLocalMinimum }) {
  const element = appendElement(panel, "div", "result callout");
  appendElement(element, "p", "", result);
  const edges = listEdges(path);
  if (edges.length > 0) {
    const describeEdge = (/** @type {Edge} */ [move]) => DATA.moves[move].name;
    const setMoves = createList(appendElement(element, "dl"), "moves", describeEdge);
    setMoves(isLocalMinimum ? "Path to the local minimum" : "Plan", edges);
  }
  return element;
}

/**
 * Adds a trace's panel to `parent`. Its `render` shows the search after some expansions.
 * @param {HTMLElement} parent
 * @param {AlgorithmTrace} trace
 */
function createPanel(parent, trace) {
  const hasSearch = trace.expansions.length > 0;
  const element = appendElement(parent, "article", "panel");
  const header = appendElement(element, "header");
  appendElement(header, "h2", "", trace.name);
  appendElement(header, "span", "objective", trace.objective);
  if (hasSearch) appendElement(element, "p", "definitions note", trace.definitions);
  const status = appendElement(element, "p", "status");
  const hasPicture = hasSearch || trace.path.length > 0;
  const drawPicture = hasPicture ? createPicture(element, `The states, as ${trace.name} searches them`) : null;
  const roundText = appendElement(element, "p", "round");
  const result = createResult(element, trace);
  const renderLists = hasSearch ? createSearchLists(element, trace) : null;
  const counters = appendElement(element, "p", "counters note");
  counters.hidden = !hasSearch;

  /** @param {number} position */
  function render(position) {
    const expansionCount = Math.min(position, trace.expansions.length);
    const snapshot = computeSnapshot(trace, expansionCount);
    const { latest, round } = snapshot;
    status.textContent = latest
      ? `${expansionCount}. expand ${describeState(latest.state)}${latest.isBackward ? " backward," : ""} ${latest.costs}`
      : trace.note || "At the start.";
    roundText.hidden = !round;
    roundText.textContent = round && `Round ${round.number}, depth limit ${round.depthLimit}`;
    result.hidden = expansionCount < trace.expansions.length;
    counters.textContent = `${expansionCount} expanded, ${latest?.generatedCount ?? 0} generated`;
    renderLists?.(snapshot);
    drawPicture?.(snapshot);
  }
  return { element, hasPicture, render };
}
