import { abridge, type Budget, type Cut, changeText, encode, hasAny } from "@x/kernel";

const namedEscapes: Readonly<Record<string, string>> = {
  "\x07": "\\a",
  "\b": "\\b",
  "\t": "\\t",
  "\n": "\\n",
  "\v": "\\v",
  "\f": "\\f",
  "\r": "\\r",
};

/** Controls, line separators and bytes that are not UTF-8. */
const unprintableRuns = /[\p{Cc}\p{Cs}\u2028\u2029]+/gu;
const specialToShell = /[ !"$&'()*;<=>?[\\^`|]|^[#~]|^[{}]$|^$/;
const unsafeInDoubleQuotes = /[!"$&()*;<=>?[\\^`|{}]|.[#~]/;

export function isPrintable(text: string): boolean {
  return text.search(unprintableRuns) < 0;
}

/** Writes what cannot be printed as C does: `\n`, or octal for each byte. */
export function escapeUnprintable(text: string): string {
  return text.replace(unprintableRuns, escapeBytes);
}

function escapeBytes(text: string): string {
  let escaped = "";
  for (const byte of encode(text)) escaped += byteEscapes[byte];
  return escaped;
}

const byteEscapes = /* @__PURE__ */ Array.from({ length: 256 }, (_, byte) => escapeByte(byte));

function escapeByte(byte: number): string {
  return namedEscapes[String.fromCharCode(byte)] ?? `\\${byte.toString(8).padStart(3, "0")}`;
}

/** `‘text’`: how GNU shows an argument that is not a file's name. */
export function quote(text: string): string {
  return `‘${escapeUnprintable(abridge(text).replace(/[\\’]/g, "\\$&"))}’`;
}

/** `'name'`, fit to paste into a shell: how GNU shows a file within a sentence, as in `cannot stat 'name'`. */
export function quoteName(name: string): string {
  return quoteWhole(abridge(name));
}

function quoteWhole(name: string): string {
  // Messages are often worded before it is known that they are needed, and most names need no escape.
  if (!/[^ -&(-~]/.test(name)) return `'${name}'`;
  if (name.includes("'") && isPrintable(name) && !unsafeInDoubleQuotes.test(name)) return `"${name}"`;
  let quoted = "'";
  let from = 0;
  for (const { 0: run, index } of name.matchAll(unprintableRuns)) {
    quoted += `${escapeApostrophes(name.slice(from, index))}'$'${escapeUnprintable(run)}'`;
    from = index + run.length;
    if (from === name.length) return quoted;
    if (name[from] === "'") {
      quoted += "\\'";
      from++;
    }
    quoted += "'";
  }
  return `${quoted}${escapeApostrophes(name.slice(from))}'`;
}

function escapeApostrophes(text: string): string {
  return text.replaceAll("'", "'\\''");
}

/** `quoteName`, but a plain name stays bare: how GNU shows a file before a colon, as in `name: Is a directory`. */
export function quoteNameIfNeeded(name: string): string {
  return name.includes(":") ? quoteName(name) : quoteForShell(abridge(name));
}

/** `quoteName` only if a shell needs it: how `ls` shows names on a terminal. */
export function quoteForShell(name: string): string {
  return specialToShell.test(name) || !isPrintable(name) ? quoteWhole(name) : name;
}

/**
 * As bash's `printf %q` quotes: with backslashes, or as `$'…'`. With `bytewise`, only ASCII is printable. With a
 * budget, long text is `lengthy` work.
 */
export function quoteForBash(text: string, bytewise = false, budget?: Budget): string {
  if (text === "") return "''";
  if (hasAny(text, bytewise ? beyondPrintableAscii : unprintableRuns, budget)) {
    return `$'${changeText(text, bytewise ? escapeBeyondAscii : escapeControls, budget)}'`;
  }
  const quoted = changeText(text, addBackslashes, budget, keepingTildes);
  return text[0] === "#" || text[0] === "~" ? `\\${quoted}` : quoted;
}

const beyondPrintableAscii = /[^ -~]+/g;

function addBackslashes(text: string): string {
  return text.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]|(?<=[:=])~/g, "\\$&");
}

const keepingTildes: Cut = (text, end) => (text[end] === "~" ? end + 1 : end);

function escapeQuotes(text: string): string {
  return text.replace(/['\\]/g, "\\$&").replaceAll("\x1b", "\\E");
}

function escapeControls(text: string): string {
  return escapeUnprintable(escapeQuotes(text));
}

function escapeBeyondAscii(text: string): string {
  return escapeQuotes(text).replace(beyondPrintableAscii, escapeBytes);
}
