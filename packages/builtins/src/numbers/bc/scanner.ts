/** Thrown for text that is no program. The line that it is in does not run. */
export class SyntaxProblem {
  readonly message: string;

  constructor(message = "syntax error") {
    this.message = message;
  }
}

const token = /#[^\n]*|\/\*|"|[\dA-Z]*\.[\dA-Z]*|[\dA-Z]+|[a-z][a-z\d_]*|\+\+|--|&&|\|\||[-+*/%^=<>!]=?|[\n;,()[\]{}]/y;

/** Gathers the tokens of lines, as their text, until they may make whole statements. */
export class Scanner {
  tokens: string[] = [];
  #depth = 0;
  /** What ends the comment or the string that is open. */
  #closer: "*/" | '"' | undefined;
  #pending = "";

  get isBalanced(): boolean {
    return this.#depth <= 0 && this.#closer === undefined && this.#pending === "";
  }

  get isEmpty(): boolean {
    return this.tokens.length === 0 && this.isBalanced;
  }

  /** Takes one line, with its newline. Throws a `SyntaxProblem`. */
  feed(line: string): void {
    if (this.#closer === undefined && line.endsWith("\\\n") && !/["#]/.test(line)) {
      this.#pending += line.slice(0, -2);
      return;
    }
    const text = this.#closer ? line : this.#pending + line;
    if (!this.#closer) this.#pending = "";
    for (let at = 0; at < text.length; )
      at = this.#closer ? this.#skipTo(this.#closer, text, at) : this.#scan(text, at);
  }

  #scan(text: string, at: number): number {
    const first = text[at];
    if (first === " " || first === "\t") return at + 1;
    if (first === "\\" && text[at + 1] === "\n") return at + 2;
    token.lastIndex = at;
    const found = token.test(text) ? text.slice(at, token.lastIndex) : undefined;
    if (found === undefined) {
      const shown = text[at]! < " " ? `^${String.fromCharCode(text.charCodeAt(at) + 64)}` : text[at];
      throw new SyntaxProblem(`illegal character: ${shown}`);
    }
    if (found === "/*" || found === '"') this.#closer = found === '"' ? '"' : "*/";
    else if (first !== "#") this.tokens.push(found);
    if (found === "{" || found === "}") this.#depth += found === "{" ? 1 : -1;
    return at + found.length;
  }

  #skipTo(closer: string, text: string, at: number): number {
    const end = text.indexOf(closer, at);
    if (closer === '"') this.#pending += text.slice(at, end < 0 ? undefined : end);
    if (end < 0) return text.length;
    if (closer === '"') this.tokens.push(`"${this.#pending}`);
    this.#pending = "";
    this.#closer = undefined;
    return end + closer.length;
  }
}
