import type { Node, Style } from "../../nodes/node.ts";
import { inferTag } from "../../nodes/scalars.ts";

/** What only double quotes can hold. The Go yq counts emoji among them. */
const unprintable = /[^\t\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const notPlainInBlock = /^(?:[ #,[\]{}&*!|>'"%@`]|[-?](?: |$)|---|\.\.\.)|:(?: |$)| #| $|[\t\n]/;
const notPlainInFlow = /[,?:[\]{}]|^$/;
const escapes: Record<string, string> = {
  "\0": "0",
  "\x07": "a",
  "\b": "b",
  "\t": "t",
  "\n": "n",
  "\v": "v",
  "\f": "f",
  "\r": "r",
  "\x1b": "e",
  '"': '"',
  "\\": "\\",
  "\x85": "N",
  "\u2028": "L",
  "\u2029": "P",
};

/** The tag as it is written, or nothing if a reader would infer it. */
export function visibleTag({ kind, tag, text, showsTag }: Node): string {
  if (kind === "alias" || tag === "") return "";
  const isImplied =
    kind === "scalar" ? tag === "!!str" || (tag === inferTag(text) && tag !== "!!merge") : tag === `!!${kind}`;
  if (isImplied && !showsTag) return "";
  return tag.startsWith("!") ? tag : `!<${tag}>`;
}

/** The node's own style, or the nearest one that can hold its text there. */
export function chooseStyle({ text, tag, style, showsTag }: Node, inFlow: boolean, isKey: boolean): Style {
  const hasLines = text.includes("\n");
  if (style === "double" || unprintable.test(text) || (hasLines && (isKey || text.includes(" \n")))) return "double";
  if (style === "literal" || style === "folded" || (hasLines && style !== "single")) {
    if (inFlow || isKey || text === "" || text.endsWith(" ")) return "double";
    return style === "folded" ? style : "literal";
  }
  if (style !== "single") {
    if (tag === "!!str" && !showsTag && inferTag(text) !== tag) return "double";
    const isPlain = !notPlainInBlock.test(text) && !(inFlow && notPlainInFlow.test(text)) && !(isKey && text === "");
    if (isPlain) return "";
  }
  return /\t|\n /.test(text) ? "double" : "single";
}

export function doubleQuote(text: string): string {
  const escaped = text.replace(/["\\]|[^ -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu, (character) => {
    const code = character.codePointAt(0)!;
    const [letter, width] = code <= 0xff ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
    return `\\${escapes[character] ?? letter + code.toString(16).toUpperCase().padStart(width, "0")}`;
  });
  return `"${escaped}"`;
}
