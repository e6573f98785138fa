import type { Budget } from "@x/kernel";
import type { Match } from "@x/pattern";
import type { ReplacementPart, Substitution } from "../syntax/program.ts";
import type { Test } from "./addresses.ts";

type Expansion = (match: Match, budget: Budget) => string;

/** Past this many matches, pieces are joined by the batch: a string built of tiny ones takes many times its size. */
const batchSize = 4096;

/** Gives what replaces matches in the pattern space, and tells whether it replaced any. */
export function compileSubstitution({ regex, replacement, global, occurrence }: Substitution): Test {
  const expand = compileReplacement(replacement);
  return (machine) => {
    const { pattern: text, budget } = machine;
    const search = machine.use(regex);
    let result = "";
    let pieces: string[] | undefined;
    let size = text.length;
    let copied = 0;
    let count = 0;
    let previousEnd = -1;
    for (let match = search.exec(text, 0, budget); match; ) {
      const { start, end } = match;
      // An empty match right after another match is none.
      if (end !== previousEnd && ++count >= occurrence) {
        const piece = text.slice(copied, start) + expand(match, budget);
        size += piece.length - (end - copied);
        budget.require("maxStringSize", size);
        copied = end;
        if (pieces) pieces.push(piece);
        else result += piece;
        if (!global) break;
        if (count % batchSize === 0) {
          result += pieces?.join("") ?? "";
          pieces = [];
        }
      }
      if (end === text.length) break;
      previousEnd = end;
      budget.charge(1);
      match = search.exec(text, end > start ? end : end + (text.codePointAt(end)! > 0xffff ? 2 : 1), budget);
    }
    if (count < occurrence) return false;
    machine.pattern = result + (pieces?.join("") ?? "") + text.slice(copied);
    machine.replaced = true;
    return true;
  };
}

function compileReplacement(parts: readonly ReplacementPart[]): Expansion {
  const [first = ""] = parts;
  if (parts.length <= 1 && typeof first === "string") return () => first;
  if (parts.some((part) => typeof part === "object")) return (match, budget) => expandConverting(parts, match, budget);
  return (match) => {
    let text = "";
    for (const part of parts) text += typeof part === "number" ? (match.group(part) ?? "") : part;
    return text;
  };
}

/** `\L` and `\U` last until `\E`. `\l` and `\u` wait for the next character, unless one of the others comes first. */
function expandConverting(parts: readonly ReplacementPart[], match: Match, budget: Budget): string {
  let result = "";
  let lasting = "E";
  let once: string | undefined;
  for (const part of parts) {
    if (typeof part === "object") {
      once = part.conversion === "l" || part.conversion === "u" ? part.conversion.toUpperCase() : undefined;
      if (!once) lasting = part.conversion;
      continue;
    }
    const text = typeof part === "number" ? (match.group(part) ?? "") : part;
    if (text === "") continue;
    budget.require("maxStringSize", result.length + text.length);
    budget.charge(text.length >> 4);
    const head = once ? String.fromCodePoint(text.codePointAt(0)!) : "";
    result += convertCase(head, once ?? "E") + convertCase(text.slice(head.length), lasting);
    once = undefined;
  }
  return result;
}

/** Character by character, as C does: `ß` has no capital, and a final `Σ` is like any other. */
function convertCase(text: string, conversion: string): string {
  if (conversion === "E") return text;
  const convert = (piece: string): string => {
    const converted = conversion === "U" ? piece.toUpperCase() : piece.toLowerCase();
    return converted.length === piece.length ? converted : piece;
  };
  return /[^\0-\x7f]/.test(text) ? text.replace(/./gsu, convert) : convert(text);
}
