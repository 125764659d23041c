// Made from the Rust types by `npm run types`. Do not edit it.

export type AnyType = Setup | Report | Game | Mending;
export type Entries = Record<string, string | { tile: string; name?: string; [attribute: string]: unknown }>;
/**
 * What a walker stands on.
 */
export type Ground = "floor" | "ice";
/**
 * What lies past the map.
 */
export type Edge = "wall" | "deadly" | "wrap" | "exit";
/**
 * What wins.
 */
export type Goal = "exit" | "collect";
/**
 * When the goal counts, or a portal or warp acts.
 */
export type Trigger = "touch" | "stop";
export type Gems = "all" | number;
/**
 * How the walker moves a block.
 */
export type Push = "step" | "kick" | "chain";
/**
 * How several walkers move.
 */
export type Crowd = "overlap" | "solid" | "tilt";
/**
 * The answer of `solve` or `analyze`, with what to draw on the board.
 */
export type Report = Report1 & {
  /**
   * Those of each move of a best route.
   */
  paths: Path[][];
  /**
   * Which of those moves are worth a number, from 1.
   */
  numbered: number[];
  /**
   * The cells at fault, where there is no route.
   */
  blamed: [number, number][];
  stuck?: Stuck[];
  cause_cells?: [number, number][];
  softlock_paths?: Path[][];
  /**
   * Where the last of those moves leaves a block.
   *
   * @minItems 2
   * @maxItems 2
   */
  softlock_block?: [number, number] | null;
  /**
   * Where a walker can come to rest, in a level that cannot be won.
   */
  stops?: [number, number][];
  fatal_moves?: Fatal[];
  /**
   * The cells on which a block is lost.
   */
  block_traps?: [number, number][];
};
export type Report1 =
  | {
      status: "invalid";
      reason: string;
    }
  | Verdict
  | Analysis;
/**
 * A best route, or why there is none, or what was known when a limit came.
 */
export type Verdict =
  | {
      status: "solved";
      /**
       * Moves made.
       */
      moves: number;
      /**
       * Coloured and small keys picked up.
       */
      keys: number;
      /**
       * Cells entered.
       */
      cells: number;
      /**
       * Moves whose direction differs from that of the move before.
       */
      turns: number;
      /**
       * Pushes of blocks, where the level has blocks or they were minimized.
       */
      pushes?: number;
      /**
       * The costs of the cells entered, where the level has costs or they were minimized.
       */
      cost?: number;
      /**
       * The moves.
       */
      solution: Route;
      /**
       * The route in Sokoban's notation, where the level has blocks.
       */
      lurd?: string;
    }
  | (Reason & {
      status: "unsolvable";
    })
  | (Limit & {
      status: "limit";
    });
export type Route = string;
/**
 * The sort of a [`Reason`].
 */
export type ReasonCode =
  | "no_exit"
  | "start_in_wall"
  | "item_unreachable"
  | "exit_unreachable"
  | "cannot_stop_on_exit"
  | "items_exclusive"
  | "no_way_on"
  | "too_few_blocks"
  | "target_unreachable"
  | "dead_block"
  | "no_order";
/**
 * The limit that ended a piece of work.
 */
export type Stop =
  "memory_limit" | "time_limit" | "cancelled" | "count_limit" | "move_limit" | "effort_limit";
/**
 * Par, softlocks and shortcuts. A figure is absent where a limit came before it was known.
 */
export type Analysis = {
  /**
   * Only where the states were not counted. Null stands for unknown.
   */
  solvable?: boolean | null;
  states?: number;
  softlocks?: number;
  softlock_free?: boolean;
  /**
   * Null without a softlock, and empty in an unsolvable level.
   */
  softlock_route?: Route | null;
  optimal_solutions?: number;
  optimal_solutions_capped?: boolean;
  skips?: Skip[];
  unreachable?: Position[];
  /**
   * The names of the figures that are absent.
   */
  missing?: string[];
  cause: string | null;
  /**
   * In bits.
   */
  difficulty: number | null;
} & Analysis1;
/**
 * A cell, as `row:column` from 1.
 */
export type Position = `${number}:${number}`;
export type Analysis1 =
  | {
      status: "solved";
      /**
       * Moves made.
       */
      moves: number;
      /**
       * Coloured and small keys picked up.
       */
      keys: number;
      /**
       * Cells entered.
       */
      cells: number;
      /**
       * Moves whose direction differs from that of the move before.
       */
      turns: number;
      /**
       * Pushes of blocks, where the level has blocks or they were minimized.
       */
      pushes?: number;
      /**
       * The costs of the cells entered, where the level has costs or they were minimized.
       */
      cost?: number;
      /**
       * The moves.
       */
      solution: Route;
      /**
       * The route in Sokoban's notation, where the level has blocks.
       */
      lurd?: string;
    }
  | (Reason & {
      status: "unsolvable";
    })
  | (Limit & {
      status: "limit";
    });
export type Status = "unfinished" | "won" | "lost" | "illegal" | "limit";
/**
 * What an exit does to one of several walkers, once all else that the goal needs is met.
 */
export type AtExit = "leave" | "ignore" | "lose";
/**
 * What came of [`mend`].
 */
export type MendStatus = "passed" | "mended" | "failed";
/**
 * What a check holds a level to. All but the first two are fields of its `expect`.
 */
export type Requirement =
  | "solvable"
  | "solution"
  | "moves"
  | "keys"
  | "cells"
  | "turns"
  | "pushes"
  | "cost"
  | "states"
  | "softlocks"
  | "optimal_solutions"
  | "skips";
/**
 * What was expected or found: a count, a range of them, or words.
 */
export type Finding = Range | string;
export type Range =
  | number
  | {
      min?: number;
      max?: number;
    };

/**
 * What the page needs before it shows any level.
 */
export interface Setup {
  kinds: TileKind[];
  /**
   * The default characters. Of several for one tile, the first is the usual one.
   */
  legend: Entries;
  /**
   * The default rules.
   */
  rules: RuleChanges;
}
export interface TileKind {
  tile: string;
  named: boolean;
  points: boolean;
  may_be_named: boolean;
  bears_block: boolean;
  bears_start: boolean;
}
/**
 * Changes to some of the rules: a file's `[rules]` table, or a command's flags.
 */
export interface RuleChanges {
  /**
   * What plain ground is.
   */
  ground?: Ground;
  /**
   * What lies past the map.
   */
  edge?: Edge;
  /**
   * What wins.
   */
  goal?: Goal;
  /**
   * When the goal counts.
   */
  finish?: Trigger;
  /**
   * When a portal or warp acts.
   */
  portals?: Trigger;
  /**
   * 4, or 8 with diagonals.
   */
  directions?: 4 | 8;
  /**
   * How many starts there are, from 1 to 32.
   */
  walkers?: number;
  /**
   * How many gems the goal needs.
   */
  gems?: Gems;
  /**
   * How blocks are pushed.
   */
  push?: Push;
  /**
   * Whether ice is floor to the walker, though not to blocks.
   */
  grip?: boolean;
  /**
   * How several walkers move.
   */
  crowd?: Crowd;
}
/**
 * Why a level cannot be won. It displays as a sentence that a designer can act on.
 */
export interface Reason {
  reason: string;
  reason_code: ReasonCode;
}
/**
 * What was known when a limit ended the work.
 */
export interface Limit {
  /**
   * Moves made.
   */
  moves?: number;
  /**
   * Coloured and small keys picked up.
   */
  keys?: number;
  /**
   * Cells entered.
   */
  cells?: number;
  /**
   * Moves whose direction differs from that of the move before.
   */
  turns?: number;
  /**
   * Pushes of blocks, where the level has blocks or they were minimized.
   */
  pushes?: number;
  /**
   * The costs of the cells entered, where the level has costs or they were minimized.
   */
  cost?: number;
  /**
   * The moves.
   */
  solution?: Route;
  reason: string;
  reason_code: Stop;
  /**
   * No route costs less than this.
   */
  lower_bound: number;
  /**
   * A winning route that is not proved best.
   */
  best_found?: Solution;
}
/**
 * A route that has been replayed to a win.
 */
export interface Solution {
  /**
   * Moves made.
   */
  moves: number;
  /**
   * Coloured and small keys picked up.
   */
  keys: number;
  /**
   * Cells entered.
   */
  cells: number;
  /**
   * Moves whose direction differs from that of the move before.
   */
  turns: number;
  /**
   * Pushes of blocks, where the level has blocks or they were minimized.
   */
  pushes?: number;
  /**
   * The costs of the cells entered, where the level has costs or they were minimized.
   */
  cost?: number;
  /**
   * The moves.
   */
  solution: Route;
}
/**
 * Something that a winning route can do without.
 */
export interface Skip {
  tile: string;
  name: string | null;
  at: Position[];
  route: Route;
}
/**
 * What one walker does in a move.
 */
export interface Path {
  walker: number;
  /**
   * The cell that it starts on, and those that it enters.
   */
  cells: [number, number][];
}
/**
 * A cell on which a walker can be stuck, or is `always`.
 */
export interface Stuck {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  always: boolean;
}
export interface Fatal {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  move: string;
}
/**
 * A game after some moves.
 */
export interface Game {
  status: Status;
  reason: string | null;
  walkers: Walker[];
  /**
   * Those of the last move.
   */
  paths: Path[];
  /**
   * The cells that are not as they were at the start.
   */
  changed: Change[];
  inventory: Inventory;
}
export interface Walker {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  at_exit: AtExit;
  has_left: boolean;
  drawing: string;
}
export interface Change {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  tile: Entries[string];
}
/**
 * What the walkers hold between them, from [`Play::inventory`].
 */
export interface Inventory {
  /**
   * The gems taken.
   */
  gems: number;
  /**
   * The names of the coloured keys.
   */
  keys: string[];
  /**
   * The small keys that are not yet spent, by name. Those without one are `main`.
   */
  small_keys: {
    [k: string]: number;
  };
}
/**
 * How a level fails its check, and the fixes of the least size that works.
 */
export interface Mending {
  status: MendStatus;
  failures: Failure[];
  fixes: Fix[];
  /**
   * Whether `fixes` are all that there are. False where `count` or a limit cut them short.
   */
  complete: boolean;
}
/**
 * One way in which a level fails its check.
 */
export interface Failure {
  /**
   * What it fails.
   */
  field: Requirement;
  /**
   * What the level should have.
   */
  expected: Finding;
  /**
   * What it has.
   */
  found: Finding;
  /**
   * A route that shows it; empty where the level is unsolvable.
   */
  route: Route;
}
/**
 * Some edits, with par and a best route of the level that they make.
 */
export interface Fix {
  edits: Edit[];
  moves: number;
  solution: Route;
}
/**
 * A cell, and what it becomes: `wall` or `ground`.
 */
export interface Edit {
  at: Position;
  tile: string;
  /**
   * The cell as Tiled, LDtk or Godot counts, if the level was read from one of their files.
   */
  editor?: EditorCell;
}
export interface EditorCell {
  x: number;
  y: number;
}
