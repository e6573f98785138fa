/** The bounds on one run. `Infinity` switches one off. */
export interface Limits {
  /** Wall-clock time, not counting time spent waiting for a person. */
  readonly timeoutMs: number;
  /** Units of work, each about one pass through an inner loop. */
  readonly maxSteps: number;
  readonly maxCommands: number;
  /** Iterations of all loops together, in the shell and in awk, sed, jq and the like. */
  readonly maxLoopIterations: number;
  /** Iterations of any one loop, in each language. For sed that is the jumps back on one line of input. */
  readonly maxShellRounds: number;
  readonly maxAwkRounds: number;
  readonly maxSedRounds: number;
  readonly maxJqRounds: number;
  /** Nested functions, `eval` and `source`, and recursion in the other languages. */
  readonly maxCallDepth: number;
  readonly maxSubstitutionDepth: number;
  /** Characters in one script. */
  readonly maxScriptSize: number;
  readonly maxTokens: number;
  /** Nesting of the syntax of a script, a pattern or a document. */
  readonly maxNesting: number;
  /** Characters in one value, line or record. */
  readonly maxStringSize: number;
  /** Characters in one argument of a utility, or in a value that is read as syntax, such as a prompt or a date. */
  readonly maxArgumentSize: number;
  readonly maxHereDocumentSize: number;
  readonly maxArrayElements: number;
  readonly maxBraceResults: number;
  readonly maxGlobResults: number;
  /** Backtracking steps in one match of one pattern. */
  readonly maxPatternSteps: number;
  /** Output kept for the result. */
  readonly maxOutputBytes: number;
  /** An estimate of what variables and running commands hold together. */
  readonly maxMemoryBytes: number;
  /** What scripts have added to a filesystem that lives in memory. */
  readonly maxFileSystemBytes: number;
  readonly maxFileSystemEntries: number;
  /** What one archive or compressed file expands to. */
  readonly maxArchiveBytes: number;
  readonly maxProcesses: number;
  /** Open files in one process. */
  readonly maxDescriptors: number;
}

export type LimitName = keyof Limits;

const mebibyte = 2 ** 20;

export const defaultLimits: Limits = {
  timeoutMs: 120_000,
  maxSteps: Number.POSITIVE_INFINITY,
  maxCommands: Number.POSITIVE_INFINITY,
  maxLoopIterations: Number.POSITIVE_INFINITY,
  maxShellRounds: Number.POSITIVE_INFINITY,
  maxAwkRounds: Number.POSITIVE_INFINITY,
  maxSedRounds: Number.POSITIVE_INFINITY,
  maxJqRounds: Number.POSITIVE_INFINITY,
  maxCallDepth: 10_000,
  maxSubstitutionDepth: 500,
  maxScriptSize: 16 * mebibyte,
  maxTokens: 2_000_000,
  maxNesting: 200,
  maxStringSize: 64 * mebibyte,
  maxArgumentSize: mebibyte,
  maxHereDocumentSize: 64 * mebibyte,
  maxArrayElements: 2_000_000,
  maxBraceResults: 1_000_000,
  maxGlobResults: 1_000_000,
  maxPatternSteps: 5_000_000,
  maxOutputBytes: 64 * mebibyte,
  maxMemoryBytes: 512 * mebibyte,
  maxFileSystemBytes: 512 * mebibyte,
  maxFileSystemEntries: 500_000,
  maxArchiveBytes: Number.POSITIVE_INFINITY,
  maxProcesses: 2048,
  maxDescriptors: 1024,
};

/** For scripts that are expected to be small. */
export const strictLimits: Limits = {
  ...defaultLimits,
  maxCommands: 10_000,
  maxLoopIterations: 10_000,
  maxCallDepth: 100,
  maxSubstitutionDepth: 100,
  maxOutputBytes: 10 * mebibyte,
  maxStringSize: 10 * mebibyte,
  maxHereDocumentSize: 10 * mebibyte,
};
