import type { Process, Task } from "@x/kernel";
import {
  formatHelp,
  type GivenOption,
  type Manual,
  OptionParser,
  type OptionTable,
  type OptionValues,
  UsageFailure,
} from "@x/utility";
import { fatal } from "./failure.ts";
import type { GitOptions, Subtree } from "./index.ts";
import type { Setting } from "./repository/config.ts";
import { openRepository, type Repository } from "./repository/repository.ts";

/** What stands before the subcommand's name. */
export interface Invocation {
  readonly process: Process;
  /** From `-c`. */
  readonly settings: readonly Setting[];
  readonly subtree?: Subtree | undefined;
  readonly userSettings?: GitOptions["settings"];
}

export interface Operands {
  readonly words: readonly string[];
  /** What follows `--`, if that was given. */
  readonly paths: readonly string[] | undefined;
  /** Both of the above. */
  readonly all: readonly string[];
  readonly given: readonly GivenOption[];
}

export interface Subcommand {
  readonly name: string;
  readonly summary: string;
  run(invocation: Invocation, args: readonly string[]): Task<number>;
}

interface Definition<Table extends OptionTable, Context> extends Manual<Table> {
  run(context: Context, options: OptionValues<Table>, operands: Operands): Task<number>;
}

/** A subcommand that can run outside a repository. */
export function defineStandalone<Table extends OptionTable>(definition: Definition<Table, Invocation>): Subcommand {
  const { name, summary } = definition;
  function* run(invocation: Invocation, args: readonly string[]): Task<number> {
    const dashes = args.indexOf("--");
    const paths = dashes < 0 ? undefined : args.slice(dashes + 1);
    const parsed = new OptionParser(definition.options).parse(dashes < 0 ? args : args.slice(0, dashes));
    const { options, operands: words, given } = parsed;
    // An abbreviation could be the whole name of an option that is not implemented, as `--merge` is of `--merges`.
    const guessed = given.find(
      ({ name }) => name.startsWith("--") && !args.some((word) => word.split("=")[0] === name),
    );
    if (guessed) throw new UsageFailure(`unrecognized option; if you mean '${guessed.name}', write it in full`);
    if (parsed.request) {
      yield* invocation.process.stdout.write(formatHelp({ ...definition, name: `git ${name}` }));
      return 0;
    }
    return yield* definition.run(invocation, options, { words, paths, all: [...words, ...(paths ?? [])], given });
  }
  return { name, summary, run };
}

export function defineSubcommand<Table extends OptionTable>(definition: Definition<Table, Repository>): Subcommand {
  return defineStandalone({
    ...definition,
    *run(invocation, options, operands) {
      return yield* definition.run(yield* openRepository(invocation), options, operands);
    },
  });
}

/** A subcommand whose first word chooses among actions, as with `git stash pop`. The first action is the default. */
export function defineFamily(family: {
  readonly name: string;
  readonly summary: string;
  readonly actions: readonly Subcommand[];
  /** Whether a word stands for an action, be it one that is not supported. Otherwise any word but an option does. */
  readonly isAction?: (word: string) => boolean;
}): Subcommand {
  const { name, summary, actions, isAction = (word) => !word.startsWith("-") } = family;
  function run(invocation: Invocation, args: readonly string[]): Task<number> {
    const [word, ...rest] = args;
    if (word === undefined || !isAction(word)) return actions[0]!.run(invocation, args);
    const action = actions.find((candidate) => candidate.name === `${name} ${word}`);
    if (action) return action.run(invocation, rest);
    throw fatal(`'git ${name} ${word}' is not supported; use ${actions.map((known) => known.name).join(", ")}`);
  }
  return { name, summary, run };
}

/** The values that options have when none is given. */
export function defaultsOf<Table extends OptionTable>(table: Table): OptionValues<Table> {
  return Object.fromEntries(Object.entries(table).map(([key, { initial }]) => [key, initial])) as OptionValues<Table>;
}
