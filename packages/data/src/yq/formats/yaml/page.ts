import { type Budget, TextBuilder } from "@x/kernel";
import { eachField } from "@x/utility";

/** The text being written, with the state of its last line. */
export class Page {
  /** The column at which new lines start. */
  indent = -1;
  column = 0;
  /** A foot comment at this indentation was just written, so a line at the same one is set off by a blank line. */
  footIndent = -1;
  readonly #text: TextBuilder;
  #endsInSpace = true;
  /** Whether the line holds nothing but spaces and the indicators that count as indentation, such as `-`. */
  #isIndentation = true;

  constructor(budget: Budget) {
    this.#text = new TextBuilder(budget);
  }

  get text(): string {
    return this.#text.text;
  }

  get isAtIndentation(): boolean {
    return this.#isIndentation;
  }

  /** Writes directly after what is there. */
  attach(text: string): void {
    this.#text.append(text);
    this.column += text.length;
    this.#endsInSpace = this.#isIndentation = false;
  }

  word(text: string): void {
    this.attach(this.#endsInSpace ? text : ` ${text}`);
  }

  open(bracket: string): void {
    this.word(bracket);
    this.#endsInSpace = true;
  }

  indicator(mark: string): void {
    const wasIndentation = this.#isIndentation;
    this.word(mark);
    this.#isIndentation = wasIndentation;
  }

  lineBreak(): void {
    this.#text.append("\n");
    this.column = 0;
    this.#endsInSpace = this.#isIndentation = true;
  }

  /** Moves to the indentation, on a new line unless this one can still serve. */
  startLine(): void {
    const indent = Math.max(this.indent, 0);
    if (!this.#isIndentation || this.column > indent || (this.column === indent && !this.#endsInSpace))
      this.lineBreak();
    if (this.footIndent === indent) this.lineBreak();
    this.#text.append(" ".repeat(indent - this.column));
    this.column = indent;
    this.#endsInSpace = true;
    this.footIndent = -1;
  }

  /** Writes a comment from here on, and ends its last line. */
  comment(text: string): void {
    let isFirst = true;
    for (const line of eachField(text.replace(/\n$/, ""), /\r\n?|[\n\x85\u2028\u2029]/g)) {
      if (line && !isFirst) this.startLine();
      if (line) this.word(line.startsWith("#") ? line : `# ${line}`);
      this.lineBreak();
      isFirst = false;
    }
  }
}
