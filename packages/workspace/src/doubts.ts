/** The paths of the host that a watcher has told of since they were last looked at. `undefined` stands for all. */
export class Doubts {
  #paths: Set<string> | undefined;

  add(changed: Iterable<string> | undefined): void {
    if (!changed) this.#paths = undefined;
    for (const path of changed ?? []) this.#paths?.add(path);
  }

  /** If the look fails, the next is at everything. */
  settle(look: (paths: ReadonlySet<string> | undefined) => void): void {
    const paths = this.#paths;
    this.#paths = undefined;
    look(paths);
    this.#paths = new Set();
  }
}
