import { type Eventually, normalizeText } from "@x/kernel";
import type { ParameterOperation } from "@x/parser";
import { type Glob, splitBytes } from "@x/pattern";
import type { ExpandContext } from "../context.ts";
import { chain, type Expansion, withResult } from "../expansion.ts";
import { chargeFor, concatenate, isAscii, widthAt } from "../text/characters.ts";
import { compileGlobSource, dialectOf, globCache } from "../words/patterns.ts";
import { compilePieces, settings } from "../words/pieces.ts";
import { List, type Result } from "../words/results.ts";
import { joinPieces } from "../words/strings.ts";
import type { Value } from "./lookup.ts";

type Operation<Kind> = Extract<ParameterOperation, { kind: Kind }>;
type Edit = (value: Value, context: ExpandContext) => Eventually<Result>;
type Change<T> = (text: string, operand: T, context: ExpandContext) => string;

/** Changes a scalar, or each value of a list. */
export function changeEach<T>(value: Value, change: Change<T>, operand: T, context: ExpandContext): Result {
  if (value === undefined) return "";
  if (typeof value !== "object") return changeOne(`${value}`, change, operand, context);
  let size = 0;
  const values = value.values.map((text) => {
    const changed = changeOne(text, change, operand, context);
    size += changed.length;
    context.budget.require("maxMemoryBytes", size);
    context.budget.charge(1);
    return changed;
  });
  return new List(values, value.form);
}

function changeOne<T>(text: string, change: Change<T>, operand: T, context: ExpandContext): string {
  chargeFor(text, context);
  if (!context.bytewise) return change(text, operand, context);
  return normalizeText(change(splitBytes(text), operand, context));
}

/** The operand is not expanded when the parameter is unset. */
function compileEdit<T>(operand: Expansion<T>, change: Change<T>): Edit {
  const edit = withResult(operand, (value: Value, found, context) => changeEach(value, change, found, context));
  return (value, context) => (value === undefined ? "" : edit(value, context));
}

/** Makes the function that reads one operation's pattern. An empty pattern gives `undefined`. */
function patternReader(obeysNocasematch: boolean): (source: string, context: ExpandContext) => Glob | undefined {
  const cached = globCache();
  return (source, context) =>
    source === "" ? undefined : cached(source, dialectOf(context, obeysNocasematch && context.options.nocasematch));
}

function compilePattern({ pattern }: Operation<"Remove" | "ChangeCase">): Expansion<Glob | undefined> {
  return chain(compileGlobSource(pattern), patternReader(false));
}

/** `${name#pattern}` and `${name%pattern}` */
export function compileRemoval(operation: Operation<"Remove">): Edit {
  const longest = operation.operator.length === 2;
  const fromStart = operation.operator[0] === "#";
  return compileEdit(compilePattern(operation), (text, glob, { budget }) => {
    if (!glob) return text;
    const at = fromStart ? glob.matchPrefix(text, longest, budget) : glob.matchSuffix(text, longest, budget);
    if (at < 0) return text;
    return fromStart ? text.slice(at) : text.slice(0, at);
  });
}

interface Substitution {
  readonly operator: Operation<"Replace">["operator"];
  readonly glob: Glob | undefined;
  /** The replacement's text before, between and after the places where the match goes. */
  readonly around: readonly string[];
}

/** `${name/pattern/replacement}` */
export function compileReplacement(operation: Operation<"Replace">): Edit {
  const pieces = compilePieces(operation.replacement?.parts ?? [], settings.word);
  const plain = chain(joinPieces(pieces), (text) => [text]);
  const template = chain(joinPieces(pieces, protectAmpersands), splitAtAmpersands);
  const replacement: Expansion<string[]> = (context) =>
    (context.options.patsub_replacement ? template : plain)(context);
  const readPattern = patternReader(true);
  const substitution = withResult(replacement, (source: string, around, context): Substitution => {
    // Bash looks for an anchor after it has expanded the pattern.
    const anchor = source[0] === "#" ? "/#" : source[0] === "%" ? "/%" : undefined;
    if (anchor && operation.operator === "/")
      return { operator: anchor, glob: readPattern(source.slice(1), context), around };
    return { operator: operation.operator, glob: readPattern(source, context), around };
  });
  return compileEdit(chain(compileGlobSource(operation.pattern), substitution), (text, found, context) =>
    replacers[found.operator](text, found, context),
  );
}

function protectAmpersands(text: string): string {
  return text.replace(/[\\&]/g, "\\$&");
}

function splitAtAmpersands(template: string): string[] {
  if (!template.includes("&") && !template.includes("\\")) return [template];
  const around = [""];
  for (const [token, escaped] of template.matchAll(/\\([\\&])|[^\\&]+|./gs)) {
    if (token === "&") around.push("");
    else around[around.length - 1] += escaped ?? token;
  }
  return around;
}

/** Appends the replacement for one match. */
function appendReplacement(start: string, match: string, around: readonly string[], context: ExpandContext): string {
  let text = concatenate(start, around[0]!, context);
  for (let index = 1; index < around.length; index++) text = concatenate(text, match + around[index], context);
  return text;
}

function replaceMatches(text: string, { glob, around }: Substitution, context: ExpandContext, all: boolean): string {
  let result = "";
  let from = 0;
  do {
    const match = glob?.search(text, from, context.budget);
    if (!match || (match.start === text.length && text !== "")) break;
    const { start, end } = match;
    result = appendReplacement(result + text.slice(from, start), text.slice(start, end), around, context);
    from = end > start || end === text.length ? end : end + widthAt(text, end);
    if (from > end) result += text.slice(end, from);
    context.budget.charge(1);
  } while (all && from < text.length);
  return concatenate(result, text.slice(from), context);
}

const replacers: Record<Operation<"Replace">["operator"], Change<Substitution>> = {
  "/": (text, substitution, context) => replaceMatches(text, substitution, context, false),
  "//": (text, substitution, context) => replaceMatches(text, substitution, context, true),
  "/#": (text, { glob, around }, context) => {
    const end = glob ? glob.matchPrefix(text, true, context.budget) : 0;
    if (end < 0) return text;
    return concatenate(appendReplacement("", text.slice(0, end), around, context), text.slice(end), context);
  },
  "/%": (text, { glob, around }, context) => {
    const start = glob ? glob.matchSuffix(text, true, context.budget) : text.length;
    return start < 0 ? text : appendReplacement(text.slice(0, start), text.slice(start), around, context);
  },
};

/** `${name^pattern}`, `${name,pattern}` and `${name~pattern}` */
export function compileCaseChange(operation: Operation<"ChangeCase">): Edit {
  const { operator } = operation;
  return compileEdit(compilePattern(operation), (text, glob, context) => changeCase(text, operator, glob, context));
}

export function changeCase(
  text: string,
  operator: Operation<"ChangeCase">["operator"],
  glob: Glob | undefined,
  { budget }: ExpandContext,
): string {
  if (!glob && operator === "^^" && isAscii(text)) return text.toUpperCase();
  if (!glob && operator === ",," && isAscii(text)) return text.toLowerCase();
  const everywhere = operator.length === 2;
  if (everywhere) budget.charge(text.length);
  return text.replace(everywhere ? /./gsu : /./su, (character) => {
    if (glob && !glob.matches(character, budget)) return character;
    const upper = character.toUpperCase();
    const changed =
      operator[0] === "^" || (operator[0] === "~" && upper !== character) ? upper : character.toLowerCase();
    // The C library maps one character to one, so `ß` does not become `SS`.
    return changed.length === character.length ? changed : character;
  });
}
