import { countCharacters } from "@x/kernel";
import { type Match, type Regex, type Span, type Substitution, substitute } from "@x/pattern";
import type { AwkArray, Place } from "../runtime/cells.ts";
import type { Machine } from "../runtime/machine.ts";
import { InputText, toNumber } from "../runtime/values.ts";
import { type Expression, isAssignable, ProgramError } from "../syntax/tree.ts";
import type { Builtin, CallSite } from "./call-site.ts";

/** Literal text, and the numbers of groups. */
type Template = readonly (string | number)[];

const subEscapes = new Map<string, Template>([
  ["\\\\\\&", ["\\&"]],
  ["\\\\\\\\", ["\\\\"]],
  ["\\\\&", ["\\", 0]],
  ["\\&", ["&"]],
  ["&", [0]],
]);

function subTemplate(replacement: string): Template {
  return replacement.split(/(\\{1,3}&|\\{4}|&)/).flatMap((piece) => subEscapes.get(piece) ?? piece);
}

function gensubTemplate(replacement: string): Template {
  return replacement.split(/(\\.|&)/s).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return piece === "&" ? 0 : /\d/.test(piece) ? Number(piece[1]) : piece[1]!;
  });
}

/** Replaces the match numbered `which`, or all if that is 0. */
function replacing(regex: Regex, template: Template, which: number): Substitution<Match> {
  return {
    occurrence: Math.max(which, 1),
    global: which === 0,
    find: (text, from, budget) => regex.exec(text, from, budget),
    replace(match, _, budget) {
      let text = "";
      for (const piece of template) {
        text += typeof piece === "string" ? piece : piece <= regex.groupCount ? (match.group(piece) ?? "") : "";
        budget.require("maxStringSize", text.length);
      }
      budget.charge(template.length >> 2);
      return text;
    },
  };
}

/** Makes the substitutions of one call, anew only when its arguments change. */
function substitutions(
  machine: Machine,
  parse: (replacement: string) => Template,
): (regex: Regex, replacement: string, which: number) => Substitution<Match> {
  let last: { regex: Regex; replacement: string; which: number; substitution: Substitution<Match> } | undefined;
  return (regex, replacement, which) => {
    if (last?.regex === regex && last.replacement === replacement && last.which === which) return last.substitution;
    const isPlain = !/[&\\]/.test(machine.scanned(replacement));
    if (!isPlain) machine.budget.require("maxArgumentSize", replacement.length);
    last = {
      regex,
      replacement,
      which,
      substitution: replacing(regex, isPlain ? [replacement] : parse(replacement), which),
    };
    return last.substitution;
  };
}

function compileTarget({ compiler, next, call }: CallSite): () => Place {
  const zero: Expression = { kind: "number", at: call.at, text: "0", operands: [] };
  const target = next ?? { kind: "field", at: call.at, text: "$", operands: [zero] };
  if (isAssignable(target)) return compiler.place(target);
  if (target.kind !== "string" && target.kind !== "number")
    throw new ProgramError(`${call.text} third parameter is not a changeable object`, target.at);
  const constant: Place = { get: compiler.value(target), set: () => undefined };
  return () => constant;
}

function substitution(which: number): Builtin {
  return (site, machine) => {
    const [regex, replacement, target] = [site.regex(), site.text(), compileTarget(site)];
    const substitutionFor = substitutions(machine, subTemplate);
    return () => {
      const [change, place] = [substitutionFor(regex(), replacement(), which), target()];
      const { text, count } = substitute(machine.text(place.get()), change, machine.budget);
      if (count > 0) place.set(machine.checked(text));
      return count;
    };
  };
}

/** Where a span starts, from 1, and its length, both in characters. */
function measure(text: string, [start, end]: Span): [start: number, length: number] {
  return [countCharacters(text.slice(0, start)) + 1, countCharacters(text.slice(start, end))];
}

function storeGroups(machine: Machine, array: AwkArray, text: string, spans: readonly (Span | undefined)[]): void {
  const separator = machine.variables.textOf("SUBSEP");
  for (const [group, span] of spans.entries()) {
    if (!span) continue;
    const [start, length] = measure(text, span);
    array.at(group).set(new InputText(text.slice(...span)));
    array.at(`${group}${separator}start`).set(start);
    array.at(`${group}${separator}length`).set(length);
  }
}

export const matchingFunctions = {
  sub: substitution(1),
  gsub: substitution(0),
  gensub(site, machine) {
    const [regex, replacement, how] = [site.regex(), site.text(), site.text()];
    const substitutionFor = substitutions(machine, gensubTemplate);
    const subject = site.next ? site.text() : () => machine.record.text;
    const which = (text: string): number => {
      if (/^g/i.test(text)) return 0;
      if (toNumber(text) >= 1) return Math.trunc(toNumber(text));
      machine.warn(`gensub: third argument \`${text}' treated as 1`);
      return 1;
    };
    return () => {
      const change = substitutionFor(regex(), replacement(), which(how()));
      return machine.checked(substitute(subject(), change, machine.budget).text);
    };
  },
  match(site, machine) {
    const [subject, pattern, groups] = [site.text(), site.regex(), site.next && site.array()];
    const [RSTART, RLENGTH] = [machine.variables.named("RSTART"), machine.variables.named("RLENGTH")];
    return () => {
      const [text, regex, array] = [subject(), pattern(), groups?.()];
      const match = regex.exec(text, 0, machine.budget);
      const [start, length] = match ? measure(text, [match.start, match.end]) : [0, -1];
      const spans = array && match ? Array.from({ length: regex.groupCount + 1 }, (_, group) => match.span(group)) : [];
      RSTART.set(start);
      RLENGTH.set(length);
      array?.clear();
      if (array) storeGroups(machine, array, text, spans);
      return start;
    };
  },
} satisfies Record<string, Builtin>;
