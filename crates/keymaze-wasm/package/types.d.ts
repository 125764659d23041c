// The shapes of levels, options and results. Their fields are those of the command's JSON.

/** A cell, as `row:column` from 1. */
export type Position = `${number}:${number}`;
/** Such as `"RRLD"`, or its moves one by one. */
export type Route = string | readonly string[];
export type Objective = "moves" | "keys" | "cells" | "turns" | "pushes" | "cost";
export type Range = number | { min?: number; max?: number };
export type Tile = string | { tile: string; name?: string; [attribute: string]: unknown };

export interface Rules {
  ground?: "floor" | "ice";
  edge?: "wall" | "deadly" | "wrap" | "exit";
  goal?: "exit" | "collect";
  finish?: "touch" | "stop";
  portals?: "touch" | "stop";
  directions?: 4 | 8;
  walkers?: 1 | 2 | 3 | 4;
  gems?: number | "all";
  push?: "step" | "kick" | "chain";
  grip?: boolean;
}

export type Expect = Partial<
  Record<Objective | "states" | "softlocks" | "optimal_solutions" | "skips", Range>
>;

/** A native level. */
export interface Level {
  version?: number;
  title?: string;
  map: string | readonly string[] | readonly (readonly (string | number)[])[];
  legend?: Record<string, Tile>;
  rules?: Rules;
  minimize?: Objective;
  expect?: Expect;
  solution?: string;
  meta?: Record<string, unknown>;
}

/** The text or the bytes of a file in any format, or a native level. */
export type Source = string | Uint8Array | ArrayBuffer | Level;

export interface Limits {
  /** In milliseconds: 10,000 by default, and `Infinity` for none. */
  timeout?: number;
  /** In bytes: 512 MiB by default, and 2 GiB at most. */
  max_memory?: number;
}

export interface Options extends Limits {
  /** The file's name. Its ending helps detection, and its folder is where references start from. */
  name?: string;
  /** A built-in format, or the name of a `.toml` file that describes one. */
  format?: string;
  /** The name of the mapping for a Tiled or LDtk file. */
  mapping?: string;
  /** Gives a tileset, mapping or any other file that is named, or nothing if there is none. */
  resolve?: (path: string) => string | Uint8Array | ArrayBuffer | null | undefined;
  /** Which level of a file of several, from 1. */
  level?: number;
  /** These override the level's own. */
  rules?: Rules;
  start?: Position;
  exits?: readonly (Position | "border")[];
  /** Entries for the legend, such as `{ G: "exit" }`. */
  tiles?: Record<string, string>;
}

/** What `generate` is to make. The size is the template's, or else 10 x 10. */
export interface Request extends Limits {
  seed?: number;
  /** Which level of the seed's series, from 1. */
  number?: number;
  width?: number;
  height?: number;
  rules?: Rules;
  /** A native level whose tiles all stay, but for its plain ground. */
  template?: Source;
  border?: boolean;
  symmetry?: "none" | "left-right" | "top-bottom" | "both" | "half-turn";
  walls?: number;
  gems?: number;
  keys?: number;
  key_depth?: number;
  arrows?: number;
  portal_pairs?: number;
  locks?: number;
  switches?: number;
  blocks?: number;
  mirrors?: number;
  crumbles?: number;
  pits?: number;
  oneways?: number;
  patches?: number;
  moves?: Range;
  difficulty?: Range;
  unique?: boolean;
  no_softlocks?: boolean;
  no_skips?: boolean;
  tight?: boolean;
  hardest?: boolean;
  effort?: number;
}

/** What every result has. */
export interface Frame {
  source: string;
  index: number;
  format: string;
  title?: string;
  meta?: Record<string, unknown>;
}

export interface Counts {
  moves: number;
  keys: number;
  cells: number;
  turns: number;
  pushes?: number;
  cost?: number;
}

export interface Solved extends Counts {
  status: "solved";
  solution: string;
  /** The route in Sokoban's notation, where the level has blocks. */
  lurd?: string;
}

export interface Unsolvable {
  status: "unsolvable";
  reason: string;
  reason_code: string;
}

/** The time or the memory ran out first. */
export interface Limit {
  status: "limit";
  reason: string;
  reason_code: string;
  lower_bound?: number;
  best_found?: Counts & { solution: string };
}

export type Verdict = Solved | Unsolvable | Limit;

/** Each is absent where a limit came before it was known. */
export interface Findings {
  states?: number;
  softlocks?: number;
  softlock_free?: boolean;
  softlock_route?: string | null;
  optimal_solutions?: number;
  optimal_solutions_capped?: boolean;
  skips?: { tile: string; name: string | null; at: Position[]; route: string }[];
  unreachable?: Position[];
  cause?: string | null;
  difficulty?: number | null;
  solvable?: boolean | null;
  missing?: string[];
}

export interface Failure {
  field: string;
  expected: Range | string;
  found: Range | string;
  route: string;
}

export interface Check {
  status: "passed" | "failed";
  failures: Failure[];
}

export interface Mending {
  status: "passed" | "mended" | "failed";
  failures: Failure[];
  fixes: { edits: { at: Position; tile: string }[]; moves: number; solution: string }[];
  /** Whether `fixes` are all that there are. False where `count` or a limit cut them short. */
  complete: boolean;
}

export type Outcome = "won" | "lost" | "illegal" | "unfinished";

export interface Replay extends Counts {
  status: Outcome;
  reason: string | null;
  reason_code: string | null;
  failed_at: number | null;
  won_at: number | null;
  /** A list where there are several walkers. */
  at: Position | Position[];
}

export interface Hint {
  status: Outcome;
  /** Null where the game is stuck or lost, or the route is illegal. */
  moves_left: number | null;
  best_moves: string[];
  reason?: string;
  reason_code?: string;
  failed_at?: number;
}
