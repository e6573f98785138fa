import { awaited, type Command, type LazyCommand, loadCommand, type Process, type Task } from "@x/kernel";
import { stockCommands } from "@x/shell/adapter";
import type { BashOptions } from "./options.ts";

type Entry = Command | LazyCommand;

const networkNames: readonly string[] = ["curl", "wget"];
/** Builtins of bash that just-bash counts as commands, so that the option `commands` can leave them out. */
const optionalBuiltins: readonly string[] = ["alias", "echo", "history", "printf", "pwd", "unalias"];
/** Names that just-bash lists as commands, and that are a part of the shell here. */
const fixedNames: readonly string[] = ["help", "time", "sqlite3"];

/** What the option `commands` may name. */
export function getCommandNames(): string[] {
  const utilities = [...stockCommands().keys()].filter((name) => !networkNames.includes(name));
  return [...new Set([...utilities, ...optionalBuiltins, ...fixedNames])];
}

export function getNetworkCommandNames(): string[] {
  return [...networkNames];
}

export function getPythonCommandNames(): string[] {
  return ["python3", "python"];
}

export function getJavaScriptCommandNames(): string[] {
  return ["js-exec", "node"];
}

/** As in just-bash, `commands` has no say over those that another option brings. */
export function chooseUtilities({ commands, network, fetch, sleep }: BashOptions, runtimes: readonly Entry[]): Entry[] {
  const known = new Set(
    commands && [...getCommandNames(), ...networkNames, ...getPythonCommandNames(), ...getJavaScriptCommandNames()],
  );
  const unknown = commands?.find((name) => !known.has(name));
  if (unknown !== undefined) throw new TypeError(`Bash: options.commands: there is no command named ${unknown}`);
  const isListed = ({ name }: Entry): boolean => commands?.includes(name) ?? true;
  return [
    ...[...stockCommands().values()]
      .filter((entry) => (networkNames.includes(entry.name) ? (network ?? fetch) : isListed(entry)))
      .map((entry) => (sleep && entry.name === "sleep" ? onClock(entry, sleep) : entry)),
    ...runtimes.filter((entry) => entry.name !== "sqlite3" || isListed(entry)),
  ];
}

export function unlistedBuiltins({ commands }: BashOptions): string[] {
  return commands ? optionalBuiltins.filter((name) => !commands.includes(name)) : [];
}

/** `sleep`, whose process waits by the embedder's clock. */
function onClock(entry: Entry, wait: (ms: number) => Promise<void>): Command {
  return {
    name: entry.name,
    summary: entry.summary,
    *run(process: Process): Task<number> {
      process.sleep = (ms) => awaited(wait(ms));
      return yield* (yield* awaited(loadCommand(entry))).run(process);
    },
  };
}
