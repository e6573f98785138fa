export const modeNames = [
  "ascii",
  "box",
  "column",
  "csv",
  "html",
  "insert",
  "json",
  "line",
  "list",
  "markdown",
  "quote",
  "table",
  "tabs",
] as const;

export type ModeName = (typeof modeNames)[number];

/** One run of `sqlite3`, as the worker is told of it. */
export interface Job {
  readonly database: string;
  /** SQL and dot commands. With none, they come from standard input. */
  readonly commands: readonly string[];
  /** The options in the order given, since a later one overrides an earlier. */
  readonly options: readonly { readonly key: string; readonly argument?: string | undefined }[];
  readonly maxDatabaseBytes: number | undefined;
  readonly cwd: string;
  readonly env: readonly (readonly [string, string])[];
}

/** SQLite's locks on a database, from the weakest. */
export const lockLevels = { none: 0, shared: 1, reserved: 2, pending: 3, exclusive: 4 } as const;
