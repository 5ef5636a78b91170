// Draws the states, with one search on them. Each kind of state has its own shape or fill, so that
// colour is never the only difference.
/* exported drawSearch */
"use strict";

const COLOR_NAMES = ["background", "foreground", "muted", "faint", "frontier", "explored", "plan"];
/** In a larger graph, the tree's lines are too thin and too many to be worth routing. */
const MAX_STATES_FOR_ROUTED_TREE = 300;

/**
 * @typedef {object} Surface
 * @property {CanvasRenderingContext2D} context
 * @property {Geometry} geometry
 * @property {(ends: StatePair) => Point[]} findRoute
 * @property {Record<string, string>} colors
 */

/**
 * Clears a canvas, and scales it to the display's pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {Geometry} geometry
 * @param {Surface["findRoute"]} findRoute
 * @returns {Surface}
 */
function prepareSurface(canvas, geometry, findRoute) {
  const style = getComputedStyle(canvas);
  const colors = Object.fromEntries(COLOR_NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)]));
  canvas.width = geometry.canvasWidth * devicePixelRatio;
  canvas.height = geometry.canvasHeight * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.textBaseline = "middle";
  context.lineJoin = "round";
  return { context, geometry, findRoute, colors };
}

/**
 * Draws the axes' titles, and as many of their numbers as fit.
 * @param {Surface} surface
 */
function drawAxes({ context, geometry, colors }) {
  const [columnLabels, rowLabels] = AXIS_LABELS;
  const columnStride = Math.ceil((geometry.axisLabelWidths[0] + 6) / geometry.cellWidth);
  const rowStride = Math.ceil((AXIS_FONT_SIZE + 2) / geometry.cellHeight);
  const columnLabelY = geometry.canvasHeight - AXIS_FONT_SIZE / 2 - 1;
  // Rows are counted from the least label, which is the bottom row's on an axis of levels.
  const originRow = columnLabels.length > 0 ? rowLabels.length - 1 : 0;
  context.font = `${AXIS_FONT_SIZE}px system-ui, sans-serif`;
  context.fillStyle = colors.muted;
  context.textAlign = "center";
  columnLabels.forEach((label, column) => {
    if (column % columnStride === 0) context.fillText(label, geometry.locateColumn(column), columnLabelY);
  });
  context.textAlign = "right";
  rowLabels.forEach((label, row) => {
    if ((row - originRow) % rowStride === 0)
      context.fillText(label, geometry.plotArea.left - 6, geometry.locateRow(row));
  });
  context.font = `bold ${context.font}`;
  context.fillText(DATA.axes[0].title, geometry.canvasWidth, columnLabelY);
  context.textAlign = "left";
  context.fillText(DATA.axes[1].title, 1, AXIS_FONT_SIZE / 2 + 1);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point[][]} routes
 * @param {{ color: string, width: number, dashes?: number[] }} style
 */
function drawRoutes(context, routes, { color, width, dashes = [] }) {
  context.beginPath();
  for (const [start, ...points] of routes) {
    context.moveTo(...start);
    for (const point of points) context.lineTo(...point);
  }
  context.strokeStyle = color;
  context.lineWidth = width;
  context.setLineDash(dashes);
  context.stroke();
  context.setLineDash([]);
}

/**
 * Many lines are drawn thinner, so that they stay distinct.
 * @param {number} lineCount
 */
function computeLineScale(lineCount) {
  return Math.min(1, Math.max(0.15, 60 / lineCount));
}

/**
 * @param {Surface} surface
 * @param {StatePair[]} tree
 * @param {number[]} [dashes]
 */
function drawTree({ context, geometry, findRoute, colors }, tree, dashes) {
  const isRouted = DATA.states.length <= MAX_STATES_FOR_ROUTED_TREE;
  const routes = tree.map((ends) => (isRouted ? findRoute(ends) : ends.map((state) => geometry.centers[state])));
  drawRoutes(context, routes, { color: colors.muted, width: 1.5 * computeLineScale(tree.length), dashes });
}

/**
 * @param {Surface} surface
 * @param {number[]} path
 */
function drawPath({ context, geometry, findRoute, colors }, path) {
  const routes = path.slice(1).map((state, step) => findRoute([path[step], state]));
  const maxWidth = Math.min(4, Math.max(1.5, 0.4 * geometry.gap));
  const width = Math.min(maxWidth, 4 * computeLineScale(routes.length) ** 1.5);
  drawRoutes(context, routes, { color: colors.plan, width });
}

/**
 * Draws some states alike. A goal is round, and any other state is square.
 * @param {Surface} surface
 * @param {number[]} states
 * @param {{ fill: string, border: string, text: string, thickness?: number, padding?: number }} style
 */
function drawStates({ context, geometry }, states, { fill, border, text, thickness = 1, padding = 0 }) {
  const width = geometry.stateWidth + 2 * padding;
  const height = geometry.stateHeight + 2 * padding;
  context.beginPath();
  for (const state of states) {
    const [x, y] = geometry.centers[state];
    if (isGoal(state)) context.roundRect(x - width / 2, y - height / 2, width, height, height);
    else context.rect(x - width / 2, y - height / 2, width, height);
  }
  context.fillStyle = fill;
  context.strokeStyle = border;
  context.lineWidth = Math.min(thickness, height / 3);
  context.fill();
  context.stroke();
  if (!geometry.hasLabels) return;
  context.font = `600 ${geometry.fontSize}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.fillStyle = text;
  for (const state of states) {
    const [x, y] = geometry.centers[state];
    context.fillText(DATA.states[state].levels.join(), x, y + 1);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Geometry} geometry
 * @param {Surface["findRoute"]} findRoute
 * @param {Snapshot} snapshot
 */
function drawSearch(canvas, geometry, findRoute, { latest, forward, backward, explored, path }) {
  const surface = prepareSurface(canvas, geometry, findRoute);
  const { colors } = surface;
  drawAxes(surface);
  drawTree(surface, forward.tree);
  drawTree(surface, backward.tree, [4, 3]);
  drawPath(surface, path);

  const frontier = new Set([...forward.frontier, ...backward.frontier].map((item) => item.state));
  const unseen = [...DATA.states.keys()].filter((state) => !explored.has(state) && !frontier.has(state));
  const hollow = { fill: colors.background, border: colors.foreground, text: colors.foreground };
  const solid = { fill: colors.explored, border: colors.explored, text: colors.background };
  const frontierRing = { border: colors.frontier, thickness: 3 };
  drawStates(surface, unseen, { ...hollow, border: colors.faint, text: colors.muted });
  drawStates(surface, unseen.filter(isGoal), hollow);
  drawStates(surface, [...explored], solid);
  drawStates(surface, [...frontier.difference(explored)], { ...hollow, ...frontierRing });
  // On the path of a depth-first search, a state is both explored and in the frontier.
  drawStates(surface, [...frontier.intersection(explored)], { ...solid, ...frontierRing });

  const padding = Math.min(4, Math.max(2, geometry.gap / 2));
  if (path.length > 0) {
    // Without labels, the colour tells the path's states from their neighbours.
    if (!geometry.hasLabels) drawStates(surface, path, { ...solid, fill: colors.plan, border: colors.plan });
    drawStates(surface, path.slice(-1), { ...hollow, border: colors.plan, thickness: 4, padding: padding - 1 });
  } else if (latest) {
    drawStates(surface, [latest.state], { ...hollow, thickness: 2, padding });
    drawStates(surface, [latest.state], { ...hollow, fill: colors.foreground, text: colors.background });
  }
}
