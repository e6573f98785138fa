import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { decode, encode, isWithin } from "@x/kernel";
import type { Guard } from "../files/guards.ts";
import { toHostPath } from "../files/scratch.ts";
import { Obstacle } from "../obstacle.ts";
import type { Namespaces } from "./namespaces.ts";

/** A guard, and for a masked file what may be read in its place. */
export interface Covered extends Guard {
  readonly content?: Uint8Array | undefined;
}

/** Where the room has the directory of covers. */
export const coversPoint = "/etc/nacre";

/** The mounts that hold guards in a room. They come and go while programs run. */
export class GuardMounts {
  readonly #namespaces: Namespaces;
  readonly #directory: string;
  readonly #table: string;
  readonly #standIns = new Map<string, string>();
  /** Each one's line of the table, by path. */
  #mounted = new Map<string, string>();

  constructor(namespaces: Namespaces, directory: string) {
    this.#namespaces = namespaces;
    this.#directory = directory;
    this.#table = `${directory}.table`;
    mkdirSync(`${directory}/closed-directory`, 0);
    writeFileSync(`${directory}/closed-file`, "", { mode: 0 });
  }

  /** Linux drops a mount whose file is replaced from outside, so with `verify` it is asked which are left. */
  update(guards: readonly Covered[], verify: boolean): void {
    const wanted = new Map(guards.map((guard) => [guard.path, this.#lineFor(guard)]));
    if (verify && this.#mounted.size > 0) {
      const points = this.#mountPoints();
      this.#mounted = new Map([...this.#mounted].filter(([path]) => points.has(path)));
    }
    const paths = [...new Set([...wanted.keys(), ...this.#mounted.keys()])];
    const changed = paths.filter((path) => wanted.get(path) !== this.#mounted.get(path));
    if (changed.length === 0) return;
    this.lift(changed);
    const added = [...wanted.keys()].filter((path) => !this.#mounted.has(path)).sort();
    if (added.length === 0) return;
    writeFileSync(this.#table, encode(added.map((path) => wanted.get(path)).join("")));
    const fault = this.#namespaces.inRoom("mount", ["--all", "--fstab", this.#table]);
    const points = this.#mountPoints();
    const holds = ({ path, state }: Covered): boolean => points.get(path) === (state === "writable" ? "rw" : "ro");
    for (const guard of guards) if (holds(guard)) this.#mounted.set(guard.path, wanted.get(guard.path)!);
    const isGone = ({ path }: Covered): boolean =>
      !existsSync(toHostPath(`/proc/${this.#namespaces.room}/root${path}`));
    if (guards.every((guard) => holds(guard) || isGone(guard))) return;
    throw new Obstacle(`a path that a rule protects could not be covered (${fault ?? "mount passed over it"})`);
  }

  /** Unmounts those at and under these paths. */
  lift(tops: readonly string[]): void {
    const lifted = [...this.#mounted.keys()].filter((path) => tops.some((top) => isWithin(path, top)));
    for (const path of lifted) this.#mounted.delete(path);
    if (lifted.length > 0) this.#namespaces.inRoom("umount", ["--lazy", ...lifted.sort().reverse()]);
  }

  #lineFor({ path, state, isDirectory, content }: Covered): string {
    const cover = content ? this.#standIn(content) : isDirectory ? "closed-directory" : "closed-file";
    const source = state === "masked" ? `${coversPoint}/${cover}` : path;
    // `mount --all` would pass over a directory that it knew to be mounted on itself already, as a mount's top is.
    const target = isDirectory ? `${path}/.` : path;
    return `${escapeField(source)} ${escapeField(target)} none rbind,nosuid,nodev,${state === "writable" ? "rw" : "ro"}\n`;
  }

  #standIn(content: Uint8Array): string {
    const key = Buffer.from(content).toString("latin1");
    const name = this.#standIns.get(key) ?? `stand-in-${this.#standIns.size}`;
    if (!this.#standIns.has(key)) writeFileSync(`${this.#directory}/${name}`, content, { mode: 0o644 });
    this.#standIns.set(key, name);
    return name;
  }

  /** Each with `ro` or `rw`. */
  #mountPoints(): Map<string, string | undefined> {
    const lines = decode(readFileSync(`/proc/${this.#namespaces.room}/mountinfo`)).split("\n");
    const unescapeField = (field = ""): string =>
      field.replace(/\\(\d{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8)));
    return new Map(
      lines.map((line) => line.split(" ")).map((fields) => [unescapeField(fields[4]), fields[5]?.slice(0, 2)]),
    );
  }
}

function escapeField(path: string): string {
  return path.replace(/[\0- \\]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`);
}
