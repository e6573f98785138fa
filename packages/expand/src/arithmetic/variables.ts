import type { Eventually } from "@x/kernel";
import { type ExpandContext, ExpansionError, type Integer, type Key } from "../context.ts";
import { elementOf, elementReferent, isAssociative, resolveIndex } from "../parameters/lookup.ts";
import { compileWordText } from "../words/strings.ts";
import { evaluateSource, strictly } from "./arithmetic.ts";
import { type Evaluator, type Frame, follow } from "./evaluator.ts";
import { plainInteger, toScalar } from "./integers.ts";
import { fillHoles } from "./source.ts";

/** An element's key; `undefined` for the variable itself; `null` after a bad subscript, which bash only reports. */
export type Place = Key | undefined | null;

export function compileKey(name: string, subscript: string): Evaluator<Place> {
  const text: Evaluator<string> = /[$`\\'"]/.test(subscript) ? compileWordText(subscript) : () => subscript;
  const reject = (context: ExpandContext, shown: string): null => {
    context.warn(`${shown}: bad array subscript`);
    return null;
  };
  const key = follow(text, (source, context, frame) => fillHoles(source, frame.holes) || reject(context, `${name}[]`));
  const evaluate = follow(text, evaluateSource);
  const index = follow(
    (context, frame) => strictly(evaluate, context, frame),
    (value, context): Place => resolveIndex(value, name, context) ?? reject(context, name),
  );
  if (subscript === "") return (context) => reject(context, `${name}[]`);
  if (subscript === "@" || subscript === "*") {
    return (context) => (isAssociative(name, context) ? subscript : reject(context, `${name}[${subscript}]`));
  }
  return (context, frame) => (isAssociative(name, context) ? key(context, frame) : index(context, frame));
}

/** A variable's text is itself an expression. */
export function readVariable(name: string, place: Place, context: ExpandContext, frame: Frame): Eventually<Integer> {
  const variable = context.get(name);
  if (typeof variable === "number" && place === undefined) return variable;
  if (variable === undefined) return readUnset(name, context, frame);
  const value = place === null ? undefined : elementOf(variable, place);
  if (typeof value !== "string") return value ?? 0;
  return plainInteger(value) ?? evaluateSource(value, context, frame);
}

function readUnset(name: string, context: ExpandContext, frame: Frame): Eventually<Integer> {
  const element = elementReferent(name, context);
  if (element !== undefined) return evaluateSource(element, context, frame);
  if (context.options.nounset) throw new ExpansionError(`${name}: unbound variable`, "shell");
  return 0;
}

export function writeVariable(name: string, place: Place, value: Integer, context: ExpandContext): Integer {
  if (place === undefined) context.set(name, toScalar(value));
  else if (place !== null) context.setElement(name, place, toScalar(value));
  return value;
}
