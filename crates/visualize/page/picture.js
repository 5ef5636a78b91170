// The canvas of a panel, with a tooltip for the state under the pointer.
/* exported createPicture */
"use strict";

/** A state this near the pointer is selected, even if it is drawn smaller. It suits a finger. */
const POINTER_RADIUS = 22;

/**
 * The state nearest to a point, unless none is near.
 * @param {Geometry} geometry
 * @param {Point} point
 */
function findNearestState({ centers, stateWidth }, [x, y]) {
  const distances = centers.map(([stateX, stateY]) => Math.hypot(stateX - x, stateY - y));
  const minDistance = Math.min(...distances);
  return minDistance <= Math.max(POINTER_RADIUS, stateWidth / 2) ? distances.indexOf(minDistance) : undefined;
}

/**
 * Such as "A = 4, B = 3: goal, in the frontier".
 * @param {number} state
 * @param {Snapshot} snapshot
 */
function formatTooltip(state, { forward, backward, explored, path }) {
  const levels = DATA.jugs.map((jug, index) => `${jug.name} = ${DATA.states[state].levels[index]}`).join(", ");
  const nodeCount = [...forward.frontier, ...backward.frontier].filter((item) => item.state === state).length;
  const roles = [
    isGoal(state) && "goal",
    explored.has(state) && "explored",
    nodeCount > 0 && `in the frontier${nodeCount > 1 ? ` ${nodeCount} times` : ""}`,
    path.includes(state) && `step ${path.indexOf(state)}`,
  ].filter(Boolean);
  return roles.length > 0 ? `${levels}: ${roles.join(", ")}` : levels;
}

/**
 * Adds a picture of the states to `parent`. Returns a function that draws a search on it.
 * @param {HTMLElement} parent
 * @param {string} label its accessible name
 */
function createPicture(parent, label) {
  const container = appendElement(parent, "div", "picture");
  const canvas = appendElement(container, "canvas");
  const tooltip = appendElement(container, "div", "tooltip");
  canvas.role = "img";
  canvas.ariaLabel = label;
  canvas.style.aspectRatio = String(Math.min(1.6, Math.max(0.9, (1.1 * DATA.gridSize[0]) / DATA.gridSize[1])));
  tooltip.role = "tooltip";
  tooltip.hidden = true;
  let geometry = computeGeometry(0, 0);
  let findRoute = createRouter(geometry);
  /** @type {Snapshot} */
  let drawnSnapshot;
  /** @type {number | undefined} */
  let selectedState;

  /** @param {number | undefined} state */
  function selectState(state) {
    selectedState = state;
    tooltip.hidden = state === undefined;
    if (state === undefined) return;
    const [x, y] = geometry.centers[state];
    const percentage = (100 * x) / geometry.canvasWidth;
    tooltip.textContent = formatTooltip(state, drawnSnapshot);
    tooltip.style.top = `${y - geometry.stateHeight / 2 - 6}px`;
    // Shifting it back by the same percentage of its own width keeps it within the picture.
    tooltip.style.left = `${percentage}%`;
    tooltip.style.translate = `${-percentage}% -100%`;
  }

  canvas.onpointermove = canvas.onclick = (event) =>
    selectState(findNearestState(geometry, [event.offsetX, event.offsetY]));
  // A tap leaves before it clicks, so its tooltip stays until the next touch.
  canvas.onpointerleave = () => selectState(undefined);
  addEventListener("pointerdown", () => selectState(undefined));

  return (/** @type {Snapshot} */ snapshot) => {
    const { clientWidth, clientHeight } = canvas;
    // A hidden canvas has no size. It is drawn when its view is shown.
    if (clientWidth === 0) return;
    if (clientWidth !== geometry.canvasWidth || clientHeight !== geometry.canvasHeight) {
      geometry = computeGeometry(clientWidth, clientHeight);
      findRoute = createRouter(geometry);
    }
    drawnSnapshot = snapshot;
    drawSearch(canvas, geometry, findRoute, snapshot);
    selectState(selectedState);
  };
}
