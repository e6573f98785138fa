import type { Budget } from "@x/kernel";
import { compileGlob, escapeGlob, type Glob, hasGlobSyntax, unescapeGlob } from "@x/pattern";

/** A glob over absolute paths. Wildcards stay within a name, dot files included, and `**` is any number of names. */
export class PathGlob {
  readonly #segments: readonly (Glob | "**")[];
  /** Text that every matching path holds, which rules most paths out at once. */
  readonly #required: string;

  constructor(glob: string) {
    const names = namesOf(glob);
    this.#segments = names.map((name) => (name === "**" ? name : compileGlob(name)));
    const literals = names.flatMap((name) =>
      hasGlobSyntax(name, false) ? (/^[^*?[\\]+|(?<=\*)[^*?[\]\\]+$/.exec(name) ?? []) : unescapeGlob(name),
    );
    this.#required = literals.at(-1) ?? "";
  }

  matches(path: string, budget: Budget): boolean {
    return path.includes(this.#required) && this.#follow(path, budget).positions.has(this.#segments.length);
  }

  /** Whether it may tell some paths under this directory from others. */
  divides(path: string, budget: Budget): boolean {
    const { positions } = this.#follow(path, budget);
    const last = this.#segments.length - 1;
    const coversAll = this.#segments[last] === "**" && positions.has(last);
    return !coversAll && [...positions].some((position) => position <= last);
  }

  /** Whether the glob names this path as a directory on the way to what it matches. */
  passesThrough(path: string, budget: Budget): boolean {
    return this.#follow(path, budget).namedLast;
  }

  /** Follows every way through the glob at once, so that the time is linear in the path. */
  #follow(path: string, budget: Budget): { positions: Set<number>; namedLast: boolean } {
    let positions = this.#skippingStars(new Set([0]));
    let namedLast = false;
    for (const name of namesOf(path)) {
      const next = new Set<number>();
      namedLast = false;
      for (const position of positions) {
        const segment = this.#segments[position];
        if (segment === "**") next.add(position);
        else if (segment?.matches(name, budget)) {
          next.add(position + 1);
          namedLast = true;
        }
      }
      positions = this.#skippingStars(next);
    }
    return { positions, namedLast };
  }

  #skippingStars(positions: Set<number>): Set<number> {
    for (const position of positions) if (this.#segments[position] === "**") positions.add(position + 1);
    return positions;
  }
}

/** The glob that matches exactly this path. */
export function globFor(path: string): string {
  return path.split("{").map(escapeGlob).join("\\{");
}

function namesOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}
