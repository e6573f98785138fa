import { Failure } from "../failure.ts";
import type { Flags, FlagValues } from "./declare.ts";

export interface Parsed<Declared extends Flags> {
  readonly values: FlagValues<Declared>;
  readonly operands: readonly string[];
}

/** Reads flags up to `--` or, unless they may be `anywhere`, the first operand, as bash does: the rest is the script's. */
export function parseFlags<Declared extends Flags>(
  flags: Declared,
  args: readonly string[],
  anywhere = false,
): Parsed<Declared> {
  const declared = Object.entries(flags);
  const values = Object.fromEntries(declared.map(([name, { initial }]) => [name, initial]));
  const rest = [...args];
  const operands: string[] = [];

  const use = (spelling: string, attached?: string): void => {
    const [name, flag] = declared.find(([, { spellings }]) => spellings.includes(spelling)) ?? [];
    if (!name || !flag) throw new Failure(`unknown flag ${spelling}; see nacre --help`);
    if (!flag.placeholder && attached !== undefined) throw new Failure(`${spelling} takes no argument`);
    const takesNext = flag.placeholder !== undefined && (flag.takes?.(rest[0] ?? "") ?? true);
    const argument = attached ?? (takesNext ? rest.shift() : "");
    if (argument === undefined) throw new Failure(`${spelling} needs an argument: ${spelling} ${flag.placeholder}`);
    values[name] = flag.read(argument, values[name]);
  };

  const isFlag = (word = ""): boolean =>
    word.startsWith("-") || declared.some(([, flag]) => flag.spellings.includes(word));
  while (isFlag(rest[0]) || (anywhere && rest.length > 0)) {
    const word = rest.shift()!;
    if (word === "--" || word === "-") break;
    const equals = word.indexOf("=");
    if (!isFlag(word)) operands.push(word);
    else if (!word.startsWith("--")) for (const letter of word.slice(1)) use(word[0] + letter);
    else if (equals < 0) use(word);
    else use(word.slice(0, equals), word.slice(equals + 1));
  }
  return { values: values as FlagValues<Declared>, operands: [...operands, ...rest] };
}
