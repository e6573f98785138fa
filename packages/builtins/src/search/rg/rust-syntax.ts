import { Failure } from "@x/utility";

const needsPcre =
  "\n\nConsider enabling PCRE2 with the --pcre2 flag, which can handle backreferences\nand look-around.";
const token = /\\(?:[pPxuU]\{[^}]*\}|.)|\[:\^?\w+:\]|\(\?<?[=!]|\{ *\d+ *(?:, *\d* *)?\}|&&|--|~~|./gsu;
const maxDepth = 100;

const wordEdges = new Map([
  ["\\<", "\\b(?=\\w)"],
  ["\\>", "\\b(?<=\\w)"],
]);

/** Checks a pattern against Rust's syntax, which is rg's without `-P`, and writes it in Perl's. */
export class RustPattern {
  readonly #source: string;
  readonly #tokens: RegExpExecArray[];
  #next = 0;

  constructor(source: string) {
    this.#source = source;
    this.#tokens = [...source.matchAll(token)];
  }

  #fail(at: RegExpExecArray, problem: string, advice = ""): never {
    const pointer = " ".repeat(at.index) + "^".repeat(at[0].length);
    throw new Failure(`regex parse error:\n    ${this.#source}\n    ${pointer}\nerror: ${problem}${advice}`);
  }

  translate(): string {
    const groups: RegExpExecArray[] = [];
    let perl = "";
    let previous = "|";
    for (let at = this.#tokens[this.#next++]; at; at = this.#tokens[this.#next++]) {
      const [text] = at;
      const lacksOperand = previous === "|" || (previous === "(" && text !== "?");
      if (text.startsWith("(?"))
        this.#fail(at, "look-around, including look-ahead and look-behind, is not supported", needsPcre);
      if (/^[*+?{]/.test(text) && lacksOperand) this.#fail(at, "repetition operator missing expression");
      if (text === "{") this.#fail(at, "repetition quantifier expects a valid decimal");
      if (text === "(") groups.push(at);
      if (text === ")" && !groups.pop()) this.#fail(at, "unopened group");
      if (text.startsWith("{")) perl += text.replaceAll(" ", "");
      else if (text.startsWith("[:")) perl += `[${text.slice(1, -1)}]`;
      else perl += text === "[" ? this.#readClass(at, 0) : (wordEdges.get(text) ?? this.#escape(at));
      previous = text;
    }
    if (groups.length > 0) this.#fail(groups.at(-1)!, "unclosed group");
    return perl;
  }

  #escape(at: RegExpExecArray): string {
    const [text] = at;
    if (/^\\\d/.test(text)) this.#fail(at, "backreferences are not supported", needsPcre);
    if (/^\\(?![aAbBdDfnpPrsStuUvwWxz])[A-Za-z]/.test(text)) this.#fail(at, "unrecognized escape sequence");
    return text === "\\v" ? "\\x0b" : text.replace(/^\\U\{/, "\\x{");
  }

  #eat(text: string): boolean {
    const found = this.#tokens[this.#next]?.[0] === text;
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
      const at = this.#tokens[this.#next++] ?? this.#fail(opening, "unclosed character class");
      const [text] = at;
      const isOperator = /^(&&|--|~~)$/.test(text) && (members !== "" || nested.length > 0);
      if (text === "[") nested.push(this.#readClass(at, depth + 1));
      else if (text !== "]" && !isOperator) members += text === "^" ? "\\^" : this.#escape(at);
      else {
        if (!isOperator && isPlain && nested.length === 0) return `[${negated ? "^" : ""}${members}]`;
        const left = combine(`(?:${[...(members ? [`[${members}]`] : []), ...nested].join("|") || "(?!)"})`);
        if (left.length > 1_000_000) this.#fail(opening, "the character class is too complex");
        if (!isOperator) return negated ? `(?:(?!${left})[^\\n])` : left;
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
