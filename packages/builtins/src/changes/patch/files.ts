import { attempt, decodeInTurns, isWithin, type Process, type Stat, SystemError, type Task, toTask } from "@x/kernel";
import { backupName } from "../../files/backups.ts";
import type { PatchOptions } from "./options.ts";

export interface Original {
  readonly text: string;
  readonly stat: Stat;
}

/** The files that a patch reads and changes. With `--dry-run` it changes none. */
export class PatchedFiles {
  readonly #process: Process;
  readonly #options: PatchOptions;
  readonly #backedUp = new Set<string>();
  readonly #appended = new Set<string>();

  constructor(process: Process, options: PatchOptions) {
    this.#process = process;
    this.#options = options;
  }

  *stat(name: string): Task<Stat | undefined> {
    return yield* this.#process.files.probe(name, this.#options.followsLinks);
  }

  /** Whether the links among a name's directories keep it below the working directory. */
  *isInside(name: string): Task<boolean> {
    const { files, cwd } = this.#process;
    for (let end = name.lastIndexOf("/"); end > 0; end = name.lastIndexOf("/", end - 1)) {
      const path = yield* attempt(files.realPath(name.slice(0, end)));
      if (!(path instanceof SystemError)) return isWithin(path, cwd);
    }
    return true;
  }

  *read(name: string, stat: Stat): Task<Original> {
    const { files, budget } = this.#process;
    budget.require("maxStringSize", stat.size);
    const text =
      stat.type === "symlink" ? yield* files.readLink(name) : yield* toTask(decodeInTurns(yield* files.readFile(name)));
    this.#process.hold(2 * text.length);
    return { text, stat };
  }

  *write(name: string, text: string, mode: number, isLink: boolean, mtime?: number): Task<void> {
    const { files } = this.#process;
    if (this.#options.dryRun) return;
    yield* this.#process.files.makeParents(name);
    if (isLink && (yield* files.probe(name, false))) yield* files.unlink(name);
    yield* isLink ? files.symlink(text, name) : files.replace(name, mode, (writer) => writer.write(text));
    if (mtime !== undefined) yield* files.setAttributes(name, { mtime }, false);
  }

  /** Adds to a file of results. The first addition empties it, and never goes through a link unless the user named it. */
  *append(name: string, text: string, isNamedByUser: boolean): Task<void> {
    const { files, umask } = this.#process;
    if (this.#options.dryRun) return;
    if (this.#appended.has(name)) yield* files.writeFile(name, text, "append");
    else yield* isNamedByUser ? files.writeFile(name, text) : this.write(name, text, 0o666 & ~umask, false);
    this.#appended.add(name);
  }

  /** Also removes the directories that this leaves empty. */
  *remove(name: string): Task<void> {
    const { files } = this.#process;
    if (this.#options.dryRun) return;
    yield* files.unlink(name);
    for (let end = name.lastIndexOf("/"); end > 0; end = name.lastIndexOf("/", end - 1)) {
      if ((yield* attempt(files.removeDirectory(name.slice(0, end)))) instanceof SystemError) return;
    }
  }

  *backUp(name: string, original: Original | undefined): Task<void> {
    if (this.#backedUp.has(name)) return;
    this.#backedUp.add(name);
    const { mode = 0o666 & ~this.#process.umask, type, mtime } = original?.stat ?? {};
    yield* this.write(yield* this.#backupName(name), original?.text ?? "", mode, type === "symlink", mtime);
  }

  *#backupName(name: string): Task<string> {
    const { prefix, namePrefix, suffix, versionControl = "existing" } = this.#options;
    const directory = name.slice(0, name.lastIndexOf("/") + 1);
    const base = name.slice(directory.length);
    if (prefix ?? namePrefix ?? suffix) return `${prefix ?? ""}${directory}${namePrefix ?? ""}${base}${suffix ?? ""}`;
    const ending = this.#process.env.get("SIMPLE_BACKUP_SUFFIX") || ".orig";
    return yield* backupName(this.#process, name, { method: versionControl, suffix: ending });
  }
}
