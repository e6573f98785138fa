import { type Budget, isWithin } from "@x/kernel";
import { compileGlob, escapeGlob, escapeRegex, type Glob, hasGlobSyntax, unescapeGlob } from "@x/pattern";

/** Where in a glob a path can have led, and whether its last name was matched by more than `**`. */
interface Progress {
  readonly positions: ReadonlySet<number>;
  readonly namedLast: boolean;
}

/** A glob over absolute paths. Wildcards stay within a name, dot files included, and `**` is any number of names. */
export class PathGlob {
  /** The source of a pattern that is found in every path that matches, unless a test of its own is quicker. */
  readonly mark: string | undefined;
  readonly #names: readonly string[];
  #compiled: readonly (Glob | "**")[] | undefined;
  /** Text that every matching path holds, which rules most paths out at once. */
  readonly #required: string;
  /** The same for a name that is spelt in either case, as `.[gG][iI][tT]` is. */
  readonly #requiredInAnyCase: RegExp | undefined;
  /** Set if it matches just this directory and all under it. */
  readonly #tree: string | undefined;
  /** A walk asks about the files of one directory in a row. */
  #last: { readonly directory: string; readonly progress: Progress } | undefined;

  constructor(glob: string) {
    const names = namesOf(glob);
    this.#names = names;
    const literals = names.flatMap((name) =>
      hasGlobSyntax(name, false) ? (/^[^*?[\\]+|(?<=\*)[^*?[\]\\]+$/.exec(name) ?? []) : unescapeGlob(name),
    );
    this.#required = literals.at(-1) ?? "";
    const inAnyCase = names.findLast((name) => name.includes("[") && /^([\w.-]|\[[a-z][A-Z]\])+$/.test(name));
    this.#requiredInAnyCase = inAnyCase === undefined ? undefined : new RegExp(inAnyCase);
    const way = names.slice(0, -1);
    const isTree = names.at(-1) === "**" && !way.some((name) => hasGlobSyntax(name, false));
    this.#tree = isTree ? `/${way.map(unescapeGlob).join("/")}` : undefined;
    this.mark = isTree ? undefined : (inAnyCase ?? (escapeRegex(this.#required) || undefined));
  }

  /** Compiled on first use, since most rules never meet a path that bears their mark. */
  get #segments(): readonly (Glob | "**")[] {
    this.#compiled ??= this.#names.map((name) => (name === "**" ? name : compileGlob(name)));
    return this.#compiled;
  }

  matches(path: string, budget: Budget): boolean {
    if (this.#tree !== undefined) return isWithin(path, this.#tree);
    if (!path.includes(this.#required) || this.#requiredInAnyCase?.test(path) === false) return false;
    return this.#follow(path, budget).positions.has(this.#segments.length);
  }

  /** Whether it may tell some paths under this directory from others. */
  divides(path: string, budget: Budget): boolean {
    if (this.#tree !== undefined) return path !== this.#tree && isWithin(this.#tree, path);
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
  #follow(path: string, budget: Budget): Progress {
    const slash = path.lastIndexOf("/");
    const [directory, name] = [path.slice(0, slash), path.slice(slash + 1)];
    if (this.#last?.directory !== directory) {
      let progress: Progress = { positions: this.#skippingStars(new Set([0])), namedLast: false };
      for (const parent of namesOf(directory)) progress = this.#step(progress, parent, budget);
      this.#last = { directory, progress };
    }
    return name === "" ? this.#last.progress : this.#step(this.#last.progress, name, budget);
  }

  #step({ positions }: Progress, name: string, budget: Budget): Progress {
    const next = new Set<number>();
    let namedLast = false;
    for (const position of positions) {
      const segment = this.#segments[position];
      if (segment === "**") next.add(position);
      else if (segment?.matches(name, budget)) {
        next.add(position + 1);
        namedLast = true;
      }
    }
    return { positions: this.#skippingStars(next), namedLast };
  }

  #skippingStars(positions: Set<number>): Set<number> {
    for (const position of positions) if (this.#segments[position] === "**") positions.add(position + 1);
    return positions;
  }
}

/** The glob that matches exactly this path. */
export function globForPath(path: string): string {
  return path.split("{").map(escapeGlob).join("\\{");
}

function namesOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}
