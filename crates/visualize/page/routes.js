// The line of a move, which avoids the states that it does not connect.
/* exported createRouter */
"use strict";

/** How far a curve's control points are from the straight line, as fractions of its length. */
const CURVE_BENDS = [0.1, 0.2, 0.25, 0.35, 0.55];
/** How far along the line they are from its ends. At 0, the curve leaves its ends at right angles. */
const CURVE_INSETS = [0.25, 0];
const CURVE_SEGMENT_COUNT = 24;
/** The distance that a line keeps from other states, where there is room. */
const MAX_CLEARANCE = 4;
/** The least gap between states that a line can pass through. */
const MIN_GAP = 1.5;

/**
 * @param {Point} start
 * @param {Point} end
 * @param {number} fraction
 * @returns {Point}
 */
function interpolatePoints(start, end, fraction) {
  return [start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction];
}

/**
 * Points on a cubic Bézier curve.
 * @param {Point} start
 * @param {Point} end
 * @param {number} bend see `CURVE_BENDS`; its sign selects the side
 * @param {number} inset see `CURVE_INSETS`
 * @returns {Point[]}
 */
function sampleCurve(start, end, bend, inset) {
  const offset = [(start[1] - end[1]) * bend, (end[0] - start[0]) * bend];
  return Array.from({ length: CURVE_SEGMENT_COUNT + 1 }, (_, index) => {
    const t = index / CURVE_SEGMENT_COUNT;
    const [firstWeight, secondWeight] = [3 * t * (1 - t) ** 2, 3 * t ** 2 * (1 - t)];
    const [x, y] = interpolatePoints(start, end, firstWeight * inset + secondWeight * (1 - inset) + t ** 3);
    return [x + offset[0] * (firstWeight + secondWeight), y + offset[1] * (firstWeight + secondWeight)];
  });
}

/**
 * Returns a function from a move's two states to the points of its line. It caches its results.
 * @param {Geometry} geometry
 */
function createRouter(geometry) {
  const { centers, stateWidth, stateHeight, cellWidth, cellHeight, gap } = geometry;
  const { left, top, right, bottom } = geometry.plotArea;
  const clearance = Math.max(0, Math.min(MAX_CLEARANCE, gap / 3));
  /** @type {Map<number, Point[]>} */
  const cache = new Map();

  /**
   * Whether `point` is outside the plot, or too near a state that is not one of `ends`.
   * @param {Point} point
   * @param {StatePair} ends
   */
  function isBlocked(point, ends) {
    const [x, y] = point;
    if (x < left || x > right || y < top || y > bottom) return true;
    const state = geometry.findStateInCell(point);
    if (state === undefined || ends.includes(state)) return false;
    const [stateX, stateY] = centers[state];
    return Math.abs(x - stateX) < stateWidth / 2 + clearance && Math.abs(y - stateY) < stateHeight / 2 + clearance;
  }

  /**
   * @param {Point[]} route
   * @param {StatePair} ends
   */
  function isClear(route, ends) {
    return route.slice(1).every((end, index) => {
      const start = route[index];
      const pixelCount = Math.ceil(Math.hypot(end[0] - start[0], end[1] - start[1]));
      for (let pixel = 0; pixel < pixelCount; pixel++) {
        if (isBlocked(interpolatePoints(start, end, pixel / pixelCount), ends)) return false;
      }
      return true;
    });
  }

  /**
   * The straight line, and then ever wider curves.
   * @param {Point} start
   * @param {Point} end
   */
  function* generateCandidates(start, end) {
    yield [start, end];
    for (const inset of CURVE_INSETS) {
      for (const bend of CURVE_BENDS) {
        yield sampleCurve(start, end, bend, inset);
        yield sampleCurve(start, end, -bend, inset);
      }
    }
  }

  /**
   * A route that runs between the rows and crosses each on the border of two cells, and so is always clear.
   * @param {StatePair} ends
   * @returns {Point[]}
   */
  function routeBetweenCells(ends) {
    const [start, end] = ends.map((state) => centers[state]);
    const [startRow, endRow] = ends.map((state) => DATA.states[state].position[1]);
    const direction = Math.sign(endRow - startRow);
    if (direction === 0) {
      const y = start[1] + (startRow === 0 ? cellHeight : -cellHeight) / 2;
      return [start, [start[0], y], [end[0], y], end];
    }
    const offset = direction * (stateHeight / 2 + clearance);
    /** @type {Point[]} */
    const route = [start, [start[0], start[1] + offset]];
    for (let row = startRow + direction; row !== endRow; row += direction) {
      const [x, y] = interpolatePoints(start, end, (row - startRow) / (endRow - startRow));
      const borderX = geometry.locateColumn(geometry.findColumn(row, x + cellWidth / 2) - 0.5);
      route.push([borderX, y - offset], [borderX, y + offset]);
    }
    return [...route, [end[0], end[1] - offset], end];
  }

  /** @param {StatePair} ends */
  function computeRoute(ends) {
    const [start, end] = ends.map((state) => centers[state]);
    for (const route of generateCandidates(start, end)) {
      if (isClear(route, ends)) return route;
    }
    return gap >= MIN_GAP ? routeBetweenCells(ends) : [start, end];
  }

  return (/** @type {StatePair} */ ends) => {
    const key = ends[0] * DATA.states.length + ends[1];
    const route = cache.get(key) ?? computeRoute(ends);
    cache.set(key, route);
    return route;
  };
}
