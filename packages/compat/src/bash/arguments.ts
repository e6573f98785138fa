import { inSingleQuotes } from "@x/expand";
import { type ParseLimits, parse, type SimpleCommand, walk } from "@x/parser";

const uncertain: readonly string[] = ["For", "ArithmeticFor", "Select", "While", "Case"];

/**
 * Puts words after the first command of a script, quoted so that they stay as they are. It throws if the script does
 * not parse, or if its text does not tell which command runs first, and once.
 */
export function withArguments(script: string, args: readonly string[] = [], limits?: Partial<ParseLimits>): string {
  if (args.length === 0) return script;
  let first: SimpleCommand | undefined;
  walk(parse(script, { limits }), (node, parents) => {
    if (first || node.type === "FunctionDefinition") return "skip";
    if (node.type !== "SimpleCommand") return undefined;
    if (node.words.length === 0) return "skip";
    if (parents.some(({ type }) => uncertain.includes(type)))
      throw new TypeError("exec: options.args: the first command must not be in a loop or a case");
    first = node;
    return "skip";
  });
  if (!first) throw new TypeError("exec: options.args: the script has no command to take them");
  const { end } = first.words.at(-1)!;
  return `${script.slice(0, end)} ${args.map(inSingleQuotes).join(" ")}${script.slice(end)}`;
}
