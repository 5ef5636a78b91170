// The URL's fragment, which keeps the page's state across a reload and in the browser's history.
/* exported readFragment, formatFragment, parsePosition */
"use strict";

/** The fragment's parameters; none if they are for another puzzle, as after the file is overwritten. */
function readFragment() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const isStale = parameters.has("puzzle") && parameters.get("puzzle") !== document.title;
  return isStale ? new URLSearchParams() : parameters;
}

/** @param {Record<string, string>} parameters those with an empty value are omitted */
function formatFragment(parameters) {
  const entries = Object.entries(parameters).filter(([, value]) => value !== "");
  return `#${new URLSearchParams([...entries, ["puzzle", document.title]])}`;
}

/**
 * Parses an integer from 0 to `lastPosition`. Any other `text` gives 0.
 * @param {string | null} text
 * @param {number} lastPosition
 */
function parsePosition(text, lastPosition) {
  const position = Number(text);
  return Number.isInteger(position) && position >= 0 && position <= lastPosition ? position : 0;
}
