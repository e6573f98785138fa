import { inApostrophes } from "../format/quote.ts";
import type { HereDocument, Redirect, Redirection } from "../tree.ts";
import type { WordPrinter } from "./words.ts";

/** A redirection as bash prints it; of a here-document, only the operator and the delimiter. */
export function printRedirection(redirection: Redirection, words: WordPrinter): string {
  if (redirection.type === "HereDocument") {
    const { delimiter, operator, quoted } = redirection;
    return descriptor(redirection, 0) + operator + (quoted ? inApostrophes(delimiter) : delimiter);
  }
  const { operator } = redirection;
  const target = words.word(redirection.target);
  const implied = operator.startsWith("<") ? 0 : 1;
  if (operator === "<&" || operator === ">&") return printDuplication(redirection, implied, target);
  // Bash leaves out the descriptor of `<>` only when it is 1, which changes the meaning; here 1 stays too.
  if (operator === "<>") return `${descriptor(redirection) || implied}<> ${target}`;
  return `${descriptor(redirection, implied)}${operator} ${target}`;
}

function printDuplication(redirection: Redirect, implied: number, target: string): string {
  const from = descriptor(redirection) || implied;
  if (target === "-") return `${from}>&-`;
  const isExplicit = /^\d+$/.test(target) || target.endsWith("-");
  return `${isExplicit ? from : descriptor(redirection, implied)}${redirection.operator}${target}`;
}

function descriptor({ descriptor }: Redirect | HereDocument, implied?: number): string {
  if (descriptor === undefined || descriptor === implied) return "";
  return typeof descriptor === "string" ? `{${descriptor}}` : String(descriptor);
}
