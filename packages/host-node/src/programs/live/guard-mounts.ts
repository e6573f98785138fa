import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { decode, encode, isWithin } from "@x/kernel";
import { toHostPath } from "../../host-calls.ts";
import type { Guard } from "../files/guards.ts";
import { coverName, makeCovers } from "../files/scratch.ts";
import { Obstacle } from "../obstacle.ts";
import { linkAt, type Namespaces } from "./namespaces.ts";

/** A guard, and what stands in the place of its file. */
export interface Covered extends Guard {
  /** What may be read of a masked one. */
  readonly content?: Uint8Array | undefined;
  /** The target of the link that a read-only one appears to be. */
  readonly link?: string | undefined;
}

/** Where the room has the directory of covers. */
export const coversPoint = "/etc/nacre";

/** A mount in the room. */
interface Cover {
  readonly source: string;
  readonly target: string;
  readonly access: "ro" | "rw";
  readonly isLink: boolean;
}

/** The mounts that hold guards in a room. They come and go while programs run. */
export class GuardMounts {
  readonly #namespaces: Namespaces;
  readonly #directory: string;
  readonly #table: string;
  readonly #standIns = new Map<string, string>();
  /** By path. */
  #mounted = new Map<string, Cover>();

  constructor(namespaces: Namespaces, directory: string) {
    this.#namespaces = namespaces;
    this.#directory = directory;
    this.#table = `${directory}.table`;
    makeCovers(directory);
  }

  /** Linux drops a mount whose file is replaced from outside, so with `verify` it is asked which are left. */
  update(guards: readonly Covered[], verify: boolean): void {
    const wanted = new Map(guards.map((guard) => [guard.path, this.#coverFor(guard)]));
    if (verify && this.#mounted.size > 0) {
      const points = this.#mountPoints();
      this.#mounted = new Map([...this.#mounted].filter(([path]) => points.has(path)));
    }
    const paths = [...new Set([...wanted.keys(), ...this.#mounted.keys()])];
    const changed = paths.filter((path) => !isSameCover(wanted.get(path), this.#mounted.get(path)));
    if (changed.length === 0) return;
    this.lift(changed);
    const added = [...wanted.keys()].filter((path) => !this.#mounted.has(path)).sort();
    if (added.length === 0) return;
    const fault = this.#mount(added.map((path) => wanted.get(path)!));
    const points = this.#mountPoints();
    const holds = ({ path }: Covered): boolean => points.get(path) === wanted.get(path)!.access;
    for (const guard of guards) if (holds(guard)) this.#mounted.set(guard.path, wanted.get(guard.path)!);
    const isGone = ({ path }: Covered): boolean =>
      !existsSync(toHostPath(`/proc/${this.#namespaces.room}/root${path}`));
    if (guards.every((guard) => holds(guard) || isGone(guard))) return;
    throw new Obstacle(`a path that a rule protects could not be covered (${fault ?? "mount passed over it"})`);
  }

  /** Unmounts those at and under these paths. */
  lift(tops: readonly string[]): void {
    const lifted = [...this.#mounted.keys()].filter((path) => tops.some((top) => isWithin(path, top)));
    if (lifted.length === 0) return;
    const links = lifted.filter((path) => this.#mounted.get(path)!.isLink);
    const targets = lifted.sort().map((path) => (links.includes(path) ? linkAt(links.indexOf(path)) : path));
    for (const path of lifted) this.#mounted.delete(path);
    this.#namespaces.inRoom("umount", ["--lazy", ...targets.reverse()], links);
  }

  /** A link takes no options, since `mount` would follow it to set them. It has those of the directory of covers. */
  #mount(covers: readonly Cover[]): string | undefined {
    const links = covers.filter(({ isLink }) => isLink).map(({ source }) => source);
    const lines = covers.map(({ source, target, access, isLink }) =>
      isLink
        ? `${linkAt(links.indexOf(source))} ${escapeField(target)} none bind\n`
        : `${escapeField(source)} ${escapeField(target)} none rbind,nosuid,nodev,${access}\n`,
    );
    writeFileSync(this.#table, encode(lines.join("")));
    return this.#namespaces.inRoom("mount", ["--all", "--fstab", this.#table], links);
  }

  #coverFor(guard: Covered): Cover {
    const { path, state, isDirectory, link } = guard;
    // `mount --all` would pass over a directory that it knew to be mounted on itself already, as a mount's top is.
    const target = isDirectory ? `${path}/.` : path;
    const source = state === "masked" || link ? `${coversPoint}/${this.#standInFor(guard)}` : path;
    return { source, target, access: state === "writable" ? "rw" : "ro", isLink: link !== undefined };
  }

  /** Gives its name among the covers. */
  #standInFor({ isDirectory, content, link }: Covered): string {
    if (!content && !link) return coverName(isDirectory);
    const key = link ? `link ${link}` : `file ${Buffer.from(content!).toString("latin1")}`;
    if (this.#standIns.has(key)) return this.#standIns.get(key)!;
    const name = `stand-in-${this.#standIns.size}`;
    if (link) symlinkSync(link, `${this.#directory}/${name}`);
    else writeFileSync(`${this.#directory}/${name}`, content!, { mode: 0o644 });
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

function isSameCover(one: Cover | undefined, other: Cover | undefined): boolean {
  return one?.source === other?.source && one?.target === other?.target && one?.access === other?.access;
}

function escapeField(path: string): string {
  return path.replace(/[\0- \\]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`);
}
