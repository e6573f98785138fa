import { attempt, type Process, SystemError, stripTrailingSlashes, type Task } from "@x/kernel";
import { list, matchChoice, type OptionValues, text } from "@x/utility";
import { splitPath } from "./names.ts";

export interface Backups {
  readonly method: "simple" | "existing" | "numbered";
  readonly suffix: string;
}

export const backupOptions = {
  backup: list("-b, --backup[=CONTROL]", "back up each existing destination: none, numbered, existing or simple"),
  suffix: text("-S, --suffix=SUFFIX", "end the names of backups with SUFFIX instead of ~"),
};

const methods = {
  none: "none",
  off: "none",
  simple: "simple",
  never: "simple",
  existing: "existing",
  nil: "existing",
  numbered: "numbered",
  t: "numbered",
} as const;

/** What the options and the environment ask for, if they ask for backups. */
export function chooseBackups({ env }: Process, options: OptionValues<typeof backupOptions>): Backups | undefined {
  if (options.backup.length === 0 && options.suffix === undefined) return undefined;
  const control = options.backup.findLast((word) => word !== "");
  const method = control
    ? matchChoice(control, methods, "backup type")
    : matchChoice(env.get("VERSION_CONTROL") || "existing", methods, "$VERSION_CONTROL");
  const suffix = options.suffix ?? env.get("SIMPLE_BACKUP_SUFFIX");
  return method === "none" ? undefined : { method, suffix: suffix && !suffix.includes("/") ? suffix : "~" };
}

/** The name that the next backup of a file gets. */
export function* backupName(process: Process, path: string, { method, suffix }: Backups): Task<string> {
  const base = stripTrailingSlashes(path);
  const latest = method === "simple" ? 0n : yield* latestNumber(process, path);
  return method === "numbered" || latest > 0n ? `${base}.~${latest + 1n}~` : base + suffix;
}

/** Frees a name. Renaming alone does nothing if the backup is already a hard link to the file. */
export function* moveToBackup({ files }: Process, path: string, backup: string): Task<void> {
  yield* files.rename(path, backup);
  if (yield* files.probe(path, false)) yield* files.unlink(path);
}

function* latestNumber(process: Process, path: string): Task<bigint> {
  const { directory, name } = splitPath(path);
  const entries = yield* attempt(process.files.list(`${directory}.`));
  let latest = 0n;
  for (const entry of entries instanceof SystemError ? [] : entries) {
    const digits = entry.name.startsWith(name) && /^\.~([1-9]\d*)~$/.exec(entry.name.slice(name.length))?.[1];
    if (digits && BigInt(digits) > latest) latest = BigInt(digits);
  }
  return latest;
}
