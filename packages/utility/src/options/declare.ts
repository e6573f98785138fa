import { Failure, UsageFailure } from "../messages/failure.ts";
import { quote } from "../messages/quote.ts";
import { parseInteger, parseSize } from "./numbers.ts";

/** One line of `--help`, and what giving it does to the option's value. */
export interface OptionForm<T = unknown> {
  /**
   * As `--help` shows it: `-q, --quiet`, `-n, --lines=NUM`, `-e SCRIPT`, `--color[=WHEN]`, `-i[SUFFIX]` or `-NUM`.
   * A required argument holds for all the names, an optional one only for those that show it.
   */
  readonly spelling: string;
  /** Empty for a form that `--help` leaves out. */
  readonly help: string;
  readonly unsupported?: boolean;
  /** `name` is the name that was used, in full and with its dashes. */
  apply(previous: T, argument: string | undefined, name: string): T;
}

export interface Option<T = unknown> {
  readonly forms: readonly OptionForm<T>[];
  readonly initial: T;
  readonly group?: string;
}

export type OptionTable = Readonly<Record<string, Option>>;

export type OptionValues<Table extends OptionTable> = { readonly [Key in keyof Table]: Table[Key]["initial"] };

export interface OptionSettings {
  /** Options of one group cancel each other: all but the last one given go back to their defaults. */
  readonly group?: string;
}

export interface ValueSettings<Default> extends OptionSettings {
  readonly default?: Default;
  /** Stands for an optional argument that was left out. Empty unless set. */
  readonly implied?: string;
}

export interface NumberSettings<Default> extends ValueSettings<Default> {
  /** 0 unless set. */
  readonly min?: number;
  readonly max?: number;
  /** What precedes `: ‘argument’` in the message for a bad one, such as `invalid number of lines`. */
  readonly invalid?: string;
}

export function flag(spelling: string, help: string, { group }: OptionSettings = {}): Option<boolean> {
  return { forms: [{ spelling, help, apply: () => true }], initial: false, group };
}

/** How many times it was given. */
export function counter(spelling: string, help: string, { group }: OptionSettings = {}): Option<number> {
  return { forms: [{ spelling, help, apply: (count) => count + 1 }], initial: 0, group };
}

/** Every argument that it was given, in order. */
export function list(spelling: string, help: string, { group }: OptionSettings = {}): Option<readonly string[]> {
  return { forms: [{ spelling, help, apply: (items, argument = "") => [...items, argument] }], initial: [], group };
}

/** The last argument that it was given, as `parse` reads it. `parse` throws a `Failure` for a bad one. */
export function parsed<T, Default extends T | undefined = undefined>(
  spelling: string,
  help: string,
  parse: (argument: string, name: string) => T,
  settings: ValueSettings<Default> = {},
): Option<T | NoInfer<Default>> {
  const apply = (_: unknown, argument: string | undefined, name: string): T =>
    parse(argument ?? settings.implied ?? "", name);
  return { forms: [{ spelling, help, apply }], initial: settings.default as Default, group: settings.group };
}

export function text<Default extends string | undefined = undefined>(
  spelling: string,
  help: string,
  settings?: ValueSettings<Default>,
): Option<string | NoInfer<Default>> {
  return parsed(spelling, help, (argument) => argument, settings);
}

/** The words that an argument may be, or a table from words to what they mean, for synonyms. */
export type Choices<T> = readonly T[] | Readonly<Record<string, T>>;

/** One of some words, which may be abbreviated. `status` is that for a wrong one, if not the usual. */
export function choice<const T extends string, Default extends T | undefined = undefined>(
  spelling: string,
  help: string,
  choices: Choices<T>,
  settings?: ValueSettings<Default> & { readonly status?: number },
): Option<T | NoInfer<Default>> {
  return parsed<T, Default>(
    spelling,
    help,
    (argument, name) => matchChoice(argument, choices, name, settings?.status),
    settings,
  );
}

/** Finds the word that `argument` abbreviates, or throws GNU's message, which calls the option `name`. */
export function matchChoice<const T extends string>(
  argument: string,
  choices: Choices<T>,
  name: string,
  status?: number,
): T {
  const entries: [string, T][] = Array.isArray(choices) ? choices.map((word) => [word, word]) : Object.entries(choices);
  const exact = entries.find(([word]) => word === argument);
  if (exact) return exact[1];
  const meanings = new Set(entries.filter(([word]) => word.startsWith(argument)).map(([, meaning]) => meaning));
  if (meanings.size === 1) return [...meanings][0]!;

  let message = `${meanings.size === 0 ? "invalid" : "ambiguous"} argument ${quote(argument)} for ${quote(name)}`;
  message += "\nValid arguments are:";
  for (const [index, [word, meaning]] of entries.entries()) {
    message += (entries[index - 1]?.[1] === meaning ? ", " : "\n  - ") + quote(word);
  }
  throw new UsageFailure(message, status);
}

/** A decimal integer. */
export function integer<Default extends number | undefined = undefined>(
  spelling: string,
  help: string,
  settings: NumberSettings<Default> = {},
): Option<number | NoInfer<Default>> {
  return parsed(
    spelling,
    help,
    (argument, name) => inRange(parseInteger(argument), argument, name, settings),
    settings,
  );
}

/** An integer that may have a suffix such as `K`, `MB` or `GiB`. */
export function size<Default extends number | undefined = undefined>(
  spelling: string,
  help: string,
  settings: NumberSettings<Default> = {},
): Option<number | NoInfer<Default>> {
  return parsed(spelling, help, (argument, name) => inRange(parseSize(argument), argument, name, settings), settings);
}

function inRange(value: number | undefined, argument: string, name: string, settings: NumberSettings<unknown>): number {
  const { min = 0, max = Number.POSITIVE_INFINITY, invalid = `invalid argument for ${name}` } = settings;
  if (value !== undefined && value >= min && value <= max) return value;
  const isNumber = value !== undefined && (value >= 0 || min < 0);
  throw new Failure(`${invalid}: ${quote(argument)}${isNumber ? ": Numerical result out of range" : ""}`);
}

/** The key of whichever of these flags came last. */
export function lastOf<Key extends string, Default extends Key | undefined = undefined>(
  flags: Readonly<Record<Key, Option<boolean>>>,
  settings: ValueSettings<Default> = {},
): Option<Key | NoInfer<Default>> {
  const keys = Object.keys(flags) as Key[];
  const forms = keys.flatMap((key) => flags[key].forms.map((form) => ({ ...form, apply: () => key })));
  return { forms, initial: settings.default as Default, group: settings.group };
}

/** An option of the original that is not implemented. Giving it is an error that says so, with `advice` if any. */
export function unsupported(spelling: string, advice = ""): Option<undefined> {
  const apply = (_: unknown, _argument: unknown, name: string): never => {
    throw new Failure(`option '${name}' is not supported${advice && `; ${advice}`}`);
  };
  return { forms: [{ spelling, help: advice, unsupported: true, apply }], initial: undefined };
}
