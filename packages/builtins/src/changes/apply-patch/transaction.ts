import { attempt, decodeInTurns, done, normalizePath, type Process, SystemError, type Task, toTask } from "@x/kernel";
import { Failure } from "@x/utility";
import { isSameFile } from "../../files/names.ts";

interface Step {
  readonly path: string;
  /** Without it, the file is removed. */
  readonly text?: string;
  readonly mode?: number | undefined;
}

/** Changes to files, which are first planned and then made all together, or not at all. */
export class Transaction {
  readonly #process: Process;
  readonly #steps: Step[] = [];
  /** The last step for each file, by its real path. */
  readonly #planned = new Map<string, Step>();
  readonly #reversals: { readonly path: string; run(): Task<void> }[] = [];

  constructor(process: Process) {
    this.#process = process;
  }

  /** The file as the steps so far would leave it. */
  *read(path: string): Task<{ text: string; mode: number | undefined }> {
    const { files, budget } = this.#process;
    const planned = this.#planned.get(yield* this.identify(path));
    if (planned?.text !== undefined) return { text: planned.text, mode: planned.mode };
    if (planned) throw new SystemError("ENOENT");
    const { size, mode } = yield* files.stat(path);
    budget.require("maxStringSize", size);
    this.#process.hold(8 * size);
    return { text: yield* toTask(decodeInTurns(yield* this.#save(path))), mode };
  }

  *identify(path: string): Task<string> {
    const real = yield* attempt(this.#process.files.realPath(path));
    return real instanceof SystemError ? normalizePath(path, this.#process.cwd) : real;
  }

  /** As on a disk that ignores case, where to remove the one name would remove the other. */
  *areOneEntry(path: string, other: string): Task<boolean> {
    const { files } = this.#process;
    const [left, right] = [yield* files.probe(path), yield* files.probe(other)];
    return left?.links === 1 && isSameFile(left, right);
  }

  /** `mode` is for a file that does not exist yet. */
  *plan(step: Step): Task<void> {
    const identity = yield* this.identify(step.path);
    if (step.text === undefined && !this.#planned.has(identity)) yield* this.#process.files.lstat(step.path);
    this.#planned.set(identity, step);
    this.#steps.push(step);
  }

  *commit(): Task<void> {
    for (const { path, text, mode } of this.#steps) {
      const error = yield* attempt(text === undefined ? this.#remove(path) : this.#write(path, text, mode));
      if (error) throw new Failure(`${path}: ${error.message}\n${yield* this.#rollBack()}`);
    }
  }

  /** It writes in place, so that a link stays a link. */
  *#write(path: string, text: string, mode: number | undefined): Task<void> {
    const { files } = this.#process;
    yield* files.makeParents(path, {
      onMade: (directory) => {
        this.#reversals.push({ path: directory, run: () => files.removeDirectory(directory) });
        return done;
      },
    });
    const before = (yield* files.probe(path)) && (yield* this.#save(path));
    const place = yield* files.realPath(path);
    const stream = yield* files.open(path, "write");
    this.#reversals.push({ path, run: () => (before ? files.writeFile(place, before) : files.unlink(place)) });
    try {
      yield* stream.write(text);
    } finally {
      yield* stream.close();
    }
    if (!before && mode !== undefined) yield* files.setAttributes(path, { mode });
  }

  *#remove(path: string): Task<void> {
    const { files } = this.#process;
    const { type, mode } = yield* files.lstat(path);
    const before = type === "symlink" ? yield* files.readLink(path) : yield* this.#save(path);
    yield* files.unlink(path);
    const run = (): Task<void> =>
      typeof before === "string"
        ? files.symlink(before, path)
        : files.replace(path, mode, (file) => file.write(before));
    this.#reversals.push({ path, run });
  }

  *#save(path: string): Task<Uint8Array> {
    const { files } = this.#process;
    const { type, size } = yield* files.stat(path);
    if (type !== "file")
      throw type === "directory" ? new SystemError("EISDIR") : new SystemError("EINVAL", "Not a regular file");
    this.#process.hold(size);
    return yield* files.readFile(path);
  }

  /** Says how things stand afterwards. */
  *#rollBack(): Task<string> {
    const left: string[] = [];
    for (const { path, run } of this.#reversals.reverse()) if (yield* attempt(run())) left.push(path);
    return left.length === 0 ? nothingChanged : `These were changed, and could not be put back: ${left.join(", ")}`;
  }
}

export const nothingChanged = "No file was changed.";
