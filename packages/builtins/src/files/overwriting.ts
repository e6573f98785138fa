import { type Process, permits, type Stat, type Task } from "@x/kernel";
import { compareFileTimes, formatPermissions, quoteName, UsageFailure } from "@x/utility";
import { type Backups, backupName, moveToBackup } from "./backups.ts";
import { isDotName, isSameEntry, isSameFile, splitPath } from "./names.ts";
import type { Reporter } from "./reporter.ts";

/** What to do about a destination that exists. */
export interface OverwriteRules {
  readonly clobber?: "always" | "ask" | "never";
  /** Only if the source is newer. */
  readonly update?: boolean;
  readonly backups?: Backups;
  /** The source is being moved, so a directory is replaced and not merged. */
  readonly moving?: boolean;
  /** The destination is removed, never written through. */
  readonly unlinks?: boolean;
  /** A destination that cannot be written is removed. */
  readonly force?: boolean;
  readonly symbolic?: boolean;
}

/** One file on its way to a new name. */
export interface Transfer {
  readonly source: string;
  readonly stat: Stat;
  readonly destination: string;
  /** Whether the user named the source, as opposed to its directory. */
  readonly named: boolean;
}

/** Go ahead, with the old file now at `backup` if that is set; or leave it, which may be a success. */
export type Clearance = { readonly backup?: string } | "skipped" | "failed";

/** Decides whether `cp`, `mv` or `install` may overwrite a file, and backs it up. */
export class Overwriting {
  readonly #reporter: Reporter;
  readonly #process: Process;
  readonly #rules: OverwriteRules;
  /** Destinations that this command has made, which a later source must not replace. */
  readonly #created = new Set<string>();

  constructor(reporter: Reporter, rules: OverwriteRules) {
    if (rules.backups && rules.clobber === "never") {
      throw new UsageFailure("options --backup and --no-clobber are mutually exclusive");
    }
    this.#reporter = reporter;
    this.#process = reporter.process;
    this.#rules = rules;
  }

  noteCreated(destination: string): void {
    this.#created.add(destination);
  }

  *clear(transfer: Transfer, existing: Stat): Task<Clearance> {
    const { clobber, backups, moving } = this.#rules;
    const { source, destination } = transfer;
    if (clobber !== "never" && (yield* this.#wouldDestroySource(transfer, existing))) {
      return yield* this.#refuse(`${quoteName(source)} and ${quoteName(destination)} are the same file`);
    }
    if (!(yield* this.#isWanted(transfer, existing))) return "skipped";
    const conflict = this.#findConflict(transfer, existing);
    if (conflict) return yield* this.#refuse(conflict);
    if (!backups || isDotName(source) || (existing.type === "directory" && !moving)) return {};
    return yield* this.#backUp(transfer, backups);
  }

  /** Puts a backup back, after the failure of what was to take its place. */
  *restore(destination: string, backup: string | undefined): Task<void> {
    if (backup === undefined) return;
    const renaming = this.#process.files.rename(backup, destination);
    if (!(yield* this.#reporter.try(renaming, `cannot un-backup ${quoteName(destination)}`))) return;
    yield* this.#reporter.tell(`${quoteName(backup)} -> ${quoteName(destination)} (unbackup)`);
  }

  *#refuse(message: string): Task<"failed"> {
    yield* this.#reporter.fail(message);
    return "failed";
  }

  *#wouldDestroySource({ source, stat, destination }: Transfer, existing: Stat): Task<boolean> {
    const { backups, moving, unlinks, symbolic } = this.#rules;
    const process = this.#process;
    const { files } = process;
    if (stat.type === "symlink" && existing.type === "symlink") {
      return backups || !moving ? yield* isSameEntry(process, source, destination) : isSameFile(stat, existing);
    }
    const content = stat.type === "symlink" ? yield* files.probe(source) : stat;
    if (!isSameFile(content, existing)) return false;
    if (stat.type === "symlink" && backups) return false;
    if (stat.type === "directory" || (yield* isSameEntry(process, source, destination))) return true;
    if (stat.type === "symlink") {
      return !moving || (yield* isSameEntry(process, yield* files.realPath(source), destination));
    }
    const throughLink = (yield* files.probe(source, false))?.type === "symlink";
    return backups || unlinks ? throughLink : !(symbolic && existing.type === "symlink");
  }

  *#isWanted({ stat, destination }: Transfer, existing: Stat): Task<boolean> {
    const { clobber, update, moving, unlinks, force } = this.#rules;
    if (stat.type === "directory" && !moving) return true;
    if (update && stat.type !== "directory" && compareFileTimes(existing, stat, "mtime") >= 0) return false;
    if (clobber !== "ask") return clobber !== "never";
    const name = quoteName(destination);
    if (permits(existing, "write")) return yield* this.#reporter.confirm(`overwrite ${name}`);
    const mode = `mode ${existing.mode.toString(8).padStart(4, "0")}`;
    const letters = formatPermissions(existing.mode);
    return yield* this.#reporter.confirm(
      moving || unlinks || force
        ? `replace ${name}, overriding ${mode} (${letters})`
        : `unwritable ${name} (${mode}, ${letters}); try anyway`,
    );
  }

  #findConflict({ source, stat, destination, named }: Transfer, existing: Stat): string | undefined {
    const { backups, moving } = this.#rules;
    const name = quoteName(destination);
    const movesAside = moving && backups;
    if (existing.type === "directory") {
      return stat.type === "directory" || movesAside
        ? undefined
        : `cannot overwrite directory ${name} with non-directory`;
    }
    if (stat.type === "directory" && !movesAside) {
      return `cannot overwrite non-directory ${name} with directory ${quoteName(source)}`;
    }
    if (!named || backups?.method === "numbered" || !this.#created.has(destination)) return undefined;
    return `will not overwrite just-created ${name} with ${quoteName(source)}`;
  }

  *#backUp({ source, stat, destination }: Transfer, backups: Backups): Task<Clearance> {
    const { files } = this.#process;
    const backup = yield* backupName(this.#process, destination, backups);
    if (splitPath(source).name === splitPath(backup).name && isSameFile(stat, yield* files.probe(backup))) {
      const outcome = `${quoteName(source)} not ${this.#rules.moving ? "moved" : "copied"}`;
      return yield* this.#refuse(`backing up ${quoteName(destination)} might destroy source;  ${outcome}`);
    }
    const saved = yield* this.#reporter.try(
      moveToBackup(this.#process, destination, backup),
      `cannot backup ${quoteName(destination)}`,
    );
    return saved ? { backup } : "failed";
  }
}

/** `'a' -> 'b' (backup: 'b~')` */
export function describeTransfer({ source, destination }: Transfer, backup?: string): string {
  const note = backup === undefined ? "" : ` (backup: ${quoteName(backup)})`;
  return `${quoteName(source)} -> ${quoteName(destination)}${note}`;
}
