import { attempt, type Command, normalizePath, type Process, SystemError, type Task } from "@x/kernel";
import { PatternError } from "@x/pattern";
import { Failure, UsageFailure } from "@x/utility";
import { subcommands } from "./commands/all.ts";
import { fatal, GitFailure } from "./failure.ts";
import type { GitOptions, Subtree } from "./index.ts";
import type { Setting } from "./repository/config.ts";
import { normalizeKey } from "./repository/config-format.ts";
import { asLines } from "./text.ts";

const version = "git version 2.39.5 (nacre)\n";
/** These turn off what never happens here. */
const needlessOptions = new Set(["--no-pager", "-P", "--no-optional-locks"]);

export function createCommand({ subtree, settings }: GitOptions): Command {
  const mounted = subtree && normalizeSubtree(subtree);
  return {
    name: "git",
    *run(process) {
      try {
        return yield* dispatch(process, mounted, settings);
      } catch (error) {
        const failure = asFailure(error);
        yield* process.stderr.write(`${failure.message}\n`);
        return failure.status ?? 128;
      }
    },
  };
}

function normalizeSubtree({ directory, prefix, gitDirectory, commonDirectory }: Subtree): Subtree {
  return {
    directory: normalizePath(directory),
    prefix: `${normalizePath(`/${prefix}`)}/`.replace(/^\/+/, ""),
    gitDirectory: normalizePath(gitDirectory),
    commonDirectory: normalizePath(commonDirectory),
  };
}

function asFailure(error: unknown): GitFailure {
  if (error instanceof GitFailure) return error;
  if (error instanceof UsageFailure) {
    const problem = error.message.replace(/^(unrecognized|invalid) option/, "unknown or unsupported option");
    return new GitFailure(`error: ${problem}\nAdd --help to list the options that this git supports.`, 129);
  }
  if (error instanceof Failure || error instanceof SystemError || error instanceof PatternError)
    return fatal(error.message);
  throw error;
}

function* dispatch(process: Process, subtree: Subtree | undefined, userSettings: GitOptions["settings"]): Task<number> {
  const args = process.argv.slice(1);
  const settings: Setting[] = [];
  while (args[0]?.startsWith("-") && !/^(-h|--help|-v|--version)$/.test(args[0])) {
    const option = args.shift()!;
    if (needlessOptions.has(option)) continue;
    if (option === "--no-replace-objects") {
      settings.push(["core.usereplacerefs", "false"]);
      continue;
    }
    if (option !== "-C" && option !== "-c") throw new GitFailure(`unknown or unsupported option: ${option}`, 129);
    const value = args.shift();
    if (value === undefined) throw new GitFailure(`error: ${option} requires a value`, 129);
    if (option === "-c") {
      const [key = "", ...rest] = value.split("=");
      settings.push([normalizeKey(key), rest.length > 0 ? rest.join("=") : "true", rest.length === 0]);
      continue;
    }
    const error = yield* attempt(process.files.changeDirectory(value || "."));
    if (error instanceof SystemError) throw fatal(`cannot change to '${value}': ${error.message}`);
  }
  const [name, ...rest] = args;
  if (name === undefined || /^(-h|(--)?help|-v|(--)?version)$/.test(name)) {
    yield* process.stdout.write(name?.includes("v") ? version : usage());
    return name === undefined ? 1 : 0;
  }
  const subcommand = subcommands.find((candidate) => candidate.name === name);
  if (subcommand) return yield* subcommand.run({ process, settings, subtree, userSettings }, rest);
  const names = subcommands.map((candidate) => candidate.name).join(", ");
  const message = `git: '${name}' is not supported by this git, which has: ${names}`;
  throw new GitFailure([message, process.hint("git")].filter(Boolean).join("\n"), 128);
}

function usage(): string {
  const rows = subcommands.map(({ name, summary }) => `   ${name.padEnd(14)}${summary}`);
  return asLines(["usage: git [-C <path>] [-c <name>=<value>] <command> [<args>]", "", ...rows]);
}
