import { fstatSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { decode } from "@x/kernel";
import type { RunOptions } from "@x/shell";
import { causeOf, Failure } from "../failure.ts";
import { type FlagValues, toggle } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";

export const scriptFlags = {
  command: toggle(["-c"], "the first operand is the script itself"),
  fromInput: toggle(["-s"], "read the script from standard input; the operands are its arguments"),
};

/** A script, and what it is run with. */
export interface Script extends Pick<RunOptions, "name" | "file" | "args" | "stdin"> {
  readonly text: string;
}

/** Takes the script from `-c`, from a file of the host, or from standard input. */
export async function findScript(
  flags: Partial<FlagValues<typeof scriptFlags>>,
  operands: readonly string[],
  launch: Launch,
): Promise<Script> {
  const [first, ...rest] = operands;
  const stdin = {
    [Symbol.asyncIterator]: () => launch.streams.stdin[Symbol.asyncIterator](),
    get isTTY() {
      return fstatSync(0).isCharacterDevice();
    },
  };
  if (flags.command) {
    if (first === undefined) throw new Failure("-c needs a script, as in: nacre -c 'echo hello'");
    return { text: first, name: rest[0], args: rest.slice(1), stdin };
  }
  if (first !== undefined && !flags.fromInput)
    return { text: readScript(first, launch.cwd), file: first, args: rest, stdin };
  if (launch.streams.stdin.isTTY)
    throw new Failure("no script: give -c SCRIPT or a file, or pipe one in; see nacre --help");
  const { buffer } = await import("node:stream/consumers");
  return { text: decode(await buffer(launch.streams.stdin)), args: operands };
}

function readScript(path: string, cwd: string): string {
  try {
    return decode(readFileSync(resolve(cwd, path)));
  } catch (error) {
    throw new Failure(`${path}: ${causeOf(error)}`, (error as NodeJS.ErrnoException).code === "ENOENT" ? 127 : 126);
  }
}
