import { inSingleQuotes } from "@x/expand";
import { toTask } from "@x/kernel";
import type { Shell } from "../../shell/shell.ts";
import { inHashOrder } from "../../variables/arrays.ts";
import { type Builtin, parseArguments, usageError } from "../builtin.ts";

/** Each command's specification, as the options that would set it again. */
type Specifications = ReadonlyMap<string, string>;

const NOTE = "complete";
const BUCKETS = 512;
const SETTINGS = ["bashdefault", "default", "dirnames", "filenames", "noquote", "nosort", "nospace", "plusdirs"];

// biome-ignore format: a table
const LETTERED_ACTIONS = Object.entries({
  alias: "a", builtin: "b", command: "c", directory: "d", export: "e", file: "f", group: "g", job: "j", keyword: "k",
  service: "s", user: "u", variable: "v",
});

// biome-ignore format: a table
const NAMED_ACTIONS = [
  "arrayvar", "binding", "disabled", "enabled", "function", "helptopic", "hostname", "running", "setopt", "shopt",
  "signal", "stopped",
];

/** The names under which bash keeps the specifications for any command, an empty line and a line's first word. */
const RESERVED_NAMES = Object.entries({ D: "_DefaultCmD_", E: "_EmptycmD_", I: "_InitialWorD_" });

/** Keeps and lists specifications, so that scripts which register them run. Nothing here completes a line. */
export const complete: Builtin = {
  name: "complete",
  usage:
    "complete [-abcdefgjksuv] [-pr] [-DEI] [-o option] [-A action] [-G globpat] [-W wordlist] [-F function] " +
    "[-C command] [-X filterpat] [-P prefix] [-S suffix] [name ...]",
  *run(shell, args) {
    const uses: [letter: string, value: string][] = [];
    const parsed = parseArguments(shell, complete, "abcdefgjko:prsuvA:G:W:P:S:X:F:C:DEI", args, uses);
    if (typeof parsed === "number") return parsed;
    const { options } = parsed;
    const specification = specify(shell, uses, options);
    if (typeof specification === "number") return specification;
    const reserved = RESERVED_NAMES.find(([letter]) => options.has(letter));
    const names = reserved ? [reserved[1]] : parsed.operands;
    const known = (shell.notes.get(NOTE) as Specifications | undefined) ?? new Map<string, string>();
    if (options.has("p") || (options.size === 0 && names.length === 0)) {
      let status = 0;
      for (const name of names.length > 0 ? names : inHashOrder(known.keys(), BUCKETS)) {
        if (known.has(name)) yield* toTask(shell.print(`complete ${known.get(name)}${showName(name)}\n`));
        else status = unknown(shell, name);
      }
      return status;
    }
    if (options.has("r")) return remove(shell, known, names);
    if (names.length === 0) return usageError(shell, complete);
    shell.notes.set(NOTE, new Map([...known, ...names.map((name) => [name, specification] as const)]));
    return 0;
  },
};

function specify(
  shell: Shell,
  uses: readonly [string, string][],
  options: ReadonlyMap<string, string>,
): string | number {
  const valuesOf = (option: string): string[] => uses.filter(([letter]) => letter === option).map(([, value]) => value);
  const settings = valuesOf("o");
  const actions = valuesOf("A");
  const badSetting = settings.find((name) => !SETTINGS.includes(name));
  if (badSetting !== undefined) return shell.fail(`complete: ${badSetting}: invalid option name`, 2);
  const actionNames = [...NAMED_ACTIONS, ...LETTERED_ACTIONS.map(([name]) => name)];
  const badAction = actions.find((name) => !actionNames.includes(name));
  if (badAction !== undefined) return shell.fail(`complete: ${badAction}: invalid action name`, 2);
  const lettered = LETTERED_ACTIONS.filter(([name, letter]) => options.has(letter) || actions.includes(name));
  const texts = [..."GWPSXC"].filter((letter) => options.has(letter));
  return [
    ...SETTINGS.filter((name) => settings.includes(name)).map((name) => `-o ${name} `),
    ...lettered.map(([, letter]) => `-${letter} `),
    ...NAMED_ACTIONS.filter((name) => actions.includes(name)).map((name) => `-A ${name} `),
    ...texts.map((letter) => `-${letter} ${inSingleQuotes(options.get(letter)!)} `),
    options.has("F") ? `-F ${showName(options.get("F")!)} ` : "",
  ].join("");
}

function remove(shell: Shell, known: Specifications, names: readonly string[]): number {
  const rest = new Map(names.length > 0 ? known : []);
  let status = 0;
  for (const name of names) if (!rest.delete(name)) status = unknown(shell, name);
  shell.notes.set(NOTE, rest);
  return status;
}

function showName(name: string): string {
  const reserved = RESERVED_NAMES.find(([, reservedName]) => reservedName === name);
  if (reserved) return `-${reserved[0]}`;
  return /^$|^[~#]|[\s'"\\|&;()<>!{}*[?\]^$`]/.test(name) ? inSingleQuotes(name) : name;
}

function unknown(shell: Shell, name: string): number {
  return shell.fail(`complete: ${name}: no completion specification`);
}
