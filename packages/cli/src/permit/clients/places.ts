import { existsSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { Budget, isWithin } from "@x/kernel";
import { compileGlob, hasGlobSyntax, unescapeGlob } from "@x/pattern";
import { globForPath } from "@x/permit";
import type { Layout } from "@x/workspace/internal";
import type { Files } from "./rules.ts";

/** Turns what a client says of the host's files into the paths that scripts see. */
export class Places {
  readonly #layout: Layout;
  readonly #project: string;
  readonly #budget = new Budget();

  constructor(layout: Layout) {
    this.#layout = layout;
    this.#project = this.#hostPathOf(layout.project);
  }

  /** The globs, in a permit's syntax, for these files under each of their names. */
  globsOf({ base = this.#project, glob }: Files): string[] {
    const names = join(globForPath(base), glob.replace(/(?<!\\)\{/g, "\\{"))
      .split("/")
      .filter(Boolean);
    const spellings = [names, withoutLinks(names)].flatMap((onHost) => [
      onHost,
      ...this.#layout.mounts.flatMap(({ point, host }) =>
        this.#beneath(onHost, namesOf(host)).map((rest) => [...namesOf(globForPath(point)), ...rest]),
      ),
    ]);
    return [...new Set(spellings.map((all) => `/${all.join("/")}`))];
  }

  /** The ways in which a client's own tools might be given a path of a script's. */
  spellingsOf(path: string): string[] {
    const onHost = this.#hostPathOf(path);
    return [relative(this.#project, onHost), onHost];
  }

  #hostPathOf(path: string): string {
    const holders = this.#layout.mounts.filter(({ point }) => isWithin(path, point));
    const [mount] = holders.sort((one, other) => other.point.length - one.point.length);
    return mount ? join(mount.host, path.slice(mount.point.length)) : path;
  }

  /** What may be left of a glob once it has matched the way to a directory. */
  #beneath(glob: readonly string[], way: readonly string[]): (readonly string[])[] {
    const [[first, ...rest], [name, ...further]] = [glob, way];
    if (name === undefined) return [glob];
    if (first === "**") return [...this.#beneath(glob, further), ...this.#beneath(rest, way)];
    return first !== undefined && compileGlob(first).matches(name, this.#budget) ? this.#beneath(rest, further) : [];
  }
}

/** The gate sees a path with its links resolved, so a rule about a link must name where that leads. */
function withoutLinks(glob: readonly string[]): readonly string[] {
  const wild = glob.findIndex((name) => hasGlobSyntax(name, false));
  for (let length = wild < 0 ? glob.length : wild; length > 0; length--) {
    const path = `/${glob.slice(0, length).map(unescapeGlob).join("/")}`;
    if (existsSync(path)) return [...namesOf(globForPath(realpathSync(path))), ...glob.slice(length)];
  }
  return glob;
}

function namesOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}
