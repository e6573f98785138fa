import { compileSubscript, ExpansionError, evaluateStrictly, type Integer, type Key, type Scalar } from "@x/expand";
import { joinText } from "@x/expand/internal";
import { compareText, type Environment, type Eventually, isTask, start, toLowerCase, toUpperCase } from "@x/kernel";
import { isName, parseReference } from "@x/parser";
import type { ShellState } from "../shell/state.ts";
import { IndexedArray, type ShellArray } from "./arrays.ts";
import { Bindings, type Scope } from "./bindings.ts";
import { watchers } from "./special.ts";
import {
  attributeLetters,
  caseFlags,
  Flag,
  invalidName,
  isArray,
  ReadonlyError,
  scalarOf,
  sizeOf,
  type Value,
  type Variable,
} from "./variable.ts";

/** Where a name leads once namerefs are followed. */
export interface Target {
  readonly name: string;
  readonly variable: Variable | undefined;
  /** The depth that an assignment goes to. */
  readonly depth: number;
  /** Set if a nameref names an element, as in `declare -n r='a[1]'`. */
  readonly key?: Key;
  /** Set if a nameref names `a[@]` or `a[*]`. */
  readonly all?: boolean;
}

const maxNamerefs = 8;
/** Memory is paid for in blocks, so that most assignments need not tell the budget. */
const memoryBlock = 65_536;

/**
 * Bash's rules for variables, on top of their bindings. A `depth` argument picks a scope: the binding there is used,
 * or made. Without one the innermost binding is used, or a global one is made. Failures are `ExpansionError`s.
 */
export class Variables {
  readonly bindings: Bindings;
  readonly #shell: ShellState;
  /** Shared with subshells until either side changes what it exports, so that whichever needs it works it out for all. */
  #exported: { environment: Environment | undefined } | undefined;
  #paidFor = 0;

  constructor(shell: ShellState, parent: Variables | Bindings) {
    this.#shell = shell;
    this.bindings = parent instanceof Variables ? new Bindings(parent.bindings) : new Bindings(parent, true);
    if (!(parent instanceof Variables)) return;
    parent.#exported ??= { environment: undefined };
    this.#exported = parent.#exported;
  }

  /** The value, through namerefs. */
  get(name: string): Value | undefined {
    const variable = this.bindings.find(name);
    if (!variable) return undefined;
    if (!(variable.flags & Flag.nameref)) return this.valueOf(variable);
    // A subscript may have to wait for a command, so expansion reads such an element itself, through the referent.
    if (this.referent(name)?.endsWith("]")) return undefined;
    const target = this.resolve(name).variable;
    return target && !(target.flags & Flag.nameref) ? this.valueOf(target) : undefined;
  }

  /** The name or element that a nameref finally leads to, without evaluating a subscript or warning of a circle. */
  referent(name: string): string | undefined {
    let referent: string | undefined;
    for (let hops = 0; hops < maxNamerefs; hops++) {
      const variable = this.bindings.find(referent ?? name);
      if (!variable || !(variable.flags & Flag.nameref) || !variable.value) break;
      referent = `${variable.value}`;
    }
    return referent;
  }

  /** What `$name` gives. */
  text(name: string): string | undefined {
    return scalarOf(this.get(name));
  }

  valueOf(variable: Variable): Value | undefined {
    return variable.computed ? variable.computed.get(this.#shell) : variable.value;
  }

  isSet(variable: Variable): boolean {
    return !(variable.flags & Flag.unassigned) && this.valueOf(variable) !== undefined;
  }

  /** The letters that `declare -p` shows. */
  lettersOf(variable: Variable): string {
    const value = this.valueOf(variable);
    let letters = isArray(value) ? (value.associative ? "A" : "a") : "";
    for (const [letter, flag] of attributeLetters) if (variable.flags & flag) letters += letter;
    return letters;
  }

  /** The innermost binding of every name, sorted. */
  list(): [string, Variable][] {
    const bound = [...this.bindings.entries()].filter((entry): entry is [string, Variable] => entry[1] !== undefined);
    return bound.sort(([a], [b]) => compareText(a, b));
  }

  /** Follows namerefs. It stops at one that is unset, and a circle of them leads nowhere. */
  resolve(name: string, depth?: number): Target {
    let variable = this.bindings.find(name, depth);
    if (depth !== undefined && variable?.depth !== depth) return { name, variable: undefined, depth };
    let current = name;
    for (let hops = 0; variable && variable.flags & Flag.nameref && variable.value; hops++) {
      const referent = `${variable.value}`;
      // A local nameref to its own name means the global of that name.
      const global = referent === current && variable.depth > 0;
      if (global || (hops > 0 && current === name)) this.#shell.warn(`warning: ${name}: circular name reference`);
      if (hops === maxNamerefs || (hops > 0 && current === name && !global))
        return { name, variable, depth: variable.depth };
      if (referent.endsWith("]")) return this.#resolveElement(referent);
      current = referent;
      variable = this.bindings.find(referent, global ? 0 : undefined);
    }
    return { name: current, variable, depth: variable?.depth ?? 0 };
  }

  #resolveElement(referent: string): Target {
    const { name, subscript } = parseReference(referent) ?? { name: referent };
    const variable = this.bindings.find(name);
    const target = { name, variable, depth: variable?.depth ?? 0 };
    if (typeof subscript !== "object") return { ...target, all: subscript !== undefined };
    return { ...target, key: now(compileSubscript(subscript)(this.#shell, name)) };
  }

  /** `name=value`, or `name+=value`. */
  set(name: string, value: Scalar, append = false, depth?: number): void {
    const found = this.bindings.find(name);
    // Most assignments replace a plain scalar. Without this, a counting loop takes 18% longer.
    const plain = found && found.flags <= Flag.exported && !found.computed && typeof found.value !== "object";
    if (plain && !append && depth === undefined && this.bindings.owns(found) && !this.#shell.options.allexport) {
      this.#store(found, value);
      if (found.flags !== 0) this.#changed(name, found.flags);
      return;
    }
    const target = this.resolve(name, depth);
    const { variable } = target;
    if (target.all) throw new ExpansionError(`${target.name}[@]: bad array subscript`);
    if (target.key !== undefined || isArray(variable?.value)) {
      this.#setElement(target, target.key ?? 0, value, append);
      return;
    }
    this.requireWritable(target);
    if (variable && variable.flags & Flag.nameref) requireReferent(variable, `${value}`);
    const converted = this.convert(
      variable?.flags ?? 0,
      value,
      append ? variable && this.valueOf(variable) : undefined,
    );
    if (variable?.computed) variable.computed.set?.(this.#shell, `${converted}`);
    else this.replace(target.name, target.depth, converted, this.#shell.options.allexport ? Flag.exported : 0);
  }

  /** `name[key]=value`. A scalar becomes an array. */
  setElement(name: string, key: Key, value: Scalar, append = false, depth?: number): void {
    this.#setElement(this.#resolveArray(name, depth), key, value, append);
  }

  #setElement(target: Target, key: Key, value: Scalar, append: boolean): void {
    this.requireWritable(target);
    if (target.variable?.computed) {
      target.variable.computed.setElement?.(this.#shell, key, `${value}`);
      return;
    }
    const variable = this.#edit(target.name, target.depth);
    if (!isArray(variable.value)) {
      this.#store(variable, new IndexedArray(variable.value === undefined ? [] : [`${variable.value}`]));
    }
    const array = variable.value as ShellArray;
    const text = `${variable.flags === 0 && !append ? value : this.convert(variable.flags, value, append ? array.get(key) : undefined)}`;
    const before = array.bytes;
    this.#shell.budget.require("maxArrayElements", array.size);
    array.set(key, text);
    variable.flags &= ~(Flag.unassigned | Flag.nameref);
    this.#account(array.bytes - before);
    this.#changed(target.name, variable.flags);
  }

  /** Gives a variable a whole array, which it takes over as it is. */
  setArray(name: string, array: ShellArray, depth?: number): void {
    const target = this.#resolveArray(name, depth);
    this.requireWritable(target);
    this.#shell.budget.require("maxArrayElements", array.size);
    if (target.variable?.computed) return;
    if (target.variable && target.variable.flags & Flag.nameref) {
      this.#shell.warn(`warning: ${target.name}: removing nameref attribute`);
    }
    this.replace(target.name, target.depth, array, 0, Flag.nameref);
  }

  #resolveArray(name: string, depth: number | undefined): Target {
    const target = this.resolve(name, depth);
    if (target.key === undefined && !target.all) return target;
    throw new ExpansionError(invalidName(`${this.bindings.find(name)?.value}`));
  }

  /** Sets a binding's value and flags, with no checks, conversions or namerefs. */
  replace(name: string, depth: number, value: Value | undefined, addFlags = 0, removeFlags = 0): void {
    const variable = this.#edit(name, depth);
    const before = variable.flags;
    variable.flags = (before & ~(removeFlags | Flag.unassigned)) | addFlags;
    variable.computed = undefined;
    this.#store(variable, value);
    this.#changed(name, before | variable.flags);
  }

  /** Changes a binding's flags, and makes it, unset, if it is not there. No namerefs are followed. */
  changeFlags(name: string, depth: number, addFlags: number, removeFlags = 0): void {
    const variable = this.#edit(name, depth);
    variable.flags = (variable.flags & ~removeFlags) | addFlags;
    if ((addFlags | removeFlags) & Flag.exported) this.#exported = undefined;
  }

  /** Makes a name local to the running function, as `local name` does, and returns that function's depth. */
  makeLocal(name: string, inherit = this.#shell.options.localvar_inherit): number {
    const depth = this.bindings.functionDepth;
    const outer = this.bindings.find(name);
    if (outer?.depth === depth) return depth;
    if (outer && outer.flags & Flag.readonly && outer.depth === 0) throw new ReadonlyError(name);
    const prefix = outer && this.bindings.scopeOf(outer);
    // What was assigned before `eval` or `source` serves as the local for as long as that runs.
    if (outer && prefix === "text" && outer.depth > depth) {
      this.changeFlags(name, outer.depth, Flag.local);
      return outer.depth;
    }
    const inherits = outer && (inherit || this.bindings.isTemporary(outer));
    if (inherits) {
      const value = isArray(outer.value) ? outer.value.clone() : outer.value;
      this.replace(name, depth, value, outer.flags & ~(Flag.nameref | Flag.readonly));
    } else this.changeFlags(name, depth, (outer?.flags ?? 0) & Flag.exported);
    // What was assigned before the function's own name becomes the local, and is not left behind it.
    if (prefix === "call" && outer?.depth === depth - 1) this.bindings.remove(name, outer.depth);
    return depth;
  }

  /** `unset name`, or `unset -n name` without `follow`. Tells whether there was such a variable. */
  unset(name: string, follow = true): boolean {
    const found = this.bindings.find(name);
    const target = follow ? this.resolve(name) : { name, variable: found, depth: found?.depth ?? 0 };
    const { variable, depth } = target;
    if (!variable) return false;
    if (variable.flags & Flag.readonly) throw new ExpansionError(`${target.name}: cannot unset: readonly variable`);
    if (variable.computed?.permanent) throw new ExpansionError(`${target.name}: cannot unset`);
    if (target.key !== undefined) this.unsetElement(target.name, target.key);
    else if (this.#staysLocal(variable)) this.replace(target.name, depth, undefined, 0, ~(Flag.watched | Flag.local));
    else {
      this.bindings.remove(target.name, depth);
      this.#changed(target.name, variable.flags);
    }
    return true;
  }

  /** A function that unsets its own local keeps it local; one that unsets its caller's uncovers the next one out. */
  #staysLocal(variable: Variable): boolean {
    if (variable.depth === 0 || (this.bindings.isTemporary(variable) && !(variable.flags & Flag.local))) return false;
    return variable.depth >= this.bindings.functionDepth || this.#shell.options.localvar_unset;
  }

  unsetElement(name: string, key: Key): void {
    const target = this.resolve(name);
    if (!target.variable || target.variable.computed) return;
    if (target.variable.flags & Flag.readonly) throw new ExpansionError(`${name}: cannot unset: readonly variable`);
    if (!isArray(target.variable.value)) {
      if (key !== 0) throw new ExpansionError(`${name}: not an array variable`);
      this.unset(name);
      return;
    }
    const array = this.#edit(target.name, target.depth).value as ShellArray;
    const before = array.bytes;
    array.delete(key);
    this.#account(array.bytes - before);
  }

  pushScope(kind: Scope["kind"]): void {
    this.bindings.pushScope(kind);
  }

  popScope(): void {
    const { bindings } = this;
    const { depth } = bindings;
    for (const name of bindings.popScope()) this.#changed(name, bindings.remove(name, depth)?.flags ?? 0);
  }

  /** The exported scalars. An exported variable that an unset local hides is still exported. */
  environment(): Environment {
    this.#exported ??= { environment: undefined };
    this.#exported.environment ??= this.#listExported();
    return this.#exported.environment;
  }

  #listExported(): Environment {
    const environment = new Map<string, string>();
    this.bindings.entries().forEach((innermost, name) => {
      let variable: Variable | undefined = innermost;
      while (variable && !(variable.flags & Flag.exported && this.isSet(variable))) variable = variable.outer;
      const value = variable && this.valueOf(variable);
      if (value !== undefined && !isArray(value)) environment.set(name, `${value}`);
    });

    return environment;
  }

  /** For when the value of a computed variable has changed. */
  noteChange(name: string): void {
    this.#changed(name, this.bindings.find(name)?.flags ?? 0);
  }

  /** For when an exported function has changed. */
  forgetEnvironment(): void {
    this.#exported = undefined;
  }

  requireWritable({ name, variable }: Target): void {
    if (variable && variable.flags & Flag.readonly) throw new ReadonlyError(name);
  }

  /** What a variable with these flags stores for a value, appended to `previous` if that is given. */
  convert(flags: number, value: Scalar, previous?: Value): Scalar {
    if (flags & Flag.integer) {
      const total =
        previous === undefined ? value : `${this.#evaluate(scalarOf(previous) ?? 0)}+${this.#evaluate(value)}`;
      const result = this.#evaluate(total);
      return typeof result === "bigint" ? `${result}` : result;
    }
    const prefix = scalarOf(previous) ?? "";
    if (prefix !== "") this.#shell.budget.require("maxStringSize", prefix.length + `${value}`.length);
    const joined = prefix === "" ? value : joinText(prefix, `${value}`);
    if (!(flags & caseFlags) || typeof joined === "number") return joined;
    // An assignment cannot give way, and only ASCII changes its case quickly.
    if (/[^\0-\x7f]/.test(joined)) this.#shell.budget.require("maxArgumentSize", joined.length);
    if (flags & Flag.uppercase) return toUpperCase(joined);
    const lower = toLowerCase(joined);
    return flags & Flag.lowercase ? lower : lower.replace(/^./u, toUpperCase);
  }

  #evaluate(value: Scalar): Integer {
    return typeof value === "number" ? value : now(evaluateStrictly(value, this.#shell));
  }

  /** Charges a new run for what the variables already hold, except for the last block, so that it can free them. */
  carryOver(): void {
    this.#paidFor = this.bindings.bytes;
    this.#shell.process.hold(
      Math.min(this.#paidFor, Math.max(0, this.#shell.budget.limits.maxMemoryBytes - 16 * memoryBlock)),
    );
  }

  #edit(name: string, depth: number): Variable {
    const variable = this.bindings.edit(name, depth);
    if (variable.value === undefined && watchers.has(name)) variable.flags |= Flag.watched;
    return variable;
  }

  #store(variable: Variable, value: Value | undefined): void {
    const growth = sizeOf(value) - sizeOf(variable.value);
    variable.value = value;
    this.#account(growth);
  }

  #account(growth: number): void {
    this.bindings.bytes += growth;
    const owed = this.bindings.bytes - this.#paidFor;
    if (owed < memoryBlock && owed > -memoryBlock) return;
    const change = Math.max(owed, -this.#paidFor);
    this.#shell.process.hold(change);
    this.#paidFor += change;
  }

  #changed(name: string, flags: number): void {
    if (flags & Flag.exported) this.#exported = undefined;
    if (flags & Flag.watched) watchers.get(name)?.(this.#shell);
  }
}

/** A nameref that is unset takes the first value that it is assigned as the name that it refers to. */
function requireReferent(variable: Variable, value: string): void {
  if (variable.value) throw new ExpansionError(`${variable.value}: circular name reference`);
  if (!isName(value) && !parseReference(value)) throw new ExpansionError(invalidName(value));
}

/** Assignment cannot wait, which only a command substitution inside a subscript inside a value could ask of it. */
function now<T>(result: Eventually<T>): T {
  const value = isTask(result) ? start(result) : result;
  if (!isTask(value)) return value;
  throw new ExpansionError("a command substitution in the subscript of a nameref or an integer value is not supported");
}
