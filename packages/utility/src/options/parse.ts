import { Failure, UsageFailure } from "../messages/failure.ts";
import type { OptionForm, OptionTable, OptionValues } from "./declare.ts";

/** One option as it stood on the command line. */
export interface GivenOption<Key = string> {
  readonly key: Key;
  /** In full and with its dashes, however it was abbreviated or clustered. */
  readonly name: string;
  readonly argument: string | undefined;
  /** How many operands came before it. */
  readonly position: number;
}

export interface ParsedArguments<Table extends OptionTable> {
  readonly options: OptionValues<Table>;
  readonly operands: string[];
  readonly given: readonly GivenOption<keyof Table & string>[];
  /** Set if parsing ended at a `--help` or `--version` that the table does not declare. */
  readonly request?: "help" | "version";
}

export interface ParseSettings {
  /** Options end at the first operand, as for a command that runs another. */
  readonly stopAtOperand?: boolean;
  /** Options end after the one with this key. */
  readonly stopAfter?: string;
  /** Picks out operands that start with a dash, such as negative numbers. */
  readonly isOperand?: (argument: string) => boolean;
}

interface Name {
  readonly name: string;
  readonly key: string;
  /** The keys of the other options in its group, if it has one. */
  readonly rivals: readonly string[] | undefined;
  readonly form: OptionForm;
  readonly synonyms: readonly string[];
  readonly takes: "nothing" | "required" | "optional";
}

/** The name of the form that reads `-5` as its argument 5. */
const digits = "-NUM";

/** Reads command lines as GNU's `getopt_long` does, and throws its messages as `UsageFailure`s. */
export class OptionParser<Table extends OptionTable> {
  readonly #names = new Map<string, Name>();
  readonly #defaults: Record<string, unknown>;
  readonly #settings: ParseSettings;

  constructor(table: Table, settings: ParseSettings = {}) {
    this.#settings = settings;
    // Keys added one by one would make a hash table, which is many times slower to copy than a fixed layout.
    this.#defaults = { ...Object.fromEntries(Object.entries(table).map(([key, option]) => [key, option.initial])) };
    for (const [key, option] of Object.entries(table)) {
      const isRival = (other: string): boolean => table[other] !== option && table[other]!.group === option.group;
      const rivals = option.group === undefined ? undefined : Object.keys(table).filter(isRival);
      for (const form of option.forms) this.#declare(key, rivals, form);
    }
  }

  #declare(key: string, rivals: Name["rivals"], form: OptionForm): void {
    const spellings = form.spelling.split(/, (?=-)/);
    const required = spellings.some((spelling) => /^-[^[]+[= ]/.test(spelling));
    const synonyms: string[] = [];
    for (const spelling of spellings) {
      const name = spelling === digits ? digits : /^--[^=[ ]+|^-./.exec(spelling)![0];
      const takes = spelling[name.length] === "[" ? "optional" : required ? "required" : "nothing";
      synonyms.push(name);
      this.#names.set(name, { name, key, rivals, form, synonyms, takes });
    }
  }

  parse(args: readonly string[]): ParsedArguments<Table> {
    const options = { ...this.#defaults };
    const operands: string[] = [];
    const given: GivenOption[] = [];
    const line: CommandLine = { args, next: 0, options, operands, given };
    const { stopAtOperand, stopAfter, isOperand } = this.#settings;
    let optionsEnded = false;
    while (line.next < args.length && !line.request) {
      const argument = args[line.next++]!;
      if (optionsEnded || argument[0] !== "-" || argument === "-" || isOperand?.(argument)) {
        operands.push(argument);
        optionsEnded ||= stopAtOperand === true;
      } else if (argument === "--") optionsEnded = true;
      else if (argument[1] === "-") this.#readLong(line, argument);
      else this.#readCluster(line, argument);
      optionsEnded ||= stopAfter !== undefined && given.at(-1)?.key === stopAfter;
    }
    return line as unknown as ParsedArguments<Table>;
  }

  /** Every spelling of each option that is given, or `undefined` if the arguments are wrong. */
  flagsOf(args: readonly string[]): string[] | undefined {
    try {
      const flags: string[] = [];
      for (const { name } of this.parse(args).given) flags.push(...this.#names.get(name)!.synonyms);
      return flags;
    } catch (error) {
      if (error instanceof Failure) return undefined;
      throw error;
    }
  }

  #readLong(line: CommandLine, argument: string): void {
    const equals = argument.indexOf("=");
    const name = this.#complete(equals < 0 ? argument : argument.slice(0, equals), argument);
    const entry = this.#names.get(name);
    let value = equals < 0 ? undefined : argument.slice(equals + 1);
    if (value !== undefined && (!entry || entry.takes === "nothing")) {
      throw new UsageFailure(`option '${name}' doesn't allow an argument`);
    }
    if (entry?.takes === "required") {
      value ??= line.args[line.next++];
      if (value === undefined) throw new UsageFailure(`option '${name}' requires an argument`);
    }
    if (entry) this.#give(line, entry, value);
    else line.request = name === "--help" ? "help" : "version";
  }

  #complete(prefix: string, argument: string): string {
    if (this.#names.has(prefix) || prefix === "--help" || prefix === "--version") return prefix;
    const names = [...new Set([...this.#names.keys(), "--help", "--version"])].filter((name) =>
      name.startsWith(prefix),
    );
    if (names.length === 0) throw new UsageFailure(`unrecognized option '${argument}'`);
    if (new Set(names.map((name) => this.#names.get(name)?.form ?? name)).size === 1) return names[0]!;
    const possibilities = names.map((name) => `'${name}'`).join(" ");
    throw new UsageFailure(`option '${argument}' is ambiguous; possibilities: ${possibilities}`);
  }

  #readCluster(line: CommandLine, cluster: string): void {
    for (let index = 1; index < cluster.length; ) {
      const letter = cluster[index]!;
      const entry = this.#names.get(`-${letter}`);
      if (!entry) {
        const number = /^\d+/.exec(cluster.slice(index))?.[0];
        if (!number || !this.#names.has(digits)) throw new UsageFailure(`invalid option -- '${letter}'`);
        this.#give(line, this.#names.get(digits)!, number);
        index += number.length;
      } else if (entry.takes === "nothing") {
        this.#give(line, entry, undefined);
        index++;
      } else {
        const value = cluster.slice(index + 1) || (entry.takes === "required" ? line.args[line.next++] : undefined);
        if (value === undefined && entry.takes === "required") {
          throw new UsageFailure(`option requires an argument -- '${letter}'`);
        }
        this.#give(line, entry, value);
        return;
      }
    }
  }

  #give(line: CommandLine, { name, key, form, rivals }: Name, argument: string | undefined): void {
    if (rivals && line.given.length > 0) for (const rival of rivals) line.options[rival] = this.#defaults[rival];
    line.options[key] = form.apply(line.options[key], argument, name);
    line.given.push({ key, name, argument, position: line.operands.length });
  }
}

interface CommandLine {
  readonly args: readonly string[];
  next: number;
  readonly options: Record<string, unknown>;
  readonly operands: string[];
  readonly given: GivenOption[];
  request?: "help" | "version";
}
