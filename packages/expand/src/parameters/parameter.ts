import { andThen, byteLength, countCharacters, type Eventually } from "@x/kernel";
import { type Parameter, parseReference } from "@x/parser";
import { type ArrayValue, type ExpandContext, ExpansionError, type Scalar } from "../context.ts";
import { chain, type Expansion, withResult } from "../expansion.ts";
import { chargeFor, join } from "../text/characters.ts";
import type { Setting } from "../words/pieces.ts";
import { List, type Result } from "../words/results.ts";
import { separatorOf } from "../words/splitting.ts";
import { compileDefault } from "./defaults.ts";
import { compileCaseChange, compileRemoval } from "./edits.ts";
import {
  compileKey,
  compileLookup,
  describeReference,
  elementOf,
  elementReferent,
  isVariableName,
  literalMark,
  lookUpVariable,
  type Reference,
  type Value,
} from "./lookup.ts";
import { compileReplacement } from "./replacement.ts";
import { compileSlice } from "./slices.ts";
import { compileTransform } from "./transforms.ts";

/** Compiles `$name` or `${…}`. `label` is what messages call it, which differs after an indirection. */
export function compileParameter(node: Parameter, setting: Setting, label = labelOf(node)): Expansion<Result> {
  if (node.indirect) return compileIndirection(node, setting);
  const { operation } = node;
  if (!operation) return compilePlain(node, label);
  switch (operation.kind) {
    case "Length":
      return compileLength(node, label);
    case "Keys":
      return compileKeys(node, setting);
    case "Names":
      return (context) => {
        const names = context.names().filter((name) => name.startsWith(node.name));
        const list = new List(names, operation.form);
        return operation.form === "*" ? list.toText(context) : list;
      };
    case "Default":
      return compileDefault(node, operation, setting, label);
    case "Remove":
      return chain(compileChecked(node, label), compileRemoval(operation));
    case "Replace":
      return chain(compileChecked(node, label), compileReplacement(operation));
    case "ChangeCase":
      return chain(compileChecked(node, label), compileCaseChange(operation));
    case "Slice":
      return compileSlice(node, compileChecked(node, label), operation);
    case "Transform":
      return compileTransform(node, compileChecked(node, label), operation.operator);
  }
}

function labelOf(node: Parameter): string {
  return node.braced || isVariableName(node.name) ? describeReference(node) : `$${node.name}`;
}

function checkSet(value: Value, label: string, context: ExpandContext): Value {
  if (value === undefined && context.options.nounset) throw new ExpansionError(`${label}: unbound variable`, "shell");
  return value;
}

/** A lookup that obeys `set -u`. */
function compileChecked(reference: Reference, label: string): Expansion<Value> {
  return chain(compileLookup(reference), (value, context) => value ?? checkSet(value, label, context));
}

function compilePlain(node: Parameter, label: string): Expansion<Result> {
  // `set -u` overlooks a nameref to an element.
  const finish = (value: Value, context: ExpandContext): Result =>
    value ??
    (context.options.nounset && elementReferent(node.name, context) ? "" : checkSet(value, label, context)) ??
    "";
  const { name } = node;
  if (node.subscript !== undefined || !isVariableName(name)) return chain(compileLookup(node), finish);
  // The commonest expansion of all gets a closure of its own, which halves its calls.
  return (context) => andThen(lookUpVariable(name, context), finish, context);
}

function compileLength(node: Parameter, label: string): Expansion<Scalar> {
  const { name, subscript } = node;
  if (subscript === undefined) {
    return chain(compileChecked(node, label), (value, context) =>
      value instanceof List ? value.values.length : lengthOf(value, context),
    );
  }
  // Under `set -u` it is the array that must be set, and the shell survives if it is not.
  const find = (context: ExpandContext) => {
    if (context.options.nounset && !context.isSet(name)) throw new ExpansionError(`${name}: unbound variable`);
    return context.get(name);
  };
  if (typeof subscript === "string") {
    return chain(find, (variable) => (typeof variable === "object" ? variable.size : Number(variable !== undefined)));
  }
  const key = compileKey(subscript);
  const measure = withResult(
    (context) => key(context, name),
    (found, variable: Scalar | ArrayValue, context) => {
      if (found === undefined) throw new ExpansionError(`${subscript.text}]: bad array subscript`);
      return lengthOf(elementOf(variable, found), context);
    },
  );
  return chain(find, (variable, context) => (variable === undefined ? 0 : measure(variable, context)));
}

function lengthOf(value: Scalar | undefined, context: ExpandContext): number {
  const text = `${value ?? ""}`;
  chargeFor(text, context);
  return context.bytewise ? byteLength(text) : countCharacters(text);
}

/** Without quotes, `${!array[*]}` is joined by spaces even when `IFS` is empty. */
function compileKeys({ name, subscript }: Parameter, { quoting }: Setting): Expansion<Result> {
  if (subscript !== "*") return (context) => new List(keysOf(name, context), "@");
  const fallback = quoting === "quoted" ? "" : " ";
  return (context) => join(keysOf(name, context), separatorOf(context) || fallback, context);
}

function keysOf(name: string, context: ExpandContext): string[] {
  const variable = context.get(name);
  if (typeof variable === "object") return variable.keys().map(String);
  return variable === undefined ? [] : ["0"];
}

/** `${!name…}` is the same expansion of the parameter that `name` holds. */
function compileIndirection(node: Parameter, setting: Setting): Expansion<Result> {
  const label = `!${describeReference(node)}`;
  let latest: { target: string | undefined; expand: Expansion<Result> } | undefined;
  const follow = (value: Value, context: ExpandContext): Eventually<Result> => {
    const isUnset = value === undefined || (value instanceof List && value.values.length === 0);
    if (isUnset && isVariableName(node.name) && (context.attributes(node.name) ?? "n").includes("n")) {
      throw new ExpansionError(`${describeReference(node)}: invalid indirect expansion`);
    }
    const target = isUnset ? undefined : value instanceof List ? value.toText(context) : `${value}`;
    if (!latest || latest.target !== target) {
      const { name, subscript } = parseTarget(target);
      latest = { target, expand: compileParameter({ ...node, indirect: false, name, subscript }, setting, label) };
    }
    return latest.expand(context);
  };
  const indirect = chain(compileLookup(node), follow);
  if (node.subscript !== undefined || !isVariableName(node.name)) return indirect;
  // On a nameref the meaning is reversed: it gives the name that is referred to.
  return (context) => {
    const referent = context.referent(node.name);
    if (referent === undefined) return indirect(context);
    return compileParameter({ ...node, indirect: false, name: literalMark + referent }, setting, label)(context);
  };
}

function parseTarget(target: string | undefined): Reference {
  if (target === undefined) return { name: "" };
  const reference = /^(\d+|[-@*#?$!])$/.test(target) ? { name: target } : parseReference(target);
  if (!reference) throw new ExpansionError(`${target}: invalid variable name`);
  return reference;
}
