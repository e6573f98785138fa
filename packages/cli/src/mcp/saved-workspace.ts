import { rmSync, statSync } from "node:fs";
import type { Workspace as ClientWorkspace } from "@x/mcp";
import type { Shell } from "@x/shell";
import { SessionFile } from "../workspace/session-file.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A save that takes longer than this is not made after every call, but gets a twentieth of the time. */
const quickSaveMs = 100;

interface Parts {
  readonly workspace: Workspace;
  readonly shell: Shell;
  /** Absolute. */
  readonly path: string;
  /** The person named the file, so it is kept even when nothing is staged. */
  readonly named: boolean;
  tell(message: string): void;
}

/** A client's shell, with a copy in a session file that outlasts the server and that `nacre apply` can work on. */
export class SavedWorkspace implements ClientWorkspace {
  readonly #parts: Parts;
  /** The file as this server left it. */
  #version: string | undefined;
  /** Whether the shell may have something that the file lacks. */
  #ahead = false;
  #nextSave = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#version = this.#currentVersion();
  }

  async use<T>(work: (shell: Shell) => Promise<T>): Promise<T> {
    await this.#catchUp();
    this.#ahead = true;
    const result = await work(this.#parts.shell);
    if (performance.now() >= this.#nextSave) await this.#keep().catch(({ message }) => this.#parts.tell(message));
    return result;
  }

  async save(): Promise<string> {
    const { path, shell, workspace } = this.#parts;
    const start = performance.now();
    await new SessionFile(path, "/").save(shell, workspace.layout);
    this.#version = this.#currentVersion();
    const cost = performance.now() - start;
    this.#nextSave = cost > quickSaveMs ? start + 20 * cost : 0;
    this.#ahead = false;
    return this.#flag;
  }

  async close(): Promise<void> {
    const { shell, workspace, tell } = this.#parts;
    try {
      await this.#catchUp();
      await this.#keep();
      if ((await workspace.countChanges()) > 0) tell(`changes are still staged; see nacre diff ${this.#flag}`);
    } finally {
      shell.dispose();
    }
  }

  get #flag(): string {
    const { path } = this.#parts;
    return `--session ${/^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`}`;
  }

  async #keep(): Promise<void> {
    const { path, workspace, named } = this.#parts;
    if (named || (await workspace.countChanges()) > 0) await this.save();
    else if (this.#version !== undefined) {
      rmSync(path, { force: true });
      this.#version = undefined;
    }
  }

  /** Takes in what the person has applied or discarded, unless that would lose later work. */
  async #catchUp(): Promise<void> {
    const version = this.#currentVersion();
    if (version === this.#version || this.#ahead) return;
    this.#version = version;
    await new SessionFile(this.#parts.path, "/").restore(this.#parts.shell);
  }

  #currentVersion(): string | undefined {
    const stat = statSync(this.#parts.path, { throwIfNoEntry: false });
    return stat && `${stat.ino} ${stat.size} ${stat.mtimeMs}`;
  }
}
