import { andThen, type Eventually, patiently } from "@x/kernel";
import { decodeAnsiQuotes, type Parameter } from "@x/parser";
import { type ArrayValue, type ExpandContext, ExpansionError } from "../context.ts";
import { chain, type Expansion, expandAll } from "../expansion.ts";
import { join } from "../text/characters.ts";
import { describeValue, quoteKey, quoteWithin } from "../text/quoting.ts";
import { List, type Result } from "../words/results.ts";
import { changeCase, changeEach } from "./edits.ts";
import { describeReference, isVariableName, type Value } from "./lookup.ts";

/** `${name@operator}` */
export function compileTransform(node: Parameter, lookup: Expansion<Value>, operator: string): Expansion<Result> {
  return chain(lookup, (value, context): Eventually<Result> => {
    const each = (change: (text: string) => string) =>
      changeEach(value, (text) => fit(change(text), context), 0, context);
    const quoted = (text: string) => quoteWithin(text, "reuse", context.budget);
    switch (operator) {
      case "Q":
        return each(quoted);
      case "E":
        return each((text) => decodeEscapes(text, context));
      case "U":
        return each((text) => changeCase(text, "^^", undefined, context));
      case "u":
        return each((text) => changeCase(text, "^", undefined, context));
      case "L":
        return each((text) => changeCase(text, ",,", undefined, context));
      case "P":
        if (value instanceof List) return expandPrompts(value, context);
        return value === undefined ? "" : context.expandPrompt(`${value}`);
      case "a": {
        const letters = attributesOf(node.name, context);
        return value instanceof List && (value.values.length > 0 || letters === "") ? each(() => letters) : letters;
      }
      case "A":
        return patiently(context.budget, () => asDeclaration(node, value, context));
      case "K":
      case "k": {
        const array = wholeArray(node, context);
        if (!array || !(value instanceof List)) return each(quoted);
        return patiently(context.budget, () => asPairs(array, value.form, operator, context));
      }
      default:
        if (value === undefined || (value instanceof List && value.values.length === 0)) return value ?? "";
        throw new ExpansionError(`\${${describeReference(node)}@${operator}}: bad substitution`, "shell");
    }
  });
}

function fit(text: string, context: ExpandContext): string {
  context.budget.require("maxStringSize", text.length);
  return text;
}

function decodeEscapes(text: string, { budget }: ExpandContext): string {
  if (text.includes("\\")) budget.require("maxArgumentSize", text.length);
  return decodeAnsiQuotes(text);
}

function attributesOf(name: string, context: ExpandContext): string {
  return isVariableName(name) ? (context.attributes(name) ?? "") : "";
}

function wholeArray({ name, subscript }: Parameter, context: ExpandContext): ArrayValue | undefined {
  const variable = typeof subscript === "string" ? context.get(name) : undefined;
  return typeof variable === "object" ? variable : undefined;
}

function expandPrompts({ values, form }: List, context: ExpandContext) {
  const prompts = values.map((text) => () => context.expandPrompt(text));
  return andThen(expandAll<string>(prompts, context), (texts): Result => new List(texts, form));
}

/** The command that would set the parameter again. */
function asDeclaration(node: Parameter, value: Value, context: ExpandContext): Result {
  const quoted = (text: string) => quoteWithin(text, "reuse", context.budget);
  if (!isVariableName(node.name)) {
    if (!(value instanceof List) || value.values.length === 0) return value instanceof List ? value : "";
    return asWords(["set", "--", ...value.values.map(quoted)], value.form, context);
  }
  const name = context.referent(node.name) ?? node.name;
  const letters = attributesOf(name, context);
  const array = wholeArray(node, context);
  if (array && value instanceof List) {
    const assignment = context.isSet(name) ? `${name}=${describeValue(array, context.budget)}` : name;
    return asWords(["declare", `-${letters}`, assignment], value.form, context);
  }
  const text = value instanceof List ? value.values[0] : value;
  const assignment = text === undefined ? "" : `${name}=${quoted(`${text}`)}`;
  return fit(letters === "" ? assignment : `declare -${letters} ${assignment || name}`, context);
}

function asWords(words: readonly string[], form: List["form"], context: ExpandContext): Result {
  const text = join(words, " ", context);
  return form === "@" ? new List(words, form) : text;
}

function asPairs(array: ArrayValue, form: List["form"], operator: "K" | "k", context: ExpandContext): Result {
  const values = array.values();
  if (operator === "k" || values.length === 0) {
    return new List(
      array.keys().flatMap((key, index) => [`${key}`, values[index]!]),
      form,
    );
  }
  const pairs = array
    .keys()
    .map((key, index) => `${quoteKey(key, context.budget)} ${quoteWithin(values[index]!, "declare", context.budget)}`);
  return join(pairs, " ", context) + (array.associative ? " " : "");
}
