import { noBytes, SystemError } from "@x/kernel";
import type { GuestCall } from "./protocol.ts";

/** The arguments of a guest's call, checked as they are read. One of the wrong type is `EINVAL`. */
export class CallArguments {
  readonly values: readonly unknown[];
  readonly bytes: Uint8Array;

  constructor({ args, bytes }: GuestCall) {
    this.values = args;
    this.bytes = bytes ?? noBytes;
  }

  has(index: number): boolean {
    return this.values[index] !== undefined && this.values[index] !== null;
  }

  flag(index: number): boolean {
    return this.values[index] === true;
  }

  text(index: number): string {
    return checkText(this.values[index]);
  }

  texts(index: number): string[] {
    return checkList(this.values[index]).map(checkText);
  }

  pairs(index: number): [string, string][] {
    return checkList(this.values[index])
      .map(checkList)
      .map(([name, value]) => [checkText(name), checkText(value)]);
  }

  choice<T extends string>(index: number, choices: readonly T[]): T {
    return choices.find((choice) => choice === this.values[index]) ?? invalid();
  }

  integer(index: number, least = 0): number {
    const value = this.values[index];
    return typeof value === "number" && Number.isSafeInteger(value) && value >= least ? value : invalid();
  }
}

function checkText(value: unknown): string {
  return typeof value === "string" && !value.includes("\0") ? value : invalid();
}

function checkList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : invalid();
}

function invalid(): never {
  throw new SystemError("EINVAL");
}
