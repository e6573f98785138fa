/** Versions by path. A fork shares them until either side notes a new one. */
export class VersionMap {
  #versions: Map<string, string>;
  #shared = false;

  constructor(versions: Iterable<readonly [string, string]> = []) {
    this.#versions = new Map(versions);
  }

  get all(): ReadonlyMap<string, string> {
    return this.#versions;
  }

  fork(): VersionMap {
    const fork = new VersionMap();
    fork.#versions = this.#versions;
    fork.#shared = this.#shared = true;
    return fork;
  }

  set(path: string, version: string): void {
    if (this.#shared) {
      if (this.#versions.get(path) === version) return;
      this.#versions = new Map(this.#versions);
      this.#shared = false;
    }
    this.#versions.set(path, version);
  }
}
