// Switches between the views, keeps them in the URL's fragment, and dispatches keys to the active one.
"use strict";

/** Browsers limit the rate of history updates, which a slider would exceed. */
const SAVE_INTERVAL_MS = 400;

/** @type {Record<string, View>} */
const VIEWS = {
  watch: createWatchView(scheduleSave),
  replay: createReplayView(scheduleSave),
  play: createPlayView(saveState),
  figures: {},
};
let activeViewName = "watch";
let saveTimer = 0;

function formatState() {
  const viewParameters = Object.values(VIEWS).map((view) => view.getParameters?.());
  return formatFragment(Object.assign({ view: activeViewName }, ...viewParameters));
}

function saveState() {
  clearTimeout(saveTimer);
  saveTimer = 0;
  history.replaceState(null, "", formatState());
}

function scheduleSave() {
  saveTimer ||= setTimeout(saveState, SAVE_INTERVAL_MS);
}

/** @param {URLSearchParams} parameters */
function parseViewName(parameters) {
  const name = parameters.get("view") ?? "";
  return Object.hasOwn(VIEWS, name) ? name : "watch";
}

/** @param {string} viewName */
function showView(viewName) {
  VIEWS[activeViewName].pause?.();
  activeViewName = viewName;
  for (const name of Object.keys(VIEWS)) {
    getElement(name).hidden = name !== viewName;
    document.querySelector(`[data-view="${name}"]`)?.setAttribute("aria-pressed", String(name === viewName));
  }
  redrawActiveView();
}

function redrawActiveView() {
  VIEWS[activeViewName].redraw?.();
}

/**
 * Shows a view in a new entry of the browser's history.
 * @param {string} viewName
 */
function navigateToView(viewName) {
  if (viewName === activeViewName) return;
  saveState();
  showView(viewName);
  history.pushState(null, "", formatState());
}

/** Restores only the view that the entry shows, so that going back from a game does not discard it. */
function restoreHistoryEntry() {
  const parameters = readFragment();
  const viewName = parseViewName(parameters);
  VIEWS[viewName].restoreParameters?.(parameters);
  showView(viewName);
  saveState();
}

/** @param {KeyboardEvent} event */
function dispatchKey(event) {
  // After a click, the focus is on the button of the view that is shown, which has no use for Space.
  const activatesControl =
    event.key === " " &&
    event.target instanceof Element &&
    event.target.matches('button:not([aria-pressed="true"]), summary, [type="checkbox"]');
  if (activatesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  if (VIEWS[activeViewName].handleKey?.(event.key)) event.preventDefault();
}

for (const button of document.querySelectorAll("nav button")) {
  button.addEventListener("click", () => navigateToView(button.getAttribute("data-view") ?? "watch"));
}
addEventListener("popstate", restoreHistoryEntry);
addEventListener("keydown", dispatchKey);
addEventListener("resize", redrawActiveView);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redrawActiveView);

for (const view of Object.values(VIEWS)) view.restoreParameters?.(readFragment());
showView(parseViewName(readFragment()));
