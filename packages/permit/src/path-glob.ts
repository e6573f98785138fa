/** A glob over absolute paths: `*` and `?` stay within a name, dot files included, and `**` is any number of names. */
export class PathGlob {
  readonly #segments: readonly (readonly string[] | "**")[];

  constructor(glob: string) {
    this.#segments = namesOf(glob).map((name) => (name === "**" ? name : [...name]));
  }

  matches(path: string): boolean {
    return this.#positionsAfter(path).has(this.#segments.length);
  }

  /** Whether it matches the path, or could match something under it. */
  reaches(path: string): boolean {
    return this.#positionsAfter(path).size > 0;
  }

  /** Follows every way through the glob at once, so that the time is linear in the path. */
  #positionsAfter(path: string): Set<number> {
    let positions = this.#skippingStars(new Set([0]));
    for (const name of namesOf(path)) {
      const next = new Set<number>();
      for (const position of positions) {
        const segment = this.#segments[position];
        if (segment === "**") next.add(position);
        else if (segment && matchesName(segment, [...name])) next.add(position + 1);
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

/** Only the latest `*` is ever tried again, which bounds the work by the product of the two lengths. */
function matchesName(pattern: readonly string[], name: readonly string[]): boolean {
  let at = 0;
  let retry: { readonly at: number; index: number } | undefined;
  for (let index = 0; index < name.length; ) {
    if (pattern[at] === "*") retry = { at: ++at, index };
    else if (pattern[at] === "?" || pattern[at] === name[index]) {
      at++;
      index++;
    } else if (retry) {
      at = retry.at;
      index = ++retry.index;
    } else return false;
  }
  return pattern.slice(at).every((character) => character === "*");
}
