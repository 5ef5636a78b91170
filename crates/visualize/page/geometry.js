// The pixel positions and sizes of the states on a canvas.
/* exported AXIS_FONT_SIZE, AXIS_LABELS, computeGeometry */
"use strict";

const MAX_LABEL_LENGTH = Math.max(...DATA.states.map((state) => state.levels.join().length));
/** A digit's width in the picture's font, as a fraction of the font's size. */
const DIGIT_WIDTH = 0.62;
const MIN_FONT_SIZE = 9;
const AXIS_FONT_SIZE = 11;
const MAX_AXIS_DIGITS = 7;
/** For the columns and for the rows. A long number is rounded; a state's tooltip has it in full. */
const AXIS_LABELS = DATA.axes.map((axis) =>
  axis.labels.map((label) => (label.length > MAX_AXIS_DIGITS ? Number(label).toPrecision(2) : label)),
);
/** Each row's states, by column. */
const GRID_ROWS = Array.from({ length: DATA.gridSize[1] }, () => /** @type {Map<number, number>} */ (new Map()));
DATA.states.forEach(({ position: [column, row] }, state) => GRID_ROWS[row].set(column, state));
/** Each row's offset in columns, which is 0.5 in some centred rows and otherwise 0. */
const ROW_OFFSETS = GRID_ROWS.map((states) => (states.keys().next().value ?? 0) % 1);

/** @typedef {ReturnType<typeof computeGeometry>} Geometry */

/**
 * @param {number} canvasWidth
 * @param {number} canvasHeight
 */
function computeGeometry(canvasWidth, canvasHeight) {
  const axisLabelWidths = AXIS_LABELS.map(
    (labels) => AXIS_FONT_SIZE * DIGIT_WIDTH * Math.max(0, ...labels.map((label) => label.length)),
  );
  const hasColumnAxis = AXIS_LABELS[0].length > 0;
  const left = axisLabelWidths[1] + 8;
  const top = AXIS_FONT_SIZE + 5;
  const right = canvasWidth - (hasColumnAxis ? 18 : 6);
  const bottom = canvasHeight - (hasColumnAxis ? AXIS_FONT_SIZE + 6 : 6);
  const cellWidth = (right - left) / DATA.gridSize[0];
  const cellHeight = (bottom - top) / DATA.gridSize[1];

  const labelWidthInEms = DIGIT_WIDTH * MAX_LABEL_LENGTH + 0.6;
  const fontSize = Math.min(17, cellHeight / 2.1, (0.8 * cellWidth) / labelWidthInEms);
  const hasLabels = fontSize >= MIN_FONT_SIZE;
  const side = Math.max(2.5, Math.min(16, 0.6 * cellWidth, 0.6 * cellHeight));
  const stateWidth = hasLabels ? fontSize * labelWidthInEms : side;
  const stateHeight = hasLabels ? fontSize * 1.55 : side;

  /** @param {number} column */
  const locateColumn = (column) => left + (column + 0.5) * cellWidth;
  /** @param {number} row */
  const locateRow = (row) => top + (row + 0.5) * cellHeight;
  /** @type {Point[]} */
  const centers = DATA.states.map(({ position: [column, row] }) => [locateColumn(column), locateRow(row)]);

  /**
   * The column of the cell of `row` that contains `x`.
   * @param {number} row
   * @param {number} x
   */
  const findColumn = (row, x) => Math.floor((x - left) / cellWidth - ROW_OFFSETS[row]) + ROW_OFFSETS[row];

  return {
    canvasWidth,
    canvasHeight,
    plotArea: { left, top, right, bottom },
    axisLabelWidths,
    cellWidth,
    cellHeight,
    fontSize,
    hasLabels,
    stateWidth,
    stateHeight,
    /** The distance between the boxes of neighbouring states; negative if they overlap. */
    gap: Math.min(cellWidth - stateWidth, cellHeight - stateHeight),
    centers,
    locateColumn,
    locateRow,
    findColumn,
    /**
     * The state in the cell that contains a point, if any.
     * @param {Point} point
     */
    findStateInCell([x, y]) {
      const row = Math.floor((y - top) / cellHeight);
      return GRID_ROWS[row]?.get(findColumn(row, x));
    },
  };
}
