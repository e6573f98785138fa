import type { Failure } from "@x/utility";
import { arithmeticOperators, multiplication } from "../operators/arithmetic.ts";
import { attributeFunctions } from "../operators/attributes.ts";
import { collectionFunctions } from "../operators/collections.ts";
import { comparisonFunctions, comparisonOperators } from "../operators/comparison.ts";
import { conversionFunctions } from "../operators/conversion.ts";
import { editFunctions, editOperators, updateWith } from "../operators/edits.ts";
import { entryFunctions } from "../operators/entries.ts";
import { environmentFunctions } from "../operators/environment.ts";
import { flowFunctions } from "../operators/flow.ts";
import { regexFunctions } from "../operators/regexes.ts";
import { stringFunctions } from "../operators/strings.ts";
import { timeFunctions } from "../operators/times.ts";
import type { Library } from "./scope.ts";

type Factory = Library[string];

/** `sort_keys`, `sortKeys` and `sortkeys` are one name. */
function normalizeName(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

const functions = new Map<string, Factory[]>();
for (const [signature, factory] of Object.entries({
  ...attributeFunctions,
  ...collectionFunctions,
  ...comparisonFunctions,
  ...conversionFunctions,
  ...editFunctions,
  ...entryFunctions,
  ...environmentFunctions,
  ...flowFunctions,
  ...regexFunctions,
  ...stringFunctions,
  ...timeFunctions,
})) {
  const [names, arity] = signature.split("/") as [string, string];
  for (const name of names.split(" ").map(normalizeName)) {
    functions.set(name, Object.assign(functions.get(name) ?? [], { [arity]: factory }));
  }
}

/** What to write for the words of jq that are tried most often. */
const advice = new Map(
  Object.entries({
    if: "use (select(TEST) | THEN) // ELSE, or with(select(TEST); EDIT)",
    reduce: "use .[] as $item ireduce (START; STEP)",
    add: "use .[] as $item ireduce (0; . + $item)",
    empty: "use select(false)",
    startswith: 'use test("^TEXT")',
    endswith: 'use test("TEXT$")',
    gsub: "use sub, which replaces every match",
    keys_unsorted: "use keys, which does not sort",
    last: "use .[-1]",
    env: "use env(NAME) or strenv(NAME)",
    system: "run the command in the shell, and read its output with strenv(NAME)",
  }),
);

/** With no arity, it only checks that the name is known. */
export function findFunction(name: string, arity: number | undefined, failure: (cause: string) => Failure): Factory {
  const forms = functions.get(normalizeName(name));
  if (!forms) throw failure(`yq has no ${name}; ${advice.get(name) ?? "for jq's language, pipe yq -o json into jq"}`);
  const factory = forms[arity ?? forms.length - 1];
  if (!factory) throw failure(`${name} takes ${Object.keys(forms).join(" or ")} argument(s), separated by ;`);
  return factory;
}

const operators = new Map(Object.entries({ ...arithmeticOperators, ...comparisonOperators, ...editOperators }));

export const tightOperators = /^(?:[-+/%]$|\/\/|\*)/;

export function findOperator(spelling: string): Factory | undefined {
  if (!spelling.startsWith("*")) return operators.get(spelling);
  const multiply = multiplication(spelling);
  return spelling.startsWith("*=") ? updateWith(multiply, { replacesCustomTag: spelling.includes("c") }) : multiply;
}
