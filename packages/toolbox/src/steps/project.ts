import {
  attempt,
  commandTable,
  type FileSystem,
  inOwnProcess,
  isWithin,
  joinPath,
  Kernel,
  nameOf,
  type Process,
  parentOf,
  SystemError,
  type Task,
} from "@x/kernel";
import { Permit, type Rule } from "@x/permit";
import { blocklistRules } from "@x/workspace";
import { ToolError } from "../tool-error.ts";

/** Answers questions about the project's paths, as the kernel resolves them. */
export class Project {
  readonly root: string;
  readonly blocklist: readonly string[];
  readonly blockingRules: readonly Rule[];
  readonly #kernel: Kernel;
  readonly #blocked: Permit;

  constructor(root: string, fileSystem: FileSystem, blocklist: readonly string[], unblocked?: readonly string[]) {
    this.root = root;
    this.blocklist = blocklist;
    this.blockingRules = blocklistRules(root, blocklist, unblocked);
    this.#kernel = new Kernel({ fileSystem, commands: commandTable([]) });
    this.#blocked = new Permit({ default: "allow", rules: this.blockingRules });
  }

  inspect<T>(work: (process: Process) => Task<T>): Promise<T> {
    return inOwnProcess(this.#kernel, work);
  }

  /** The path with its links resolved, if that is in the project and off the block-list. It need not exist. */
  *admit(process: Process, given: string, cwd: string, follow = true): Task<string> {
    const quoted = JSON.stringify(given);
    const path = yield* attempt(resolve(process, given.startsWith("/") ? given : joinPath(cwd, given), follow));
    if (path instanceof SystemError) throw new ToolError(`${quoted}: ${path.message}`);
    if (!isWithin(path, this.root)) throw new ToolError(`${quoted} is outside the project; stay under ${this.root}`);
    const reason = this.whyBlocked(process, path);
    if (reason) throw new ToolError(`${quoted} is refused, since ${reason}`);
    return path;
  }

  whyBlocked(process: Process, path: string): string | undefined {
    return this.#blocked.judge({ kind: "file", access: "read", operation: "open", path }, process).rule?.reason;
  }
}

/** Resolves as much of a path as exists, and follows a link whose target does not. */
function* resolve(process: Process, path: string, follow: boolean): Task<string> {
  const { files } = process;
  const name = nameOf(path);
  const isDots = name === "." || name === "..";
  const follows = follow || isDots || path.endsWith("/");
  if (follows) {
    const resolved = yield* attempt(files.realPath(path));
    if (!(resolved instanceof SystemError)) return resolved;
    if (resolved.code !== "ENOENT" || isDots) throw resolved;
  }
  const trimmed = path.replace(/\/+$/, "");
  const parent = yield* resolve(process, parentOf(trimmed), true);
  const entry = joinPath(parent, nameOf(trimmed));
  if (!follows || (yield* files.probe(entry, false))?.type !== "symlink") return entry;
  const target = yield* files.readLink(entry);
  return yield* resolve(process, target.startsWith("/") ? target : joinPath(parent, target), true);
}
