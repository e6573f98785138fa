import type { Data } from "@x/kernel";
import { stringifyJson } from "./json.ts";

/** What a tool gave, in the two forms that are wanted of it. Only the one that is asked for is made. */
export interface Result {
  /** What the command prints. */
  output(): Data;
  /** What `invokeTool` resolves to. It may throw. */
  value(): unknown;
  /** If set, the command prints its output all the same, and then fails with this message. */
  readonly failure?: string | undefined;
}

/** Bytes are printed as they are, text as lines, and anything else as one line of JSON. */
export function resultOf(value: unknown): Result {
  const output = (): Data => {
    if (value instanceof Uint8Array) return new Uint8Array(value);
    return typeof value === "string" ? asLines(value) : jsonLine(value);
  };
  return { output, value: () => value };
}

export function asLines(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

export function jsonLine(value: unknown): string {
  return `${stringifyJson(value)}\n`;
}
