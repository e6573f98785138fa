import type { Budget } from "@x/kernel";
import { compileGlob, type Glob } from "@x/pattern";

/** A glob over absolute paths. Wildcards stay within a name, dot files included, and `**` is any number of names. */
export class PathGlob {
  readonly #segments: readonly (Glob | "**")[];

  constructor(glob: string) {
    this.#segments = namesOf(glob).map((name) => (name === "**" ? name : compileGlob(name)));
  }

  matches(path: string, budget: Budget): boolean {
    return this.#positionsAfter(path, budget).has(this.#segments.length);
  }

  /** Whether it matches the path, or could match something under it. */
  reaches(path: string, budget: Budget): boolean {
    return this.#positionsAfter(path, budget).size > 0;
  }

  /** Follows every way through the glob at once, so that the time is linear in the path. */
  #positionsAfter(path: string, budget: Budget): Set<number> {
    let positions = this.#skippingStars(new Set([0]));
    for (const name of namesOf(path)) {
      const next = new Set<number>();
      for (const position of positions) {
        const segment = this.#segments[position];
        if (segment === "**") next.add(position);
        else if (segment?.matches(name, budget)) next.add(position + 1);
      }
      positions = this.#skippingStars(next);
    }
    return positions;
  }

  #skippingStars(positions: Set<number>): Set<number> {
    for (const position of positions) if (this.#segments[position] === "**") positions.add(position + 1);
    return positions;
  }
}

function namesOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}
