import { ParseError } from "@x/parser";
import { Failure } from "../failure.ts";
import { type FlagValues, text } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { findScript } from "../run/script.ts";

export const sourceFlags = {
  file: text(["-f", "--file"], "FILE", "read the script from a file"),
};

/** A script to look at, not to run. */
export interface Source {
  readonly text: string;
  readonly file?: string;
}

/** Takes the script from the operand, from `-f`, or from standard input. */
export async function findSource(
  { file }: FlagValues<typeof sourceFlags>,
  operands: readonly string[],
  launch: Launch,
): Promise<Source> {
  const given = file === undefined ? operands : [file, ...operands];
  if (given.length > 1) throw new Failure("give one script, quoted, or -f FILE; flags come before the script");
  if (given.length === 0 && launch.streams.stdin.isTTY)
    throw new Failure("no script: give one, or -f FILE, or pipe one in");
  return findScript({ command: operands.length === 1 }, given, launch);
}

/** Turns a syntax error into a failure that shows its place. */
export function reading<Result>({ text, file }: Source, read: (text: string) => Result): Result {
  try {
    return read(text);
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const place = `${file === undefined ? "" : `${file}: `}line ${error.line}`;
    throw new Failure(`${place}: ${error.message}\n${error.excerpt}`.trimEnd(), error.limit ? 125 : 2);
  }
}
