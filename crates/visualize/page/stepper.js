// A slider with buttons, keys and playback, for stepping through a search or a plan.
/* exported createStepper */
"use strict";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** At speed 1, a step lasts this long unless the playback would exceed `MAX_PLAYBACK_MS`. */
const MAX_STEP_MS = 900;
const MAX_PLAYBACK_MS = 30_000;
const MIN_FRAME_MS = 40;

/** @param {HTMLElement} parent */
function createSpeedSelector(parent) {
  const selector = appendElement(parent, "select", "speed");
  selector.ariaLabel = selector.title = "Speed";
  for (const speed of SPEEDS) selector.add(new Option(`${speed}×`, String(speed), false, speed === 1));
  return selector;
}

/**
 * Adds a slider with its buttons to `parent`, and a list of its keys after `parent`.
 * @param {HTMLElement} parent
 * @param {string} noun what a position counts
 * @param {(position: number, stepMs: number) => void} render shows a position for at least `stepMs`
 * @param {() => void} onChange called when the reader or the playback changes the position
 * @returns {Stepper}
 */
function createStepper(parent, noun, render, onChange) {
  const back = appendElement(parent, "button", "back", "Back");
  const toggle = appendElement(parent, "button", "toggle", "Play");
  const forward = appendElement(parent, "button", "forward", "Step");
  const speed = createSpeedSelector(parent);
  const track = appendElement(parent, "div", "track");
  const slider = appendElement(track, "input");
  const readout = appendElement(track, "span", "readout");
  parent.after(appendElement(parent, "p", "shortcuts", "Keys: ← → step, Space play or pause, Home, End"));
  slider.type = "range";
  slider.ariaLabel = `${noun}s`;
  let timer = 0;

  /** @param {number} position */
  function showPosition(position, stepMs = MAX_STEP_MS) {
    // The slider keeps its value within its ends.
    slider.valueAsNumber = position;
    readout.textContent = `${noun} ${slider.value} of ${slider.max}`;
    render(slider.valueAsNumber, stepMs);
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    toggle.textContent = "Play";
  }

  function play() {
    clearInterval(timer);
    const stepMs = Math.min(MAX_STEP_MS, MAX_PLAYBACK_MS / Number(slider.max)) / Number(speed.value);
    const startPosition = slider.valueAsNumber;
    const startTime = performance.now();
    toggle.textContent = "Pause";
    timer = setInterval(() => {
      // The position follows the clock, so slow rendering skips steps and does not prolong the playback.
      const position = startPosition + Math.floor((performance.now() - startTime) / stepMs);
      if (position === slider.valueAsNumber) return;
      showPosition(position, stepMs);
      onChange();
      if (slider.value === slider.max) pause();
    }, MIN_FRAME_MS);
  }

  function togglePlayback() {
    if (timer) return pause();
    if (slider.value === slider.max) showPosition(0);
    play();
  }

  /** @param {number} stepCount */
  function stepBy(stepCount) {
    pause();
    showPosition(slider.valueAsNumber + stepCount);
    onChange();
  }

  back.onclick = () => stepBy(-1);
  forward.onclick = () => stepBy(1);
  toggle.onclick = togglePlayback;
  slider.oninput = () => stepBy(0);
  speed.onchange = () => {
    if (timer) play();
  };
  const keyActions = new Map([
    ["ArrowLeft", () => stepBy(-1)],
    ["ArrowRight", () => stepBy(1)],
    ["Home", () => stepBy(-Number(slider.max))],
    ["End", () => stepBy(Number(slider.max))],
    [" ", togglePlayback],
  ]);
  return {
    reset(lastPosition, position) {
      pause();
      slider.max = String(lastPosition);
      showPosition(position);
    },
    getPosition: () => slider.valueAsNumber,
    pause,
    handleKey(key) {
      keyActions.get(key)?.();
      return keyActions.has(key);
    },
  };
}
