import { type Budget, changeText, toLowerCase, toUpperCase } from "@x/kernel";
import { type Substitution as Change, type Match, substitute } from "@x/pattern";
import type { ReplacementPart, Search, Substitution } from "../syntax/program.ts";
import type { Test } from "./addresses.ts";

type Expansion = Change<Match>["replace"];

/** Gives what replaces matches in the pattern space, and tells whether it replaced any. */
export function compileSubstitution({ regex, replacement, global, occurrence }: Substitution): Test {
  const replace = compileReplacement(replacement);
  let last: { readonly search: Search; readonly change: Change<Match> } | undefined;
  return (machine) => {
    const search = machine.use(regex);
    if (last?.search !== search)
      last = {
        search,
        change: { find: search.exec.bind(search), replace, global, occurrence },
      };
    const { text, count } = substitute(machine.pattern, last.change, machine.budget);
    if (count === 0) return false;
    machine.pattern = text;
    machine.replaced = true;
    return true;
  };
}

function compileReplacement(parts: readonly ReplacementPart[]): Expansion {
  const [first = ""] = parts;
  if (parts.length <= 1 && typeof first === "string") return () => first;
  if (parts.some((part) => typeof part === "object"))
    return (match, _, budget) => expandConverting(parts, match, budget);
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
    result += convertCase(head, once ?? "E", budget) + convertCase(text.slice(head.length), lasting, budget);
    once = undefined;
  }
  return result;
}

function convertCase(text: string, conversion: string, budget: Budget): string {
  return conversion === "E" ? text : changeText(text, conversion === "U" ? toUpperCase : toLowerCase, budget);
}
