// The data that `src/comparison_page/data.rs` puts in the page. States are indices, and the start is 0.

interface PageData {
  jugs: Jug[];
  /** Every move that changes some state, with the jug that it is listed under. */
  moves: { name: string; jug: number }[];
  states: State[];
  /** The columns and rows of the picture. */
  gridSize: [number, number];
  axes: [columns: Axis, rows: Axis];
  /** The cost to minimise, unless that is moves. */
  costName: string | null;
  /** Why the puzzle has no plan, if it has none. */
  impossibility: string | null;
  traces: AlgorithmTrace[];
}

interface Jug {
  name: string;
  capacity: string;
}

interface Axis {
  title: string;
  /** One for each column from the left, or each row from the top; empty if they have no meaning. */
  labels: string[];
}

interface State {
  levels: string[];
  position: [column: number, row: number];
  edges: Edge[];
  forbiddenMoves: [move: number, avoidedState: string][];
  /** The optimal path to a goal, if there is any. A goal's has no moves. */
  pathToGoal: { moves: number; cost: string; next: number } | null;
}

type Edge = [move: number, to: number, amount: string, cost: string];

interface AlgorithmTrace {
  name: string;
  /** A sentence that names the cost that it minimises. */
  objective: string;
  /** What g and h stand for in its search. */
  definitions: string;
  isTreeSearch: boolean;
  /** What it shows in place of a search. */
  note: string;
  result: string;
  expansions: Expansion[];
  /** The goal states from which it searches backward. */
  goals: FrontierUpdate[];
  /** The states from the start to a goal or a local minimum; empty if it reached neither. */
  path: number[];
  isLocalMinimum: boolean;
}

interface Expansion {
  /** The id of its node. A tree search has many nodes with one state. */
  node: number;
  state: number;
  costs: string;
  isBackward: boolean;
  /** The depth limit of the round of iterative deepening that starts with this expansion. */
  newDepthLimit: number | null;
  generatedCount: number;
  frontierUpdates: FrontierUpdate[];
  /** The successors that a local search evaluated and did not move to. */
  discarded: FrontierUpdate[];
  /** The top of a depth-first search's stack, which is its frontier. */
  stackTop: number | null;
}

interface FrontierUpdate {
  node: number;
  state: number;
  parent: number | null;
  costs: string;
  /** The state with the least of these is expanded first. */
  priority: string | null;
}

type FrontierItem = Pick<FrontierUpdate, "state" | "costs" | "priority">;

/** A search after some of its expansions. */
interface Snapshot {
  latest: Expansion | undefined;
  /** The current round of iterative deepening, counted from 1. */
  round: { number: number; depthLimit: number } | null;
  forward: SearchSide;
  backward: SearchSide;
  /** In the order of expansion; empty in a tree search. */
  explored: Set<number>;
  /** The trace's path, once the search is over. */
  path: number[];
}

/** The part of a search that runs in one direction. */
interface SearchSide {
  /** Next first. */
  frontier: FrontierItem[];
  tree: StatePair[];
}

type StatePair = [from: number, to: number];

/** In CSS pixels, from the top left of a canvas. */
type Point = [x: number, y: number];

/** A slider with its buttons. */
interface Stepper {
  /** Pauses, sets the last position, and goes to `position` or the nearest one in range. */
  reset(lastPosition: number, position: number): void;
  getPosition(): number;
  pause(): void;
  /** Returns whether the key was handled. */
  handleKey(key: string): boolean;
}

/** One of the page's views. */
interface View {
  /** Returns whether the key was handled. */
  handleKey?(key: string): boolean;
  pause?(): void;
  redraw?(): void;
  /** Its parameters in the URL's fragment. An empty value is the default. */
  getParameters?(): Record<string, string>;
  /** The inverse of `getParameters`. A missing or invalid parameter gets its default. */
  restoreParameters?(parameters: URLSearchParams): void;
}
