import { Failure } from "@x/utility";

const needsPcre =
  "\n\nConsider enabling PCRE2 with the --pcre2 flag, which can handle backreferences\nand look-around.";
const escapeToken = /\\(?:[pPxuU]\{[^}]*\}|[pP][A-Z]|x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|.)/su;
const groupToken = /\(\?(?:<?[=!]|P?<\w+>|[a-zA-Z-]*[:)])/;
const token = new RegExp(
  `${escapeToken.source}|${groupToken.source}|${/\[:\^?\w+:\]|\{ *\d+ *(?:, *\d* *)?\}|&&|--|~~|./.source}`,
  "gsu",
);
const classOperator = /^(&&|--|~~)$/;
const maxDepth = 100;

const wordEdges = new Map([
  ["\\<", "\\b(?=\\w)"],
  ["\\>", "\\b(?<=\\w)"],
]);

/** The flags that decide how a pattern is read: `x` and `s`. */
interface Flags {
  readonly isVerbose: boolean;
  readonly dotAll: boolean;
}

/** The flags after a token that starts with a parenthesis. */
function flagsAfter(text: string, flags: Flags): Flags {
  const [, on = "", off = ""] = /^\(\?([a-zA-Z]*)-?([a-zA-Z]*)[:)]/.exec(text) ?? [];
  const isSet = (letter: string, before: boolean): boolean => !off.includes(letter) && (before || on.includes(letter));
  return { isVerbose: isSet("x", flags.isVerbose), dotAll: isSet("s", flags.dotAll) };
}

/** Checks a pattern against Rust's syntax, which is rg's without `-P`, and writes it in Perl's. */
export class RustPattern {
  readonly #source: string;
  readonly #tokens: RegExpExecArray[];
  readonly #atoms: Set<string>;
  #next = 0;
  #flags: Flags = { isVerbose: false, dotAll: false };

  /** Each character, class and anchor is added to `atoms`, as a pattern of its own. A newline is always `\n`. */
  constructor(source: string, atoms: Set<string>) {
    this.#atoms = atoms;
    this.#source = source;
    this.#tokens = [...source.matchAll(token)];
  }

  #fail(at: RegExpExecArray, problem: string, advice = ""): never {
    const pointer = " ".repeat(at.index) + "^".repeat(at[0].length);
    throw new Failure(`regex parse error:\n    ${this.#source}\n    ${pointer}\nerror: ${problem}${advice}`);
  }

  /** The next token, past the blanks and comments of `(?x)`. */
  #peek(): RegExpExecArray | undefined {
    for (let isComment = false; this.#flags.isVerbose && this.#next < this.#tokens.length; this.#next++) {
      const [text] = this.#tokens[this.#next]!;
      if (isComment || text === "#") isComment = !text.endsWith("\n");
      else if (!/^\s/.test(text)) break;
    }
    return this.#tokens[this.#next];
  }

  #take(): RegExpExecArray | undefined {
    const at = this.#peek();
    this.#next++;
    return at;
  }

  translate(): string {
    const groups: { at: RegExpExecArray; start: number; flags: Flags }[] = [];
    let perl = "";
    /** Where in `perl` the thing starts that a repetition would apply to. */
    let operand: number | undefined;
    let previous = "";
    for (let at = this.#take(); at; at = this.#take()) {
      const [text] = at;
      if (/^\(\?<?[=!]/.test(text))
        this.#fail(at, "look-around, including look-ahead and look-behind, is not supported", needsPcre);
      if (/^[*+?{]/.test(text)) {
        if (operand === undefined) this.#fail(at, "repetition operator missing expression");
        if (text === "{") this.#fail(at, "repetition quantifier expects a valid decimal");
        // Rust repeats a repetition, where Perl would make it possessive or refuse it.
        if (/^[*+?{^$]/.test(previous)) perl = `${perl.slice(0, operand)}(?:${perl.slice(operand)})`;
        perl += text.replaceAll(" ", "") + (this.#eat("?") ? "?" : "");
      } else if (text === ")") {
        const group = groups.pop() ?? this.#fail(at, "unopened group");
        this.#flags = group.flags;
        operand = group.start;
        perl += text;
      } else if (/^[(|]/.test(text)) {
        if (text !== "|" && !text.endsWith(")")) groups.push({ at, start: perl.length, flags: this.#flags });
        this.#flags = flagsAfter(text, this.#flags);
        operand = undefined;
        perl += text;
      } else {
        // Outside a class these are two plain characters, and only the second is repeated.
        operand = perl.length + (classOperator.test(text) ? 1 : 0);
        perl += wordEdges.get(text) ?? this.#readAtom(at);
      }
      previous = text;
    }
    if (groups.length > 0) this.#fail(groups.at(-1)!.at, "unclosed group");
    return perl;
  }

  #readAtom(at: RegExpExecArray): string {
    const [text] = at;
    const atom =
      text === "[" ? this.#readClass(at, 0) : text.startsWith("[:") ? `[${text.slice(1, -1)}]` : this.#escape(at);
    if (text !== "\\B") this.#atoms.add(text === "." && this.#flags.dotAll ? "(?s:.)" : atom);
    return atom;
  }

  #escape(at: RegExpExecArray): string {
    const [text] = at;
    if (/^\\\d/.test(text)) this.#fail(at, "backreferences are not supported", needsPcre);
    if (/^\\(?![aAbBdDfnpPrsStuUvwWxz])[A-Za-z]/.test(text)) this.#fail(at, "unrecognized escape sequence");
    if (/^(?:\\?\n|\\[xuU]\{?0+[aA]\}?|\\[xuU]\{[aA]\})$/.test(text)) return "\\n";
    return text === "\\v" ? "\\x0b" : text.replace(/^\\[uU]\{?(\w+)\}?/, "\\x{$1}");
  }

  #eat(text: string): boolean {
    const found = this.#peek()?.[0] === text;
    if (found) this.#next++;
    return found;
  }

  /** Perl has no nested classes and no operations on them, so these become look-aheads. */
  #readClass(opening: RegExpExecArray, depth: number): string {
    if (depth > maxDepth) this.#fail(opening, "exceed the maximum number of nested parentheses/brackets");
    const negated = this.#eat("^");
    let combine = (operand: string): string => operand;
    let members = this.#eat("]") ? "\\]" : "";
    let nested: string[] = [];
    for (let isPlain = true; ; ) {
      const at = this.#take() ?? this.#fail(opening, "unclosed character class");
      const [text] = at;
      const isOperator = classOperator.test(text) && (members !== "" || nested.length > 0);
      if (text === "[") nested.push(this.#readClass(at, depth + 1));
      else if (text !== "]" && !isOperator) members += text === "^" ? "\\^" : this.#escape(at);
      else {
        if (!isOperator && isPlain && nested.length === 0) return `[${negated ? "^" : ""}${members}]`;
        const left = combine(`(?:${[...(members ? [`[${members}]`] : []), ...nested].join("|") || "(?!)"})`);
        if (left.length > 1_000_000) this.#fail(opening, "the character class is too complex");
        if (!isOperator) return negated ? `(?:(?!${left})(?s:.))` : left;
        combine = (right) => operate(text, left, right);
        members = "";
        nested = [];
        isPlain = false;
      }
    }
  }
}

function operate(operator: string, left: string, right: string): string {
  if (operator === "&&") return `(?:(?=${right})${left})`;
  return operator === "--" ? `(?:(?!${right})${left})` : `(?:(?!${right})${left}|(?!${left})${right})`;
}
