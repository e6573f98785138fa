import { ExpansionError } from "@x/expand";
import { joinText } from "@x/expand/internal";
import { andThen, type Eventually } from "@x/kernel";
import { isName, ParseError, parseArrayLiteral, parseReference } from "@x/parser";
import { Jump, type Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { AssociativeArray, IndexedArray } from "../../variables/arrays.ts";
import {
  type ArrayItem,
  assignArray,
  compileArrayLiteral,
  isAssociative,
  resolveReference,
} from "../../variables/assign.ts";
import { Flag, isArray, type Value } from "../../variables/variable.ts";
import type { Target } from "../../variables/variables.ts";

/** What a declaring builtin was asked to do to each of its operands. */
export interface Request {
  /** The builtin's name, for messages. */
  readonly builtin: string;
  /** The flags to add, and to remove. */
  readonly on: number;
  readonly off: number;
  readonly indexed: boolean;
  readonly associative: boolean;
  /** `+a` or `+A` */
  readonly notArray: boolean;
  /** `visible` is whichever binding the name has now. */
  readonly scope: "local" | "global" | "visible";
  /** `-I` */
  readonly inherit: boolean;
}

/** `name`, `name=value` or `name+=value`; the name may have a subscript. */
export interface Operand {
  readonly name: string;
  /** The name together with its subscript, if it has one. */
  readonly element: string | undefined;
  readonly append: boolean;
  readonly value: string | undefined;
}

export function parseOperand(text: string): Operand | undefined {
  for (let end = text.indexOf("="); ; end = text.indexOf("=", end + 1)) {
    const append = end > 0 && text[end - 1] === "+";
    const left = end < 0 ? text : text.slice(0, append ? end - 1 : end);
    const value = end < 0 ? undefined : text.slice(end + 1);
    if (isName(left)) return { name: left, element: undefined, append, value };
    const reference = parseReference(left);
    if (reference) return { name: reference.name, element: left, append, value };
    if (end < 0 || end > maxSubscriptLength || !left.includes("[")) return undefined;
  }
}

/** Bounds the search for the `=` that ends a subscript which itself contains `=`. */
const maxSubscriptLength = 4096;

/** Declares one variable. `items` is the expanded `(…)`, if the operand was written with one. */
export function declareVariable(
  shell: ShellState,
  request: Request,
  operand: Operand,
  items?: readonly ArrayItem[],
): Outcome {
  const { variables } = shell;
  const badReference = request.on & Flag.nameref ? checkReference(shell, request, operand, items) : undefined;
  if (badReference) return shell.fail(`${request.builtin}: ${badReference}`);
  // The value would be evaluated to a number, which is no name; bash fails without a word.
  if (request.on & Flag.nameref && request.on & Flag.integer && operand.value !== undefined) return 1;
  if (items && operand.element)
    return shell.leave(`${operand.element}: cannot assign list to array member`, Jump.abandon);
  const target = findTarget(shell, request, operand);
  const refusal = refuse(shell, request, operand, target);
  if (refusal) return items ? shell.leave(refusal, Jump.abandon) : shell.fail(`${request.builtin}: ${refusal}`);

  const { name, depth } = target;
  const wantsArray = request.indexed || request.associative || operand.element !== undefined;
  if (wantsArray && target.key === undefined) makeArray(shell, target, request.associative);
  if (request.indexed && request.associative) {
    const refuseKind = () => shell.fail(`${request.builtin}: ${name}: cannot convert associative to indexed array`);
    return andThen(items && assignArray(shell, name, items, operand.append, depth), refuseKind);
  }
  const exportsAll = shell.options.allexport && !target.variable && !wantsArray && !items;
  const early = (request.on & ~Flag.readonly) | (exportsAll ? Flag.exported : 0);
  if (early || request.off || !target.variable) variables.changeFlags(name, depth, early, request.off);
  const assigning = assignValue(shell, request, operand, target, items);
  if (!(request.on & (Flag.readonly | Flag.exported))) return andThen(assigning, succeed);
  return andThen(assigning, () => {
    variables.changeFlags(name, depth, request.on & Flag.readonly);
    keepTemporary(shell, name, depth);
    return 0;
  });
}

function succeed(): number {
  return 0;
}

function checkReference(shell: ShellState, request: Request, operand: Operand, items: unknown): string | undefined {
  const { name, element, value, append } = operand;
  if (element !== undefined || items) return `${element ?? name}: reference variable cannot be an array`;
  if (value === undefined || append) return undefined;
  if (value === "") return "`': not a valid identifier";
  const referent = parseReference(value);
  if (!referent) return `\`${value}': invalid variable name for name reference`;
  if (referent.name !== name) return undefined;
  if (shell.variables.bindings.functionDepth === 0) return `${name}: nameref variable self references not allowed`;
  shell.warn(`${request.builtin}: warning: ${name}: circular name reference`);
  shell.warn(`warning: ${name}: circular name reference`);
  return undefined;
}

/** The binding to change, which is the nameref itself only when the request is about that attribute. */
function findTarget(shell: ShellState, request: Request, { name }: Operand): Target {
  const { variables } = shell;
  const depth =
    request.scope === "local" ? makeLocal(shell, request, name) : request.scope === "global" ? 0 : undefined;
  if (!((request.on | request.off) & Flag.nameref)) return variables.resolve(name, depth);
  const variable = variables.bindings.find(name, depth);
  return { name, variable, depth: depth ?? variable?.depth ?? 0 };
}

function makeLocal(shell: ShellState, { builtin, inherit }: Request, name: string): number {
  try {
    return shell.variables.makeLocal(name, inherit || undefined);
  } catch (error) {
    throw error instanceof ExpansionError ? new ExpansionError(`${builtin}: ${error.message}`) : error;
  }
}

/** Why the variable cannot be changed in this way, if it cannot. */
function refuse(shell: ShellState, request: Request, operand: Operand, { name, variable }: Target): string | undefined {
  if (!variable) return undefined;
  const changes = operand.value !== undefined || request.off & Flag.readonly || request.on & Flag.nameref;
  if (variable.flags & Flag.readonly && changes) return `${name}: readonly variable`;
  const value = variable.computed && request.indexed ? shell.variables.valueOf(variable) : variable.value;
  if (isArray(value)) {
    if (request.on & Flag.nameref) return `${name}: reference variable cannot be an array`;
    if (request.notArray) return `${name}: cannot destroy array variables in this way`;
    if (request.indexed && value.associative) return `${name}: cannot convert associative to indexed array`;
    if (request.associative && !value.associative) return `${name}: cannot convert indexed to associative array`;
    return undefined;
  }
  const keepsValue = request.on & Flag.nameref && operand.value === undefined && value !== undefined;
  return keepsValue && !parseReference(`${value}`)
    ? `\`${value}': invalid variable name for name reference`
    : undefined;
}

/** A scalar's value becomes element 0. */
function makeArray(shell: ShellState, { name, depth, variable }: Target, associative: boolean): void {
  const value = variable?.value;
  if (isArray(value) || variable?.computed) return;
  const array = associative ? new AssociativeArray() : new IndexedArray();
  if (value !== undefined) array.set(0, `${value}`);
  shell.variables.replace(name, depth, array, value === undefined ? Flag.unassigned : 0, Flag.nameref);
}

function assignValue(
  shell: ShellState,
  request: Request,
  operand: Operand,
  target: Target,
  items: readonly ArrayItem[] | undefined,
): Eventually<void> {
  const { variables } = shell;
  const { element, append, value } = operand;
  const { name, depth } = target;
  if (items) return assignArray(shell, name, items, append, depth);
  if (value === undefined) return;
  if (request.on & Flag.nameref) {
    return variables.replace(name, depth, append ? joinText(`${target.variable?.value ?? ""}`, value) : value);
  }
  if (
    value[0] === "(" &&
    value.endsWith(")") &&
    takesList(request, operand, variables.bindings.find(name, depth)?.value)
  ) {
    const expanding = compileListText(value, shell)(shell, isAssociative(shell, name));
    return andThen(expanding, (list) => assignArray(shell, name, list, append, depth));
  }
  if (element !== undefined) {
    return andThen(resolveReference(shell, element), (reference) => {
      if (reference?.key === undefined) throw new ExpansionError(`${element}: bad array subscript`);
      variables.setElement(name, reference.key, value, append, depth);
    });
  }
  try {
    if (target.key === undefined) variables.set(name, value, append, depth);
    else variables.setElement(name, target.key, value, append, depth);
  } catch (error) {
    const inArithmetic = error instanceof ExpansionError && error.aborts === "input";
    throw inArithmetic ? new ExpansionError(`${request.builtin}: ${error.message}`, error.aborts) : error;
  }
}

/** Whether a quoted `(…)` is read as a list, which it is for arrays. */
function takesList(request: Request, { element }: Operand, current: Value | undefined): boolean {
  return request.indexed || request.associative || (element === undefined && isArray(current));
}

function compileListText(text: string, { budget }: ShellState): ReturnType<typeof compileArrayLiteral> {
  budget.require("maxArgumentSize", text.length);
  try {
    return compileArrayLiteral(parseArrayLiteral(text));
  } catch (error) {
    throw error instanceof ParseError ? new ExpansionError(`array assign: ${error.message}`) : error;
  }
}

/** `name=value export name` outlasts its command, and so does the same with `readonly`. */
export function keepTemporary({ variables }: ShellState, name: string, depth: number): void {
  const variable = variables.bindings.find(name, depth);
  if (!variable || !variables.bindings.isTemporary(variable)) return;
  const { value, flags, outer } = variable;
  if (outer && outer.flags & Flag.readonly) return;
  variables.replace(name, outer?.depth ?? 0, isArray(value) ? value.clone() : value, flags);
}
