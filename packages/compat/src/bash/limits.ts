import type { LimitName, Limits } from "@x/kernel";
import type { z } from "@x/schema";
import { amount, fields, refused } from "../check.ts";

const Mi = 2 ** 20;

/** Each limit's value in just-bash's two profiles, and the limit of the kernel that stands for it, if one does. */
const table = {
  maxSourceBytes: [64 * Mi, 8 * Mi, "maxScriptSize"],
  maxCallDepth: [100, 100, "maxCallDepth"],
  maxSourceDepth: [100, 100, "maxCallDepth"],
  maxCommandCount: [100_000, 10_000, "maxCommands"],
  maxLoopIterations: [100_000, 10_000, "maxShellRounds"],
  maxAwkIterations: [100_000, 10_000, "maxAwkRounds"],
  maxSedIterations: [100_000, 10_000, "maxSedRounds"],
  maxJqIterations: [10_000_000, 10_000, "maxJqRounds"],
  maxLiveBytes: [512 * Mi, 64 * Mi, "maxMemoryBytes"],
  maxFileSystemBytes: [1024 * Mi, 128 * Mi, "maxFileSystemBytes"],
  maxArchiveBytes: [1024 * Mi, 128 * Mi, "maxArchiveBytes"],
  maxArchiveEntryBytes: [512 * Mi, 64 * Mi, "maxArchiveBytes"],
  maxExecutionTimeMs: [3_600_000, 30_000, "timeoutMs"],
  maxStringLength: [64 * Mi, 10 * Mi, "maxStringSize"],
  maxArrayElements: [1_000_000, 100_000, "maxArrayElements"],
  maxHeredocSize: [64 * Mi, 10 * Mi, "maxHereDocumentSize"],
  maxSubstitutionDepth: [50, 50, "maxSubstitutionDepth"],
  maxBraceExpansionResults: [100_000, 10_000, "maxBraceResults"],
  maxOutputSize: [256 * Mi, 10 * Mi, "maxOutputBytes"],
  maxFileDescriptors: [4096, 1024, "maxDescriptors"],
  maxExecDepth: [64, 64],
  maxDatabaseBytes: [1024 * Mi, 64 * Mi],
  maxSqliteTimeoutMs: [30_000, 5000],
  maxPythonTimeoutMs: [30_000, 10_000],
  maxJsTimeoutMs: [30_000, 10_000],
  /** Any value holds, since a stopped command is never waited for. */
  maxExtensionCleanupTimeMs: [100, 25],
} as const satisfies Record<string, readonly [normal: number, hardened: number, native?: LimitName]>;

/** These count steps or parts of just-bash's own machinery. With each is what bounds the same danger here. */
const unsupported = {
  maxExecutionTimeMs:
    "maxWorkUnits maxAwkParserOperations maxTraversalEntries maxTraversalDepth maxTraversalWork maxGlobOperations maxJsBridgeRequests maxArchiveEntries",
  maxLiveBytes: "maxInputBytes maxQueryElements maxCsvRows maxCsvCells maxArchiveCompressedBytes maxWorkerMessageBytes",
  maxStringLength: "maxQueryTokens maxQueryDepth maxAwkParserTokens maxAwkParserDepth",
  maxOutputSize: "maxDatabaseResultBytes",
};

/** Where just-bash ends loops within loops. */
const maxWorkUnits = 100_000_000;

type Name = keyof typeof table;
export type ExecutionLimits = Partial<Record<Name, number>>;
export type ExecutionLimitProfile = "normal" | "hardened";

const names = Object.keys(table) as Name[];

export const limitsSchema: z.ZodMiniType = fields({
  ...Object.fromEntries(names.map((name) => [name, amount])),
  ...Object.fromEntries(
    Object.entries(unsupported).flatMap(([other, list]) =>
      list.split(" ").map((name) => [name, refused(`use ${other}`, Infinity)]),
    ),
  ),
});

export interface ResolvedLimits {
  readonly all: Required<ExecutionLimits>;
  readonly native: Partial<Limits>;
  /** The option that set each native limit. */
  readonly origins: ReadonlyMap<LimitName, Name>;
}

/** Where several limits share one of the kernel's, the lowest that was given holds, or else the highest default. */
export function resolveLimits(given: ExecutionLimits = {}, profile: ExecutionLimitProfile = "normal"): ResolvedLimits {
  const all = Object.fromEntries(
    names.map((name) => [name, given[name] ?? table[name][profile === "normal" ? 0 : 1]]),
  ) as Required<ExecutionLimits>;
  const origins = new Map<LimitName, Name>();
  const outranks = (name: Name, other: Name): boolean =>
    given[other] === undefined
      ? given[name] !== undefined || all[name] > all[other]
      : (given[name] ?? Infinity) < all[other];
  for (const name of names) {
    const [, , native] = table[name] as readonly [number, number, LimitName?];
    const holder = native && origins.get(native);
    if (native && (!holder || outranks(name, holder))) origins.set(native, name);
  }
  origins.set("maxArgumentSize", "maxStringLength");
  const { maxLoopIterations: shell, maxAwkIterations: awk, maxSedIterations: sed, maxJqIterations: jq } = all;
  const maxLoopIterations = Math.max(maxWorkUnits, shell, awk, sed, jq);
  const own = Object.fromEntries([...origins].map(([native, name]) => [native, all[name]]));
  return { all, origins, native: { maxLoopIterations, ...own } };
}
