import { versionOf } from "@x/fs";
import type { Stat } from "@x/kernel";

/** Of the files that a call reads, this many at its start and at its end are remembered. The rest are a search's. */
const sample = 128;
const maxRemembered = 4096;

/** The versions of the disk's files that the agent has read, so that it can be told when one changes. */
export class Reads {
  /** Oldest first. */
  readonly remembered = new Map<string, string>();
  /** The paths that have been remembered or forgotten since the last save. */
  readonly unsaved = new Set<string>();
  /** Those that have changed since they were read, which the agent has yet to be told, with the version that it read. */
  readonly outdated = new Map<string, string>();
  readonly #inThisCall = new Map<string, string>();

  note(path: string, version: string): void {
    this.#inThisCall.set(path, version);
  }

  /** Whether the agent last saw another version of the file, and has not been told. */
  isStale(path: string, stat: Stat): boolean {
    const version = this.#inThisCall.get(path) ?? this.remembered.get(path);
    return version !== undefined && version !== versionOf(stat);
  }

  check(path: string, stat: Stat | undefined): void {
    const version = this.remembered.get(path);
    if (version !== undefined && version !== versionOf(stat)) this.outdated.set(path, version);
  }

  /** Keeps what the call has read, and gives the paths that are new. */
  endCall(matters: (path: string) => boolean): string[] {
    const paths = [...this.#inThisCall.keys()].filter(matters);
    const kept = paths.filter(
      (path, index) => index < sample || index >= paths.length - sample || this.remembered.has(path),
    );
    const fresh = kept.filter((path) => this.remembered.get(path) !== this.#inThisCall.get(path));
    for (const path of fresh) this.remember(path, this.#inThisCall.get(path)!);
    this.#inThisCall.clear();
    return fresh;
  }

  /** Gives the outdated paths, for the agent to be told once. */
  takeOutdated(): string[] {
    const paths = [...this.outdated.keys()];
    for (const [path, version] of this.outdated) if (this.remembered.get(path) === version) this.forget(path);
    this.outdated.clear();
    return paths;
  }

  remember(path: string, version: string): void {
    this.remembered.delete(path);
    this.remembered.set(path, version);
    this.unsaved.add(path);
    if (this.remembered.size > maxRemembered) this.forget(this.remembered.keys().next().value!);
  }

  forget(path: string): void {
    this.#inThisCall.delete(path);
    this.outdated.delete(path);
    if (this.remembered.delete(path)) this.unsaved.add(path);
  }
}
