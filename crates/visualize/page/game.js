// A game is the path of its states, from the start. Its moves and scores are looked up in the graph.
/* exported findMoveEdge, describeGame, describeForbiddenMove, formatGame, parseGame */
"use strict";

/**
 * The edge of `move` from `state`, unless the move is not available or the game is over.
 * @param {number} state
 * @param {number} move
 */
function findMoveEdge(state, move) {
  return isGoal(state) ? undefined : DATA.states[state].edges.find((edge) => edge[0] === move);
}

/**
 * @param {number} moveCount
 * @param {bigint | string} cost
 */
function formatScore(moveCount, cost) {
  return formatCount(moveCount, "move") + (DATA.costName ? ` (${DATA.costName}: ${cost})` : "");
}

/** @param {number[]} path */
function describeGame(path) {
  const optimum = DATA.states[0].pathToGoal;
  const pathToGoal = DATA.states[path[path.length - 1]].pathToGoal;
  const cost = listEdges(path).reduce((sum, edge) => sum + BigInt(edge[3]), 0n);
  const score = formatScore(path.length - 1, cost);

  if (!optimum) return `${score} so far. ${DATA.impossibility}`;
  const optimumText = `The best possible is ${formatScore(optimum.moves, optimum.cost)}.`;
  if (!pathToGoal) return `The goal can no longer be reached. Undo, or restart. ${optimumText}`;
  if (pathToGoal.moves > 0) return `${score} so far. ${optimumText}`;
  const isBest = cost === BigInt(optimum.cost);
  return `You reached the goal in ${score}. ${isBest ? "Nobody can do better!" : optimumText}`;
}

/**
 * Why `move` is forbidden in `state`; empty if it is not, or if the game is over.
 * @param {number} state
 * @param {number} move
 */
function describeForbiddenMove(state, move) {
  const entry = DATA.states[state].forbiddenMoves.find(([forbiddenMove]) => forbiddenMove === move);
  return entry && !isGoal(state)
    ? `${DATA.moves[move].name} is forbidden: it leads to the avoided state ${entry[1]}.`
    : "";
}

/** Each move's name in a URL, such as "pour-A-B". */
const MOVE_TOKENS = DATA.moves.map((move) => move.name.replaceAll(" ", "-"));

/** @param {number[]} path */
function formatGame(path) {
  return listEdges(path)
    .map(([move]) => MOVE_TOKENS[move])
    .join(".");
}

/**
 * The inverse of `formatGame`. If any move in `text` is not available, it returns a new game.
 * @param {string} text
 */
function parseGame(text) {
  const path = [0];
  for (const token of text.split(".")) {
    const edge = findMoveEdge(path[path.length - 1], MOVE_TOKENS.indexOf(token));
    if (!edge) return [0];
    path.push(edge[1]);
  }
  return path;
}
