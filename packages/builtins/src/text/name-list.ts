import type { Process, Task } from "@x/kernel";
import { openInput, orFail, quoteName, readLines, UsageFailure } from "@x/utility";

export interface NameList {
  readonly names: string[];
  /** Whether the list was a regular file. */
  readonly isFile: boolean;
}

/** Reads the names for `--files0-from`. `describe` words a failure to open or read the list, up to its cause. */
export function* readNameList(
  process: Process,
  list: string,
  operands: readonly string[],
  describe: (step: "open" | "read") => string,
): Task<NameList> {
  if (operands.length > 0) {
    throw new UsageFailure(
      `extra operand ${quoteName(operands[0]!)}\nfile operands cannot be combined with --files0-from`,
    );
  }
  const input = yield* orFail(describe("open"), openInput(process, list));
  const names = yield* orFail(describe("read"), readLines(process, input, "\0"));
  const isFile = input.stream.path !== undefined;
  yield* input.close();
  return { names, isFile };
}

/** What is wrong with a name in such a list, if anything. */
export function faultOfListedName(list: string, name: string, index: number): string | undefined {
  if (name === "") return `${list}:${index + 1}: invalid zero-length file name`;
  return name === "-" && list === "-" ? "when reading file names from stdin, no file name of '-' allowed" : undefined;
}
