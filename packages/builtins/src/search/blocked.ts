import { attempt, type HostAccess, hostAccessOf, joinPath, type Process, SystemError, type Task } from "@x/kernel";
import { counted, type WalkEntry, warn } from "@x/utility";

const namesShown = 3;

/**
 * What a recursive search meets and the gate would not let it read. The search passes over those without trying, so
 * that a `.env` somewhere in the tree neither fails it nor counts as a denial.
 */
export class BlockedFiles {
  readonly #process: Process;
  /** Set once a walk has begun, if there is a gate. */
  #access: HostAccess | undefined;
  /** The gate judges paths with their links resolved. */
  readonly #realPaths = new WeakMap<WalkEntry, string>();
  readonly #names: string[] = [];
  #count = 0;

  constructor(process: Process) {
    this.#process = process;
  }

  /** Must be given the root of each walk and every link that it follows, before anything beneath them. Gives its real path. */
  *resolve(entry: WalkEntry): Task<string | undefined> {
    const path = yield* attempt(this.#process.files.realPath(entry.path));
    if (path instanceof SystemError) return undefined;
    const access = hostAccessOf(this.#process);
    if (access.foresee({ kind: "file", access: "read", operation: "list", path })) this.#access = access;
    this.#realPaths.set(entry, path);
    return path;
  }

  /** Whether the search is to pass over a file or a directory beneath its root. `shown` is its name for the note. */
  skips(entry: WalkEntry, shown: string): boolean {
    if (!this.#access) return false;
    const path = this.#realPaths.get(entry) ?? joinPath(this.#realPaths.get(entry.parent!) ?? "/", entry.name);
    const isDirectory = entry.type === "directory";
    if (isDirectory) this.#realPaths.set(entry, path);
    const operation = isDirectory ? "list" : "open";
    if (this.#access.foresee({ kind: "file", access: "read", operation, path })?.action !== "deny") return false;
    if (++this.#count <= namesShown) this.#names.push(isDirectory ? `${shown}/` : shown);
    return true;
  }

  /** One line for the whole search. */
  *report(): Task<void> {
    if (this.#count === 0) return;
    const names = [...this.#names, ...(this.#count > namesShown ? ["..."] : [])].join(", ");
    yield* warn(this.#process, `${counted(this.#count, "blocked path")} not searched: ${names}`);
  }
}
