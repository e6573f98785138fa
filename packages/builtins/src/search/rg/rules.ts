import type { Budget } from "@x/kernel";
import { compileRegex, escapeRegex, PatternError, type Regex } from "@x/pattern";
import { Failure } from "@x/utility";

const globToken = /(?<=^|\/)\*\*(?:\/|$)|\*+|\[[!^]?\]?[^\]]*\]|\\.|./gs;
const plainHead = /^[^*?[\]{}\\]*/;
const plainTail = /(?:^|[*?[\]{}\\/])([^*?[\]{}\\/]*)$/;

function translate(glob: string): string {
  let depth = 0;
  const source = glob.replace(globToken, (piece, offset: number) => {
    if (piece === "**/") return "(?:.*/)?";
    if (piece === "**" && offset + 2 === glob.length && (offset === 0 || glob[offset - 1] === "/")) return ".+";
    if (piece[0] === "*") return "[^/]*";
    if (piece === "?") return "[^/]";
    if (piece === "[") throw new PatternError("unclosed character class; missing ']'");
    if (piece[0] === "[") return `[${piece.slice(1).replace(/^!/, "^").replace(/[\\[]/g, "\\$&")}`;
    if (piece === "{") depth++;
    else if (depth === 0 || (piece !== "," && piece !== "}")) return escapeRegex(piece.at(-1)!);
    else if (piece === "}") depth--;
    return piece === "{" ? "(?:" : piece === "," ? "|" : ")";
  });
  if (depth > 0) throw new PatternError("unclosed alternate group; missing '}' (maybe escape '{' with '[{]'?)");
  return source;
}

/** One line of an ignore file, or one `--glob`. Most names fail on the plain text at its ends, and compile nothing. */
export class Rule {
  readonly negated: boolean;
  /** What the last name of a match ends with. */
  readonly tail: string;
  readonly #head: string;
  readonly #glob: string;
  readonly #ignoreCase: boolean;
  readonly #onlyDirectories: boolean;
  /** Whether it is about the whole path, and not just the last name. */
  readonly #anchored: boolean;
  #regex: Regex | undefined;

  private constructor(line: string, ignoreCase: boolean) {
    this.negated = line.startsWith("!");
    this.#onlyDirectories = line.endsWith("/");
    const glob = line.slice(Number(this.negated), this.#onlyDirectories ? -1 : undefined);
    this.#anchored = glob.includes("/");
    this.#glob = glob.replace(/^\//, "");
    this.#ignoreCase = ignoreCase;
    this.#head = ignoreCase ? "" : plainHead.exec(this.#glob)![0];
    this.tail = ignoreCase ? "" : plainTail.exec(this.#glob)![1]!;
    // Only brackets and braces can be malformed.
    if (/[[{]/.test(glob)) this.#compile();
  }

  /** Reads gitignore's syntax, with `{a,b}` besides. Throws a `PatternError`. */
  static parse(line: string, ignoreCase: boolean): Rule | undefined {
    const glob = line.endsWith("\\ ") ? line : line.trimEnd();
    return glob === "" || glob.startsWith("#") ? undefined : new Rule(glob, ignoreCase);
  }

  matches(directory: string, name: string, isDirectory: boolean, budget: Budget): boolean {
    if ((this.#onlyDirectories && !isDirectory) || !name.endsWith(this.tail)) return false;
    const head = this.#head;
    if (this.#anchored && !(head.length > directory.length ? head.startsWith(directory) : directory.startsWith(head)))
      return false;
    const subject = this.#anchored ? directory + name : name;
    return subject.startsWith(head) && (this.#regex ?? this.#compile()).test(subject, budget);
  }

  #compile(): Regex {
    const ignoreCase = this.#ignoreCase;
    this.#regex = compileRegex(translate(this.#glob), { dialect: "perl", wholeLine: true, dotAll: true, ignoreCase });
    return this.#regex;
  }
}

/** The rule that a line is, if any. */
export function globRules(glob: string, ignoreCase: boolean): Rule[] {
  try {
    const rule = Rule.parse(glob, ignoreCase);
    return rule ? [rule] : [];
  } catch (error) {
    throw error instanceof PatternError ? new Failure(`error parsing glob '${glob}': ${error.message}`) : error;
  }
}

/** Rules of which the last to match decides. */
export class Rules {
  readonly all: readonly Rule[];
  /** By the last character of a name, the rules that it can match, last first. */
  readonly #byEnding = new Map<number, readonly Rule[]>();

  constructor(rules: readonly Rule[]) {
    this.all = rules;
  }

  /** `directory` is the way to the name from where the rules hold: empty, or with a slash at its end. */
  match(directory: string, name: string, isDirectory: boolean, budget: Budget): Rule | undefined {
    if (this.all.length === 0) return undefined;
    const ending = name.charCodeAt(name.length - 1);
    const rules = this.#byEnding.get(ending) ?? this.#index(ending);
    budget.charge(rules.length >> 2);
    for (let index = 0; index < rules.length; index++)
      if (rules[index]!.matches(directory, name, isDirectory, budget)) return rules[index];
    return undefined;
  }

  #index(ending: number): readonly Rule[] {
    const rules = this.all.filter(({ tail }) => tail === "" || tail.charCodeAt(tail.length - 1) === ending).reverse();
    this.#byEnding.set(ending, rules);
    return rules;
  }
}
