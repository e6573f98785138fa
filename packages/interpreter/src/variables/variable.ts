import { ExpansionError, type Key, type Scalar } from "@x/expand";
import type { ShellState } from "../shell/state.ts";
import type { ShellArray } from "./arrays.ts";

export type Value = Scalar | ShellArray;

/** The bits of `Variable.flags`. */
export const Flag = {
  exported: 1,
  readonly: 2,
  integer: 4,
  nameref: 8,
  lowercase: 16,
  uppercase: 32,
  capitalized: 64,
  traced: 128,
  /** An array that was declared and never assigned. Its value is empty, and tells its kind. */
  unassigned: 256,
  /** The shell reacts when it changes. */
  watched: 512,
  /** An assignment before `eval` or `source` that was then declared local. */
  local: 1024,
} as const;

export const caseFlags = Flag.lowercase | Flag.uppercase | Flag.capitalized;

/** `declare`'s letter for each attribute, in the order that it prints them after `a` or `A`. */
export const attributeLetters: ReadonlyMap<string, number> = new Map([
  ["i", Flag.integer],
  ["n", Flag.nameref],
  ["r", Flag.readonly],
  ["t", Flag.traced],
  ["x", Flag.exported],
  ["c", Flag.capitalized],
  ["l", Flag.lowercase],
  ["u", Flag.uppercase],
]);

/** A variable whose value the shell works out when it is read. Unsetting it makes the name ordinary. */
export interface Computed {
  get(shell: ShellState): Value | undefined;
  /** Without it, assignments are ignored. */
  set?(shell: ShellState, value: string): void;
  setElement?(shell: ShellState, key: Key, value: string): void;
  /** Whether `unset` refuses it. */
  readonly permanent?: boolean;
}

/** One binding of a name. Only its store changes it, since a subshell may share it. */
export class Variable {
  /** `undefined` if it is declared but unset. */
  value: Value | undefined = undefined;
  flags = 0;
  computed: Computed | undefined = undefined;
  /** The depth of the scope that it belongs to; 0 is global. */
  readonly depth: number;
  /** The binding that it hides. */
  outer: Variable | undefined;
  /** The store's generation when it was made. */
  readonly generation: number;

  constructor(depth: number, outer: Variable | undefined, generation: number) {
    this.depth = depth;
    this.outer = outer;
    this.generation = generation;
  }
}

export function isArray(value: Value | undefined): value is ShellArray {
  return typeof value === "object";
}

/** What `$name` gives for a value. */
export function scalarOf(value: Value | undefined): string | undefined {
  if (typeof value === "object") return value.get(0);
  return typeof value === "number" ? `${value}` : value;
}

export function sizeOf(value: Value | undefined): number {
  if (typeof value === "string") return value.length;
  return typeof value === "object" ? value.bytes : 0;
}

/** Bash's complaint about text that cannot name a variable. */
export function invalidName(name: string): string {
  return `\`${name}': not a valid identifier`;
}

/** An assignment to a read-only variable. */
export class ReadonlyError extends ExpansionError {
  constructor(name: string) {
    super(`${name}: readonly variable`);
  }
}
