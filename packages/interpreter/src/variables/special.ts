import { hostName, userId } from "@x/kernel";
import { printCommand } from "@x/parser";
import { loopHeading } from "../compile/loops.ts";
import { historyOf } from "../shell/history.ts";
import { enabledOptions, setOptionNames, shoptNames } from "../shell/options.ts";
import type { Frame, ShellState } from "../shell/state.ts";
import { AssociativeArray, IndexedArray } from "./arrays.ts";
import { Bindings } from "./bindings.ts";
import { type Computed, Flag, type Value } from "./variable.ts";

export const bashVersion = "5.2.15(1)-release";
export const machineType = "x86_64-pc-linux-gnu";

function updateLocale(shell: ShellState): void {
  const { variables } = shell;
  const locale = variables.text("LC_ALL") || variables.text("LC_CTYPE") || variables.text("LANG");
  shell.bytewise = locale === "C" || locale === "POSIX";
}

function checkTraceDescriptor(shell: ShellState): void {
  const text = shell.variables.text("BASH_XTRACEFD");
  if (text && !shell.process.descriptors.get(Number(text)))
    shell.warn(`BASH_XTRACEFD: ${text}: invalid value for trace file descriptor`);
}

function updateCompatibility(shell: ShellState): void {
  const text = shell.variables.text("BASH_COMPAT") || "52";
  const level = /^\d\.?\d$/.test(text) ? Number(text.replace(".", "")) : 0;
  const known = level >= 31 && level <= 52;
  if (!known) shell.warn(`BASH_COMPAT: ${text}: compatibility value out of range`);
  shell.compatibility = known ? level : 52;
  const names = shoptNames.filter((name) => name.startsWith("compat"));
  shell.changeOptions(Object.fromEntries(names.map((name) => [name, name === `compat${level}`])));
}

/** What the shell does when one of these variables is assigned, unset or goes out of scope. */
export const watchers: ReadonlyMap<string, (shell: ShellState) => void> = new Map([
  ["BASH_COMPAT", updateCompatibility],
  ["BASH_XTRACEFD", checkTraceDescriptor],
  ["LANG", updateLocale],
  ["LC_ALL", updateLocale],
  ["LC_CTYPE", updateLocale],
  ["PATH", (shell) => shell.hashed.clear()],
  [
    "OPTIND",
    (shell) => {
      shell.getoptsOffset = 0;
    },
  ],
  ["POSIXLY_CORRECT", (shell) => shell.changeOptions({ posix: shell.variables.get("POSIXLY_CORRECT") !== undefined })],
  ["GLOBIGNORE", (shell) => shell.changeOptions({ dotglob: Boolean(shell.variables.text("GLOBIGNORE")) })],
]);

function fromFrames(shell: ShellState, pick: (frame: Frame) => string): IndexedArray {
  const values: string[] = [];
  for (let frame = shell.frame; frame; frame = frame.caller) values.push(pick(frame));
  shell.budget.charge(values.length);
  return new IndexedArray(values);
}

function toAssociative(entries: Iterable<readonly [string, string]>): AssociativeArray {
  const array = new AssociativeArray();
  for (const [key, value] of entries) array.set(key, value);
  return array;
}

/** The Park-Miller generator, folded to 15 bits and never repeating a value, so that a seed gives bash's sequence. */
function nextRandom(shell: ShellState): number {
  shell.random ??= { seed: Math.floor(Math.random() * 0x7fffffff), last: 0, chosen: false };
  const { random } = shell;
  const previous = random.last;
  while (random.last === previous) {
    random.seed = ((random.seed || 123459876) * 16807) % 0x7fffffff;
    random.last = ((random.seed >>> 16) ^ (random.seed & 0xffff)) & 0x7fff;
  }
  return random.last;
}

const wholeNumber = (text: string): number => Number.parseInt(text, 10) || 0;

const computed: readonly (readonly [string, number, Computed])[] = [
  ["_", 0, { get: (shell) => shell.lastArgument }],
  ["BASHOPTS", Flag.readonly, { get: (shell) => enabledOptions(shell.options, shoptNames) }],
  ["BASHPID", Flag.integer, { get: (shell) => shell.process.pid }],
  [
    "BASH_ALIASES",
    0,
    {
      get: (shell) => toAssociative(shell.aliases.entries()),
      setElement: (shell, name, text) => shell.aliases.set(`${name}`, text),
    },
  ],
  [
    "BASH_ARGC",
    0,
    { get: (shell) => new IndexedArray(argumentLists(shell).map(({ length }) => `${length}`)), permanent: true },
  ],
  [
    "BASH_ARGV",
    0,
    { get: (shell) => new IndexedArray(argumentLists(shell).flatMap((args) => args.toReversed())), permanent: true },
  ],
  [
    "BASH_ARGV0",
    0,
    {
      get: (shell) => shell.name,
      set(shell, value) {
        shell.name = value;
      },
    },
  ],
  [
    "BASH_CMDS",
    0,
    {
      get: (shell) => toAssociative([...shell.hashed.entries()].map(([name, { path }]) => [name, path])),
      setElement: (shell, name, path) => shell.hashed.set(`${name}`, { path, hits: 0 }),
    },
  ],
  ["BASH_COMMAND", 0, { get: currentCommand }],
  ["BASH_EXECUTION_STRING", 0, { get: (shell) => shell.invocation.text }],
  ["BASH_LINENO", 0, { get: (shell) => fromFrames(shell, ({ callLine }) => `${callLine}`), permanent: true }],
  ["BASH_SOURCE", 0, { get: (shell) => fromFrames(shell, ({ source }) => source), permanent: true }],
  [
    "BASH_SUBSHELL",
    0,
    {
      get: (shell) => shell.subshellDepth,
      set(shell, value) {
        shell.subshellDepth = wholeNumber(value);
      },
    },
  ],
  [
    "DIRSTACK",
    0,
    {
      get: (shell) => new IndexedArray([shell.directory, ...shell.directoryStack]),
      setElement(shell, index, path) {
        shell.directoryStack = shell.directoryStack.map((old, place) => (place + 1 === index ? path : old));
      },
    },
  ],
  ["EPOCHREALTIME", 0, { get: (shell) => (shell.process.now() / 1000).toFixed(6) }],
  ["EPOCHSECONDS", 0, { get: (shell) => Math.floor(shell.process.now() / 1000) }],
  ["FUNCNAME", 0, { get: (shell) => (shell.functionDepth > 0 ? fromFrames(shell, ({ name }) => name) : undefined) }],
  ["GROUPS", 0, { get: ({ process }) => new IndexedArray([`${process.user.shownIds?.group ?? userId}`]) }],
  [
    "HISTCMD",
    Flag.integer,
    { get: (shell) => (shell.options.history ? historyOf(shell).base + historyOf(shell).entries.length - 1 : 0) },
  ],
  ["LINENO", 0, { get: (shell) => shell.line }],
  ["PIPESTATUS", 0, { get: ({ pipeStatus }) => new IndexedArray([pipeStatus].flat().map(String)) }],
  ["PPID", Flag.integer | Flag.readonly, { get: (shell) => shell.parentPid }],
  [
    "RANDOM",
    Flag.integer,
    {
      get: nextRandom,
      set(shell, value) {
        shell.random = { seed: wholeNumber(value) >>> 0, last: 0, chosen: true };
      },
    },
  ],
  [
    "SECONDS",
    Flag.integer,
    {
      get: (shell) => Math.floor((shell.process.now() - shell.startTime) / 1000),
      set(shell, value) {
        shell.startTime = shell.process.now() - 1000 * wholeNumber(value);
      },
    },
  ],
  ["SHELLOPTS", Flag.readonly, { get: (shell) => enabledOptions(shell.options, setOptionNames) }],
  ["SRANDOM", Flag.integer, { get: () => crypto.getRandomValues(new Uint32Array(1))[0] }],
];

/** Innermost first. A file that is sourced without arguments counts as its own; other calls count only for a debugger. */
function argumentLists(shell: ShellState): (readonly string[])[] {
  const { frame: innermost, options, functionDepth, invocation, debuggedFrom } = shell;
  const lists: (readonly string[])[] = [];
  for (let frame = innermost; frame; frame = frame.caller) {
    if (frame.name === "source" && frame.args.length === 0) lists.push([frame.source]);
    else if (frame.debugged) lists.push(frame.args);
  }
  const outermost = debuggedFrom ?? (options.extdebug || functionDepth === 0 ? invocation.args : undefined);
  return outermost ? [...lists, outermost] : lists;
}

function currentCommand(shell: ShellState): string {
  const node = shell.traps.interrupted ?? shell.command;
  if (node?.type === "For" || node?.type === "Select") return loopHeading(node);
  if (node?.type === "Case") return `case ${node.subject.text} in `;
  return node ? printCommand(node) : "";
}

const constants: readonly (readonly [string, number, Value])[] = [
  ["BASH", 0, "/usr/bin/bash"],
  [
    "BASH_LOADABLES_PATH",
    0,
    "/usr/local/lib/bash:/usr/lib/bash:/opt/local/lib/bash:/usr/pkg/lib/bash:/opt/pkg/lib/bash:.",
  ],
  ["BASH_VERSINFO", Flag.readonly, new IndexedArray(["5", "2", "15", "1", "release", machineType])],
  ["BASH_VERSION", 0, bashVersion],
  ["COMP_WORDBREAKS", 0, " \t\n\"'@><=;|&(:"],
  ["EUID", Flag.integer | Flag.readonly, userId],
  ["HOSTNAME", 0, hostName],
  ["HOSTTYPE", 0, "x86_64"],
  ["IFS", 0, " \t\n"],
  ["MACHTYPE", 0, machineType],
  ["OPTERR", 0, "1"],
  ["OPTIND", Flag.integer | Flag.watched, 1],
  ["OSTYPE", 0, "linux-gnu"],
  ["PATH", Flag.watched, "/usr/local/bin:/usr/local/sbin:/usr/bin:/usr/sbin:/bin:/sbin:."],
  ["PS4", 0, "+ "],
  ["SHELL", 0, "/bin/bash"],
  ["TERM", 0, "dumb"],
  ["UID", Flag.integer | Flag.readonly, userId],
];

let initial: Bindings | undefined;

/** The variables that every shell starts with. They are made once, and shared until a shell changes them. */
export function initialBindings(): Bindings {
  if (initial) return initial;
  initial = new Bindings();
  for (const [name, flags, value] of constants) Object.assign(initial.edit(name, 0), { flags, value });
  for (const [name, flags, source] of computed) Object.assign(initial.edit(name, 0), { flags, computed: source });
  return initial;
}
