import { Failure } from "../failure.ts";

/** One flag. Its parsing, its type and its line in the help all come from this. */
export interface Flag<Value> {
  /** Such as `-c` and `--root`. */
  readonly spellings: readonly string[];
  /** What the help calls its argument, if it takes one. */
  readonly placeholder?: string;
  /** Makes the argument optional: it tells whether the next word is one. */
  takes?(word: string): boolean;
  readonly help: string;
  /** Its value when it is not given. */
  readonly initial: Value;
  /** Its value after one more use. May throw a `Failure`. */
  read(argument: string, previous: Value): Value;
}

export type Flags = Readonly<Record<string, Flag<unknown>>>;

export type FlagValues<Declared extends Flags> = { readonly [Name in keyof Declared]: Declared[Name]["initial"] };

export function toggle(spellings: readonly string[], help: string): Flag<boolean> {
  return { spellings, help, initial: false, read: () => true };
}

/** The last use wins. */
export function text(spellings: readonly string[], placeholder: string, help: string): Flag<string | undefined> {
  return { spellings, placeholder, help, initial: undefined, read: (argument) => argument };
}

/** Every use, in order. */
export function list(spellings: readonly string[], placeholder: string, help: string): Flag<readonly string[]> {
  return { spellings, placeholder, help, initial: [], read: (argument, previous) => [...previous, argument] };
}

/** Like `list`, but one use can give several, with commas between them. */
export function commaList(
  spelling: string,
  placeholder: string,
  help: string,
  rule: { readonly accepts: (item: string) => unknown; readonly expected: string },
): Flag<readonly string[]> {
  const read = (argument: string, previous: readonly string[]): string[] => {
    const items = argument.split(",").map((item) => item.trim());
    if (!items.every(rule.accepts)) throw new Failure(`${spelling} ${argument}: expected ${rule.expected}`);
    return [...previous, ...items];
  };
  return { spellings: [spelling], placeholder, help, initial: [], read };
}

/** One of a few words. */
export function choice<Name extends string>(
  spelling: string,
  names: readonly Name[],
  help: string,
): Flag<Name | undefined> {
  const read = (argument: string): Name => {
    const name = names.find((candidate) => candidate === argument);
    if (!name) throw new Failure(`${spelling} ${argument}: expected one of ${names.join(", ")}`);
    return name;
  };
  return { spellings: [spelling], placeholder: names.join("|"), help, initial: undefined, read };
}
