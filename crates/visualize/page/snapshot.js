// Accumulates a trace's recorded expansions into the frontier, explored set and tree at one position.
/* exported EMPTY_SNAPSHOT, computeSnapshot */
"use strict";

/** @type {FrontierUpdate} */
const START_NODE = { node: 0, state: 0, parent: null, costs: "", priority: "" };
/** @type {Snapshot} */
const EMPTY_SNAPSHOT = {
  latest: undefined,
  round: null,
  forward: { frontier: [], tree: [] },
  backward: { frontier: [], tree: [] },
  explored: new Set(),
  path: [],
};

/**
 * @param {FrontierUpdate[]} roots the initial frontier
 * @param {Expansion[]} expansions those of the current round, in one direction
 * @param {boolean} isTreeSearch
 * @returns {SearchSide}
 */
function computeSearchSide(roots, expansions, isTreeSearch) {
  const queue = new Map(roots.map((root) => [root.node, root]));
  /** @type {Map<number, FrontierUpdate>} How each state was last reached. */
  const updates = new Map();
  /** @type {Map<number, StatePair>} */
  const tree = new Map();
  for (const { node, frontierUpdates } of expansions) {
    queue.delete(node);
    for (const update of frontierUpdates) {
      const { state, parent } = update;
      updates.set(state, update);
      if (update.priority !== null) queue.set(update.node, update);
      // In a graph search a state's new parent replaces the old one. A tree search keeps both.
      if (parent !== null) tree.set(isTreeSearch ? parent * DATA.states.length + state : state, [parent, state]);
    }
  }

  const frontier = [...queue.values()].sort((one, other) => (String(one.priority) < String(other.priority) ? -1 : 1));
  for (let state = expansions.at(-1)?.stackTop ?? null; state !== null; state = updates.get(state)?.parent ?? null) {
    frontier.push(updates.get(state) ?? START_NODE);
  }
  return { frontier, tree: [...tree.values()] };
}

/** @param {Expansion[]} expansions those of the current round */
function computeExploredSet(expansions) {
  /** @type {Set<number>} */
  const explored = new Set();
  for (const { state, frontierUpdates } of expansions) {
    explored.add(state);
    // A cheaper path reopens a state.
    for (const update of frontierUpdates) explored.delete(update.state);
  }
  return explored;
}

/**
 * The search after a trace's first `expansionCount` expansions.
 * @param {AlgorithmTrace} trace
 * @param {number} expansionCount
 * @returns {Snapshot}
 */
function computeSnapshot({ expansions, goals, path, isTreeSearch }, expansionCount) {
  if (expansions.length === 0) return { ...EMPTY_SNAPSHOT, path };
  const completed = expansions.slice(0, expansionCount);
  const startsRound = (/** @type {Expansion} */ expansion) => expansion.newDepthLimit !== null;
  const currentRound = completed.slice(Math.max(0, completed.findLastIndex(startsRound)));
  const depthLimit = currentRound[0]?.newDepthLimit ?? null;
  const forwardExpansions = currentRound.filter((expansion) => !expansion.isBackward);
  const backwardExpansions = currentRound.filter((expansion) => expansion.isBackward);
  return {
    latest: completed.at(-1),
    round: depthLimit === null ? null : { number: completed.filter(startsRound).length, depthLimit },
    forward: computeSearchSide(forwardExpansions.length === 0 ? [START_NODE] : [], forwardExpansions, isTreeSearch),
    backward: computeSearchSide(goals, backwardExpansions, isTreeSearch),
    explored: isTreeSearch ? new Set() : computeExploredSet(currentRound),
    path: expansionCount >= expansions.length ? path : [],
  };
}
