// An algorithm's plan, as jugs that fill, empty and pour.
/* exported createReplayView */
"use strict";

/**
 * @param {() => void} onChange
 * @returns {View}
 */
function createReplayView(onChange) {
  const selector = /** @type {HTMLSelectElement} */ (getElement("replay-choice"));
  const table = getElement("replay-steps");
  const jugsElement = getElement("replay-jugs");
  const jugs = createJugs(jugsElement);
  let path = [0];

  /**
   * @param {number} step
   * @param {number} stepMs
   */
  function renderStep(step, stepMs) {
    jugsElement.style.setProperty("--step-duration", `${stepMs}ms`);
    jugs.render(path[step]);
    highlightStep(table, step);
  }

  const stepper = createStepper(getElement("replay-controls"), "step", renderStep, onChange);

  /** @param {string | null} stepText the step to show, as in the URL's fragment */
  function loadSelectedPlan(stepText) {
    const trace = DATA.traces[selector.selectedIndex];
    path = trace.path.length > 0 ? trace.path : [0];
    getElement("replay-result").textContent = `${trace.objective} ${trace.result}`;
    renderSteps(table, path);
    stepper.reset(path.length - 1, parsePosition(stepText, path.length - 1));
  }

  for (const trace of DATA.traces) selector.add(new Option(trace.name, trace.name));
  selector.onchange = () => {
    loadSelectedPlan(null);
    onChange();
  };
  return {
    handleKey: stepper.handleKey,
    pause: stepper.pause,
    redraw: () => highlightStep(table, stepper.getPosition()),
    getParameters: () => ({
      plan: selector.selectedIndex > 0 ? selector.value : "",
      step: String(stepper.getPosition() || ""),
    }),
    restoreParameters(parameters) {
      const name = parameters.get("plan") ?? DATA.traces[0].name;
      const index = DATA.traces.findIndex((trace) => trace.name === name);
      selector.selectedIndex = Math.max(0, index);
      loadSelectedPlan(index >= 0 ? parameters.get("step") : null);
    },
  };
}
