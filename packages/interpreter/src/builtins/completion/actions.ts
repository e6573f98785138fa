import {
  attempt,
  compareText,
  decode,
  type Eventually,
  joinPath,
  SystemError,
  signalName,
  type Task,
  toTask,
} from "@x/kernel";
import { jobStatus } from "../../shell/jobs.ts";
import { setOptionNames, shoptNames } from "../../shell/options.ts";
import type { ShellState } from "../../shell/state.ts";
import { Flag } from "../../variables/variable.ts";
import { jobText } from "../jobs/job-spec.ts";
import { helpTopics } from "../lookup/help.ts";
import { isProgram } from "../lookup/meanings.ts";
import { allBuiltins } from "../table.ts";
import type { Action } from "./specification.ts";

const keywords = "if then else elif fi case esac for select while until do done in function time { } ! [[ ]] coproc";

const sortedKeys = (entries: Iterable<[string, unknown]>): string[] =>
  Array.from(entries, ([name]) => name).sort(compareText);

/** Every word that an action could give; only those that start with `prefix` need be among them. */
type Source = (shell: ShellState, prefix: string) => Eventually<readonly string[]>;

const sources: Readonly<Record<Action, Source>> = {
  alias: (shell) => sortedKeys(shell.aliases.entries()),
  arrayvar: (shell) => shell.names().filter((name) => /a/i.test(shell.attributes(name) ?? "")),
  binding: () => [],
  builtin: () => sortedKeys(allBuiltins()),
  disabled: (shell) => sortedKeys(allBuiltins()).filter((name) => !shell.builtins.has(name)),
  enabled: (shell) => sortedKeys(shell.builtins),
  export: (shell) => shell.names().filter((name) => shell.variables.bindings.find(name)!.flags & Flag.exported),
  function: (shell) => sortedKeys(shell.functions.entries()),
  helptopic: () => helpTopics().map(({ name }) => name),
  hostname: (shell) => namesInFile(shell, shell.variables.text("HOSTFILE") ?? "/etc/hosts", /(?<!\S)[^\s\d]\S*/g),
  job: (shell) => jobNames(shell, false),
  keyword: () => keywords.split(" "),
  running: (shell) => jobNames(shell, true),
  setopt: () => setOptionNames,
  shopt: () => shoptNames,
  signal: () => ["EXIT", ...signalNames(), "DEBUG", "ERR", "RETURN"],
  stopped: () => [],
  variable: (shell) => shell.names(),
  command: commands,
  file: (shell, prefix) => paths(shell, prefix, false),
  user: (shell) => namesInFile(shell, "/etc/passwd", /^[^:\n]+/gm),
  group: (shell) => namesInFile(shell, "/etc/group", /^[^:\n]+/gm),
  service: (shell) => namesInFile(shell, "/etc/services", /^[^\s#]+/gm),
  directory: (shell, prefix) => paths(shell, prefix, true),
};

export function* wordsOfAction(shell: ShellState, action: Action, prefix: string): Task<string[]> {
  const words = yield* toTask(sources[action](shell, prefix));
  shell.budget.charge(words.length);
  return words.filter((word) => word.startsWith(prefix));
}

function signalNames(): string[] {
  return Array.from({ length: 64 }, (_, index) => signalName(index + 1)).flatMap((name) => (name ? `SIG${name}` : []));
}

function jobNames({ listedJobs }: ShellState, runningOnly: boolean): string[] {
  return (listedJobs?.table ?? [])
    .filter((job) => !runningOnly || jobStatus(job) === undefined)
    .map((job) => jobText(job).split(/\s/, 1)[0]!)
    .reverse();
}

function* namesInFile(shell: ShellState, path: string, name: RegExp): Task<string[]> {
  const bytes = yield* attempt(shell.files.readFile(path));
  return bytes instanceof SystemError ? [] : (decode(bytes).replace(/#.*/g, "").match(name) ?? []);
}

function* paths(shell: ShellState, prefix: string, directoriesOnly: boolean): Task<string[]> {
  const written = prefix.slice(0, prefix.lastIndexOf("/") + 1);
  const start = prefix.slice(written.length);
  const directory = written.replace(/^~([^/]*)/, (text, user) => shell.tilde(user) ?? text) || ".";
  const entries = yield* attempt(shell.files.list(directory));
  if (entries instanceof SystemError) return [];
  const found: string[] = [];
  for (const name of [...(start === "" ? [] : [".", ".."]), ...entries.map((entry) => entry.name)]) {
    if (!name.startsWith(start)) continue;
    if (!directoriesOnly || (yield* shell.files.probe(joinPath(directory, name)))?.type === "directory")
      found.push(written + name);
  }
  return found;
}

function* commands(shell: ShellState, prefix: string): Task<string[]> {
  const found: string[] = [];
  if (prefix.includes("/")) {
    for (const path of yield* paths(shell, prefix, false))
      if (yield* shell.files.access(path, "execute")) found.push(path);
    return found;
  }
  for (const directory of (shell.variables.text("PATH") ?? "").split(":")) {
    const base = `${directory || "."}/`;
    for (const path of yield* paths(shell, base + prefix, false))
      if (yield* isProgram(shell, path)) found.push(path.slice(base.length));
  }
  return [
    ...sortedKeys(shell.aliases.entries()),
    ...keywords.split(" "),
    ...sortedKeys(shell.functions.entries()),
    ...sortedKeys(shell.builtins),
    ...found,
  ];
}
