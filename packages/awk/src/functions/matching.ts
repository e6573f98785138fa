import type { Match, Regex, Span } from "@x/pattern";
import type { AwkArray, Place } from "../runtime/cells.ts";
import type { Machine } from "../runtime/machine.ts";
import { nextCharacter } from "../runtime/splitting.ts";
import { charactersOf, InputText, toNumber } from "../runtime/values.ts";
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

/** Takes the next argument as a replacement, which is parsed again only when it changes. */
function takeTemplate(site: CallSite, parse: (replacement: string) => Template): () => Template {
  const replacement = site.text();
  let last = { text: "", template: parse("") };
  return () => {
    const text = replacement();
    if (text !== last.text) last = { text, template: parse(site.compiler.machine.scanned(text)) };
    return last.template;
  };
}

/** Replaces the match numbered `which`, or all if that is 0. An empty match straight after another does not count. */
function replace(
  machine: Machine,
  regex: Regex,
  template: Template,
  text: string,
  which: number,
): { text: string; count: number } {
  const { budget } = machine;
  let result = "";
  let copied = 0;
  let count = 0;
  let lastEnd = -1;
  for (let from = 0; from <= text.length && (which === 0 || count < which); ) {
    const match = regex.exec(text, from, budget);
    if (!match) break;
    from = match.end > match.start ? match.end : nextCharacter(text, match.end);
    if (match.end === lastEnd) continue;
    lastEnd = match.end;
    if (++count < which) continue;
    result += text.slice(copied, match.start);
    for (const piece of template) {
      result += typeof piece === "string" ? piece : piece <= regex.groupCount ? (match.group(piece) ?? "") : "";
      budget.require("maxStringSize", result.length);
    }
    budget.charge(template.length);
    copied = match.end;
  }
  return { text: machine.checked(result + text.slice(copied)), count };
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
    const [regex, template, target] = [site.regex(), takeTemplate(site, subTemplate), compileTarget(site)];
    return () => {
      const [pattern, replacement, place] = [regex(), template(), target()];
      const { text, count } = replace(machine, pattern, replacement, machine.text(place.get()), which);
      if (count > 0) place.set(text);
      return count;
    };
  };
}

/** Where a span starts, from 1, and its length, both in characters. */
function measure(text: string, [start, end]: Span): [start: number, length: number] {
  return [charactersOf(text.slice(0, start)).length + 1, charactersOf(text.slice(start, end)).length];
}

function storeGroups(machine: Machine, array: AwkArray, text: string, regex: Regex, match: Match): void {
  const separator = machine.variables.textOf("SUBSEP");
  for (let group = 0; group <= regex.groupCount; group++) {
    const span = match.span(group);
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
    const [regex, template, how] = [site.regex(), takeTemplate(site, gensubTemplate), site.text()];
    const subject = site.next ? site.text() : () => machine.record.text;
    const which = (text: string): number => {
      if (/^g/i.test(text)) return 0;
      if (toNumber(text) >= 1) return Math.trunc(toNumber(text));
      machine.warn(`gensub: third argument \`${text}' treated as 1`);
      return 1;
    };
    return () => {
      const [pattern, replacement, chosen] = [regex(), template(), which(how())];
      return replace(machine, pattern, replacement, subject(), chosen).text;
    };
  },
  match(site, machine) {
    const [subject, pattern, groups] = [site.text(), site.regex(), site.next && site.array()];
    const [RSTART, RLENGTH] = [machine.variables.named("RSTART"), machine.variables.named("RLENGTH")];
    return () => {
      const [text, regex, array] = [subject(), pattern(), groups?.()];
      const match = regex.exec(text, 0, machine.budget);
      const [start, length] = match ? measure(text, [match.start, match.end]) : [0, -1];
      RSTART.set(start);
      RLENGTH.set(length);
      array?.clear();
      if (array && match) storeGroups(machine, array, text, regex, match);
      return start;
    };
  },
} satisfies Record<string, Builtin>;
