import { piecesOfParameter } from "../format/parameter.ts";
import { inApostrophes } from "../format/quote.ts";
import type {
  ArithmeticText,
  ArrayElement,
  Assignment,
  Condition,
  Parameter,
  Script,
  Word,
  WordPart,
} from "../tree.ts";

/** What bash rewrites as it parses a word: substitutions, `$'…'`, `$"…"` and line continuations. */
const REWRITTEN = /\$['"]|[$<>]\(|\\\n/;

/** Prints words as bash keeps them, which is mostly as they were written. */
export class WordPrinter {
  private readonly script: (script: Script) => string;

  constructor(printScript: (script: Script) => string) {
    this.script = printScript;
  }

  word(word: Word | ArithmeticText): string {
    return REWRITTEN.test(word.text) ? this.parts(word.parts) : word.text;
  }

  argument(word: Word | Assignment): string {
    if (word.type === "Word") return this.word(word);
    const { name, value } = word;
    if (value.type === "Word") return name + this.target(word) + this.word(value);
    return `${name}${this.target(word)}(${value.elements.map((element) => this.element(element)).join(" ")})`;
  }

  condition(condition: Condition): string {
    switch (condition.type) {
      case "UnaryTest":
        return `${condition.operator} ${this.word(condition.operand)}`;
      case "BinaryTest":
        return `${this.word(condition.left)} ${condition.operator} ${this.word(condition.right)}`;
      case "LogicalTest":
        return `${this.condition(condition.left)} ${condition.operator} ${this.condition(condition.right)}`;
      case "NegatedTest": {
        const { operand } = condition;
        return operand.type === "NegatedTest" ? this.condition(operand.operand) : `! ${this.condition(operand)}`;
      }
      case "GroupedTest":
        return `( ${this.condition(condition.operand)} )`;
    }
  }

  private element(element: ArrayElement): string {
    return (element.subscript ? this.target(element) : "") + this.word(element.value);
  }

  private target({ subscript, append }: Assignment | ArrayElement): string {
    return (subscript ? `[${this.word(subscript)}]` : "") + (append ? "+=" : "=");
  }

  private parts(parts: readonly WordPart[]): string {
    return parts.map((part) => this.part(part)).join("");
  }

  private part(part: WordPart): string {
    switch (part.type) {
      case "Literal":
        return part.value;
      case "Escaped":
        return `\\${part.value}`;
      case "SingleQuoted":
      case "AnsiQuoted":
        return part.value === "'" ? "\\'" : inApostrophes(part.value);
      case "DoubleQuoted":
        return `"${this.parts(part.parts)}"`;
      case "Parameter":
        return part.braced ? `\${${this.parameter(part)}}` : `$${part.name}`;
      case "CommandSubstitution":
        return part.text === undefined ? `$${this.substitution(part.script)}` : `\`${part.text}\``;
      case "ProcessSubstitution":
        return part.operator + this.substitution(part.script);
      case "ArithmeticExpansion":
        return `$((${this.word(part.expression)}))`;
      case "BadSubstitution":
        return part.text;
    }
  }

  private substitution(script: Script): string {
    const text = this.script(script);
    return text.startsWith("(") ? `( ${text})` : `(${text})`;
  }

  private parameter(node: Parameter): string {
    return piecesOfParameter(node)
      .map((piece) => (typeof piece === "object" ? this.word(piece) : (piece ?? "")))
      .join("");
  }
}
