import { versionOf } from "@x/fs/internal";
import type { Stat } from "@x/kernel";
import { isWithinAny } from "../paths.ts";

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

  /** The remembered paths at or under some places, or with `undefined` all. */
  within(places: ReadonlySet<string> | undefined): string[] {
    return places?.size === 0 ? [] : [...this.remembered.keys()].filter((path) => !places || isWithinAny(path, places));
  }

  /** Whether the agent last saw another version of the file, and has not been told. */
  isStale(path: string, stat: Stat): boolean {
    const version = this.#inThisCall.get(path) ?? this.#versionOf(path);
    return version !== undefined && version !== versionOf(stat);
  }

  /** Compares a remembered file with the disk's. With `learnsContent`, its hash is remembered after its version. */
  check(
    path: string,
    stat: Stat | undefined,
    hash: () => string | undefined = () => undefined,
    learnsContent = false,
  ): void {
    const remembered = this.remembered.get(path);
    if (remembered === undefined) return;
    const [version, known] = remembered.split("#");
    const isSame = version === versionOf(stat);
    const current = (isSame ? learnsContent : known) ? hash() : undefined;
    if (current !== undefined && (isSame || current === known)) {
      this.remember(path, `${versionOf(stat)}#${current}`);
      if (!isSame) this.outdated.delete(path);
    } else if (!isSame) this.outdated.set(path, remembered);
  }

  /** Keeps what the call has read, and gives the paths that are new. */
  endCall(matters: (path: string) => boolean): string[] {
    const paths = [...this.#inThisCall.keys()].filter(matters);
    const kept = paths.filter(
      (path, index) => index < sample || index >= paths.length - sample || this.remembered.has(path),
    );
    const fresh = kept.filter((path) => this.#versionOf(path) !== this.#inThisCall.get(path));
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

  #versionOf(path: string): string | undefined {
    return this.remembered.get(path)?.split("#")[0];
  }

  forget(path: string): void {
    this.#inThisCall.delete(path);
    this.outdated.delete(path);
    if (this.remembered.delete(path)) this.unsaved.add(path);
  }
}
