import type { Budget } from "@x/kernel";
import { namedClass } from "../characters/classes.ts";
import { compileGlob } from "../glob.ts";
import { PatternError } from "../syntax/error.ts";
import { compileRipgrepGlob } from "./ripgrep.ts";

export interface IgnoreSyntax {
  readonly dialect: "git" | "ripgrep";
  readonly ignoreCase?: boolean | undefined;
}

type Test = (subject: string, budget: Budget) => boolean;

const plainHead = /^[^*?[\]{}\\]*/;
const plainTail = /(?:^|[*?[\]{}\\/])([^*?[\]{}\\/]*)$/;
const escapeOrBracket = /\\(.?)|\[[!^]?\]?((?:\[:\w+:\]|\\.|[^\]])*)(\]?)/gs;

/** Where a shell reads a last backslash, an open bracket or an unknown class leniently, git matches nothing. */
function isMalformedForGit(glob: string): boolean {
  for (const [, escaped, members = "", closing] of glob.matchAll(escapeOrBracket)) {
    if (escaped === "" || closing === "") return true;
    for (const [, name] of members.matchAll(/\\.|\[:(\w+):\]/gs)) if (name && !namedClass(name, false)) return true;
  }
  return false;
}

/** A space after a backslash stays. Only git asks whether that backslash is itself quoted. */
function withoutTrailingBlanks(text: string, { dialect }: IgnoreSyntax): string {
  const blanks = dialect === "git" ? " " : " \t\r";
  let end = text.length;
  while (end > 0 && blanks.includes(text[end - 1]!)) end--;
  let backslashes = 0;
  while (text[end - backslashes - 1] === "\\") backslashes++;
  const isQuoted = dialect === "git" ? backslashes % 2 === 1 : backslashes > 0;
  return text.slice(0, isQuoted && text[end] === " " ? end + 1 : end);
}

/** A pattern in the syntax of `.gitignore`. Most names fail on the plain text at its ends, and compile nothing. */
export class IgnoreRule {
  readonly written: string;
  /** Its place in a file, from 1. */
  readonly line: number;
  readonly negated: boolean;
  /** @internal What the last name of a match ends with. */
  readonly tail: string;
  /** @internal Whether it can match nothing in a subdirectory. */
  readonly isForTop: boolean;
  readonly #head: string;
  readonly #glob: string;
  readonly #syntax: IgnoreSyntax;
  readonly #onlyDirectories: boolean;
  /** Whether it is about the whole path, and not just the last name. */
  readonly #anchored: boolean;
  #test: Test | undefined;

  /** @throws PatternError if a glob of ripgrep's is malformed. */
  constructor(written: string, syntax: IgnoreSyntax, line = 1) {
    this.written = written;
    this.line = line;
    this.negated = written.startsWith("!");
    this.#onlyDirectories = written.endsWith("/");
    const glob = written.slice(Number(this.negated), this.#onlyDirectories ? -1 : undefined);
    this.#anchored = glob.includes("/");
    this.#glob = glob.replace(/^\//, "");
    this.isForTop = this.#anchored && !/[/[]|\*\*/.test(this.#glob);
    this.#syntax = syntax;
    this.#head = syntax.ignoreCase ? "" : plainHead.exec(this.#glob)![0];
    this.tail = syntax.ignoreCase ? "" : plainTail.exec(this.#glob)![1]!;
    if (syntax.dialect === "ripgrep" && /[[{]|\\$/.test(glob)) this.#compile();
  }

  /** The rule that a line of an ignore file is, unless it is blank or a comment. */
  static parse(text: string, syntax: IgnoreSyntax, line = 1): IgnoreRule | undefined {
    const written = withoutTrailingBlanks(text, syntax);
    return written === "" || written.startsWith("#") ? undefined : new IgnoreRule(written, syntax, line);
  }

  /** `directory` is the way to the name from where the rule holds: empty, or with a slash at its end. */
  matches(directory: string, name: string, isDirectory: boolean, budget: Budget): boolean {
    if ((this.#onlyDirectories && !isDirectory) || !name.endsWith(this.tail)) return false;
    const head = this.#head;
    if (this.#anchored && !(head.length > directory.length ? head.startsWith(directory) : directory.startsWith(head)))
      return false;
    const subject = this.#anchored ? directory + name : name;
    return subject.startsWith(head) && (this.#test ?? this.#compile())(subject, budget);
  }

  #compile(): Test {
    const { dialect, ignoreCase = false } = this.#syntax;
    try {
      if (dialect === "git") {
        const glob = compileGlob(this.#glob, { pathname: true, ignoreCase });
        this.#test = isMalformedForGit(this.#glob) ? () => false : (subject, budget) => glob.matches(subject, budget);
      } else {
        const regex = compileRipgrepGlob(this.#glob, ignoreCase);
        this.#test = (subject, budget) => regex.test(subject, budget);
      }
      return this.#test;
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      throw new PatternError(`error parsing glob '${this.written}': ${error.message}`);
    }
  }
}

/** Rules of which the last to match decides. */
export class IgnoreRules {
  readonly all: readonly IgnoreRule[];
  /** By the last character of a name, negated in a subdirectory, the rules that it can match, last first. */
  readonly #byEnding = new Map<number, readonly IgnoreRule[]>();

  constructor(rules: readonly IgnoreRule[]) {
    this.all = rules;
  }

  match(directory: string, name: string, isDirectory: boolean, budget: Budget): IgnoreRule | undefined {
    if (this.all.length === 0) return undefined;
    const ending = name.charCodeAt(name.length - 1);
    const key = directory === "" ? ending : -ending;
    const rules = this.#byEnding.get(key) ?? this.#index(key);
    budget.charge(rules.length >> 2);
    for (let index = 0; index < rules.length; index++)
      if (rules[index]!.matches(directory, name, isDirectory, budget)) return rules[index];
    return undefined;
  }

  #index(key: number): readonly IgnoreRule[] {
    const mayMatch = ({ tail, isForTop }: IgnoreRule): boolean =>
      (tail === "" || tail.charCodeAt(tail.length - 1) === Math.abs(key)) && !(isForTop && key < 0);
    const rules = this.all.filter(mayMatch).reverse();
    this.#byEnding.set(key, rules);
    return rules;
  }
}
