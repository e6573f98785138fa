import { Input } from "../input/input.ts";
import { type CommandParser, Source } from "../input/source.ts";
import type { ParseOptions } from "../options.ts";
import { Scanner } from "../scanner/scanner.ts";
import type { Statement } from "../tree.ts";
import { Grammar } from "./grammar.ts";

const commands: CommandParser = {
  substitution(input) {
    return new Grammar(new Scanner(input, true)).substitution();
  },
  script(input) {
    const body: Statement[] = [];
    for (let line = readLine(input); line; line = readLine(input)) {
      for (const statement of line) body.push(statement);
    }
    return body;
  },
};

export function openInput(text: string, options: ParseOptions): Input {
  return new Input(new Source(text, options, commands));
}

/** Reads one complete command, or nothing at the end of the input. */
export function readLine(input: Input): Statement[] | undefined {
  return new Grammar(new Scanner(input)).line();
}

/** Reads from the input under its current options and its limits. */
export function guarded<Result>(input: Input, read: (input: Input) => Result): Result {
  const { source } = input;
  source.refresh();
  input.ambiguous = undefined;
  source.checkSize(source.text.length);
  try {
    return read(input);
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    throw source.pastLimit("maxNesting", "script is nested too deeply", input.startAt(input.position));
  }
}

/** Possible only when `maxNesting` has been raised, or the caller is deep in the stack already. */
function isStackOverflow(error: unknown): boolean {
  return (
    error instanceof Error &&
    /call stack|too much recursion|stack overflow/i.test(error.message) &&
    error.name !== "ParseError"
  );
}
