// The searches side by side, at the position of one slider.
/* exported createWatchView */
"use strict";

/**
 * Adds the checkbox that shows or hides a panel.
 * @param {string} name
 */
function createPanelToggle(name) {
  const label = appendElement(getElement("panel-toggles"), "label");
  const checkbox = appendElement(label, "input");
  checkbox.type = "checkbox";
  checkbox.checked = true;
  label.append(name);
  return checkbox;
}

/** Adds a picture of the states alone. Returns a function that draws it. */
function createOverview() {
  const element = appendElement(getElement("watch"), "article", "overview");
  appendElement(element, "h2", "", formatCount(DATA.states.length, "reachable state"));
  const drawPicture = createPicture(element, "The reachable states");
  getElement("panels").before(element);
  return () => drawPicture(EMPTY_SNAPSHOT);
}

/** Hides the controls, notes and entries of the key that apply to no trace. */
function hideUnusedElements() {
  const searches = DATA.traces.filter((trace) => trace.expansions.length > 0);
  const precheckNote = document.getElementById("precheck-note");
  if (precheckNote) precheckNote.hidden = searches.length > 0;
  getElement("watch-controls").hidden = searches.length === 0;
  const hasExploredSet = searches.some((trace) => !trace.isTreeSearch);
  getElement("key-explored").hidden = getElement("key-unseen").hidden = !hasExploredSet;
  getElement("key-outside").hidden = hasExploredSet;
  getElement("key-backward").hidden = searches.every((trace) => trace.goals.length === 0);
}

/**
 * @param {() => void} onChange
 * @returns {View}
 */
function createWatchView(onChange) {
  const panels = DATA.traces.map((trace) => ({
    trace,
    checkbox: createPanelToggle(trace.name),
    ...createPanel(getElement("panels"), trace),
  }));
  const drawOverview = panels.some((panel) => panel.hasPicture) ? null : createOverview();
  const listShownPanels = () => panels.filter((panel) => panel.checkbox.checked);
  const getLastPosition = () => Math.max(0, ...listShownPanels().map((panel) => panel.trace.expansions.length));
  /** The position that the shown panels display, or -1 if they are out of date. */
  let renderedPosition = -1;

  /** @param {number} position */
  function renderPanels(position) {
    for (const { trace, render } of listShownPanels()) {
      // A search that was over at both positions looks the same at both.
      if (Math.min(renderedPosition, position) < trace.expansions.length) render(position);
    }
    renderedPosition = position;
  }

  const stepper = createStepper(getElement("watch-controls"), "expansion", renderPanels, onChange);

  /**
   * Applies the checkboxes. The slider then ends with the longest search that is shown.
   * @param {number} position
   */
  function updateShownPanels(position) {
    for (const { element, checkbox } of panels) element.hidden = !checkbox.checked;
    renderedPosition = -1;
    stepper.reset(getLastPosition(), position);
  }

  getElement("panel-toggles").onchange = () => {
    updateShownPanels(stepper.getPosition());
    onChange();
  };
  hideUnusedElements();
  return {
    handleKey: stepper.handleKey,
    pause: stepper.pause,
    redraw() {
      renderedPosition = -1;
      renderPanels(stepper.getPosition());
      drawOverview?.();
    },
    getParameters: () => ({
      expansion: String(stepper.getPosition() || ""),
      // No algorithm's name has a comma.
      hide: panels.flatMap(({ trace, checkbox }) => (checkbox.checked ? [] : [trace.name])).join(),
    }),
    restoreParameters(parameters) {
      const hiddenNames = parameters.get("hide")?.split(",") ?? [];
      for (const { trace, checkbox } of panels) checkbox.checked = !hiddenNames.includes(trace.name);
      updateShownPanels(parsePosition(parameters.get("expansion"), getLastPosition()));
    },
  };
}
