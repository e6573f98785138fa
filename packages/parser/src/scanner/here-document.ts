import type { Input, PendingHereDocument } from "../input/input.ts";
import { Extract } from "../input/offset-map.ts";
import type { Word, WordPart } from "../tree.ts";
import { decodeAnsiQuotes } from "../words/ansi-quotes.ts";
import { addText, readQuotedText, wordFrom } from "../words/word.ts";

const QUOTING = /\\(.)|\$'((?:[^'\\]|\\.)*)'|'([^']*)'|\$?"((?:[^"\\]|\\.)*)"/gs;

/** A delimiter loses its quotes, but nothing in it is expanded. */
export function readDelimiter(word: Word): { delimiter: string; quoted: boolean } {
  const quoted = word.parts.some(({ type }) => type === "Escaped" || type.endsWith("Quoted"));
  if (!quoted) return { delimiter: word.text.replaceAll("\\\n", ""), quoted };
  const delimiter = word.text.replace(QUOTING, (_, escaped?: string, ansi?: string, single?: string, double = "") => {
    if (escaped !== undefined) return escaped === "\n" ? "" : escaped;
    if (ansi !== undefined) return decodeAnsiQuotes(ansi);
    return single ?? double.replace(/\\(?:([$`"\\])|\n)/g, "$1");
  });
  return { delimiter, quoted };
}

/** Just after a newline, reads the bodies that were waiting for it. */
export function readHereDocuments(input: Input, inSubstitution: boolean): void {
  if (input.hereDocuments.length === 0) return;
  for (const document of input.hereDocuments.splice(0)) {
    const body = input.over(readBody(input, document, inSubstitution));
    document.body = document.quoted ? readLiterally(body) : readQuotedText(body);
  }
}

/** Bash lets `END)` close both the here-document and the substitution around it. */
export function closesSubstitution(line: string, delimiter: string): boolean {
  return line.startsWith(delimiter) && line.includes(")", delimiter.length);
}

function readLiterally(input: Input): Word {
  const parts: WordPart[] = [];
  input.position = input.text.length;
  if (input.text !== "") addText(parts, input, 0);
  return wordFrom(input, 0, parts);
}

function readBody(input: Input, document: PendingHereDocument, inSubstitution: boolean): Extract {
  const { text, source } = input;
  const { delimiter } = document;
  const body = new Extract(text, input.position);
  while (input.position < text.length) {
    const lineStart = input.position;
    if (document.operator === "<<-") while (text[input.position] === "\t") input.position++;
    const start = input.position;
    let end = input.lineEnd(start);
    let joins: number[] | undefined;
    while (!document.quoted && endsInContinuation(text, start, end)) {
      source.countToken(document.start);
      joins ??= [];
      joins.push(end - 1);
      end = input.lineEnd(end + 1);
    }
    const line = joins ? text.slice(start, end).replaceAll("\\\n", "") : text.slice(start, end);
    input.position = end < text.length ? end + 1 : end;
    if (line === delimiter || (start > lineStart && text.slice(lineStart, start) + line === delimiter)) return body;
    if (inSubstitution && text.startsWith(delimiter, start) && closesSubstitution(line, delimiter)) {
      input.position = start + delimiter.length;
      break;
    }
    // A line that is not copied as it stands is a piece to itself.
    if (start > lineStart) source.countToken(document.start);
    let from = start;
    if (joins) {
      for (const join of joins) {
        body.append(from, join);
        from = join + 2;
      }
    }
    body.append(from, input.position);
    if (end === text.length) body.suffix = "\n";
  }
  if (input.isPartial && input.position >= text.length) throw input.unclosed(delimiter, input.position);
  const message = `here-document at line ${source.lineAt(document.start)} delimited by end-of-file`;
  source.warn(`${message} (wanted \`${delimiter}')`, Math.max(0, input.endAt() - 1));
  return body;
}

function endsInContinuation(text: string, start: number, end: number): boolean {
  let backslashes = 0;
  while (end - backslashes > start && text[end - backslashes - 1] === "\\") backslashes++;
  return backslashes % 2 === 1 && end < text.length;
}
