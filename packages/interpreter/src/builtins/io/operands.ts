import { ExpansionError } from "@x/expand";
import { encode } from "@x/kernel";
import { isName } from "@x/parser";
import type { ShellState } from "../../shell/state.ts";
import { isAssociative } from "../../variables/assign.ts";
import { invalidName } from "../../variables/variable.ts";
import { type Builtin, parseInteger } from "../builtin.ts";

/** A variable's value ends at a NUL, as a C string does. */
export function beforeNul(text: string): string {
  const end = text.indexOf("\0");
  return end < 0 ? text : text.slice(0, end);
}

/** The first byte of the argument of `-d`; an empty one means NUL. */
export function delimiterOf(argument: string | undefined): number {
  return argument === undefined ? 0x0a : (encode(argument)[0] ?? 0);
}

const maxCount = 2n ** 31n - 1n;

/** Reads an option's argument that counts something, or throws `complaint`. */
export function requireCount(builtin: Builtin, text: string, complaint: string, min = 0): number {
  const value = parseInteger(text);
  if (value !== undefined && value >= min && value <= maxCount) return Number(value);
  throw new ExpansionError(`${builtin.name}: ${text}: ${complaint}`);
}

/** Reads the argument of `-u`. */
export function descriptorOf(builtin: Builtin, text: string | undefined): number {
  return text === undefined ? 0 : requireCount(builtin, text, "invalid file descriptor specification");
}

export function requireOpen(shell: ShellState, builtin: Builtin, descriptor: number): void {
  if (shell.process.descriptors.get(descriptor)) return;
  throw new ExpansionError(`${builtin.name}: ${descriptor}: invalid file descriptor: Bad file descriptor`);
}

/** Throws unless the name is that of an indexed array that may be filled, or can become one. */
export function requireIndexedArray(shell: ShellState, builtin: Builtin, name: string): void {
  if (!isName(name)) throw new ExpansionError(`${builtin.name}: ${invalidName(name)}`);
  shell.variables.requireWritable(shell.variables.resolve(name));
  if (isAssociative(shell, name)) throw new ExpansionError(`${builtin.name}: ${name}: not an indexed array`);
}
