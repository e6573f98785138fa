import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { inHashOrder } from "../../variables/arrays.ts";
import { type Builtin, type ParsedArguments, parseArguments, usageError } from "../builtin.ts";
import {
  type Action,
  asOptions,
  parseSpecification,
  quoteName,
  type Specification,
  settingNames,
} from "./specification.ts";

type Specifications = ReadonlyMap<string, Specification>;

/** The size of bash's table, which decides the order of a listing. */
const buckets = 512;

/** The names under which bash keeps the specifications for any command, an empty line and a line's first word. */
const reservedNames = Object.entries({ D: "_DefaultCmD_", E: "_EmptycmD_", I: "_InitialWorD_" });

/** Keeps and lists specifications, so that scripts which register them run. Nothing here completes a line. */
export const complete: Builtin = {
  name: "complete",
  usage:
    "complete [-abcdefgjksuv] [-pr] [-DEI] [-o option] [-A action] [-G globpat] [-W wordlist] [-F function] " +
    "[-C command] [-X filterpat] [-P prefix] [-S suffix] [name ...]",
  run(shell, args) {
    const parsed = parseSpecification(shell, complete, "prDEI", args);
    if (typeof parsed === "number") return parsed;
    const { options, specification } = parsed;
    const names = namesOf(parsed);
    const known = specificationsOf(shell);
    if (options.has("p") || (options.size === 0 && names.length === 0)) {
      return list(shell, complete, names.length > 0 ? names : inHashOrder(known.keys(), buckets), asOptions);
    }
    if (options.has("r")) return remove(shell, names);
    if (names.length === 0) return usageError(shell, complete);
    shell.budget.charge(known.size);
    shell.completions = new Map([...known, ...names.map((name) => [name, specification] as const)]);
    return 0;
  },
};

export const compopt: Builtin = {
  name: "compopt",
  usage: "compopt [-o|+o option] [-DEI] [name ...]",
  run(shell, args) {
    const uses: [letter: string, value: string][] = [];
    const parsed = parseArguments(shell, compopt, "+o:DEI", args, uses);
    if (typeof parsed === "number") return parsed;
    const changes = new Map(uses.filter(([key]) => key.endsWith("o")).map(([key, name]) => [name, key === "o"]));
    const bad = [...changes.keys()].find((name) => !settingNames.includes(name));
    if (bad !== undefined) return shell.fail(`compopt: ${bad}: invalid option name`, 2);
    const names = namesOf(parsed);
    if (names.length === 0) return shell.fail("compopt: not currently executing completion function");
    if (changes.size === 0) return list(shell, compopt, names, allSettings);
    const known = new Map(specificationsOf(shell));
    let status = 0;
    for (const name of names) {
      const old = known.get(name);
      if (!old) status = unknown(shell, compopt, name);
      else
        known.set(name, {
          ...old,
          settings: settingNames.filter((one) => changes.get(one) ?? old.settings.includes(one)),
        });
    }
    shell.completions = known;
    return status;
  },
};

function allSettings({ settings }: Specification): string[] {
  return settingNames.map((name) => `${settings.includes(name) ? "-" : "+"}o ${name}`);
}

/** What `complete` has been told, as JSON data. */
export interface SavedCompletion {
  readonly name: string;
  readonly settings: readonly string[];
  readonly actions: readonly string[];
  readonly texts: readonly (readonly [letter: string, text: string])[];
}

export function saveCompletions(shell: ShellState): SavedCompletion[] {
  return [...specificationsOf(shell)].map(([name, { texts, ...rest }]) => ({ name, ...rest, texts: [...texts] }));
}

export function loadCompletions(shell: ShellState, saved: readonly SavedCompletion[]): void {
  const entries = saved.map(
    ({ name, settings, actions, texts }) =>
      [name, { settings, actions: actions as Action[], texts: new Map(texts) }] as const,
  );
  if (entries.length > 0) shell.completions = new Map(entries);
}

function specificationsOf(shell: ShellState): Specifications {
  return shell.completions ?? new Map();
}

function namesOf({ options, operands }: ParsedArguments): readonly string[] {
  const reserved = reservedNames.find(([letter]) => options.has(letter));
  return reserved ? [reserved[1]] : operands;
}

function list(
  shell: ShellState,
  builtin: Builtin,
  names: readonly string[],
  describe: (specification: Specification) => string[],
): Outcome {
  const known = specificationsOf(shell);
  let status = 0;
  let listing = "";
  for (const name of names) {
    const specification = known.get(name);
    if (specification) listing += `${[builtin.name, ...describe(specification), showName(name)].join(" ")}\n`;
    else status = unknown(shell, builtin, name);
  }
  return shell.print(listing, status);
}

function remove(shell: ShellState, names: readonly string[]): number {
  const rest = new Map(names.length > 0 ? specificationsOf(shell) : []);
  let status = 0;
  for (const name of names) if (!rest.delete(name)) status = unknown(shell, complete, name);
  shell.completions = rest;
  return status;
}

function showName(name: string): string {
  const reserved = reservedNames.find(([, reservedName]) => reservedName === name);
  return reserved ? `-${reserved[0]}` : quoteName(name);
}

function unknown(shell: ShellState, builtin: Builtin, name: string): number {
  return shell.fail(`${builtin.name}: ${name}: no completion specification`);
}
