import { inSingleQuotes } from "@x/expand";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, type ParsedArguments, parseArguments } from "../builtin.ts";

/** How to complete a word, as the options of `complete` and `compgen` say it. */
export interface Specification {
  /** The arguments of `-o`. */
  readonly settings: readonly string[];
  readonly actions: readonly Action[];
  /** The arguments of `-G`, `-W`, `-P`, `-S`, `-X`, `-C` and `-F`. */
  readonly texts: ReadonlyMap<string, string>;
}

export const settingNames = [
  "bashdefault",
  "default",
  "dirnames",
  "filenames",
  "noquote",
  "nosort",
  "nospace",
  "plusdirs",
];

/** Each action's letter, if it has one, in the order in which they give their words. */
// biome-ignore format: a table
const actionLetters = {
  alias: "a", arrayvar: "", binding: "", builtin: "b", disabled: "", enabled: "", export: "e", function: "",
  helptopic: "", hostname: "", job: "j", keyword: "k", running: "", setopt: "", shopt: "", signal: "", stopped: "",
  variable: "v", command: "c", file: "f", user: "u", group: "g", service: "s", directory: "d",
};

export type Action = keyof typeof actionLetters;

const everyAction = Object.keys(actionLetters) as Action[];

/** On a mistake it has told the user, and gives the status. */
export function parseSpecification(
  shell: ShellState,
  builtin: Builtin,
  moreLetters: string,
  args: readonly string[],
): (ParsedArguments & { specification: Specification }) | number {
  const uses: [letter: string, value: string][] = [];
  const parsed = parseArguments(shell, builtin, `abcdefgjko:suvA:G:W:P:S:X:F:C:${moreLetters}`, args, uses);
  if (typeof parsed === "number") return parsed;
  const { options } = parsed;
  const valuesOf = (option: string): string[] => uses.filter(([letter]) => letter === option).map(([, value]) => value);
  const settings = valuesOf("o");
  const named = valuesOf("A");
  const badSetting = settings.find((name) => !settingNames.includes(name));
  if (badSetting !== undefined) return shell.fail(`${builtin.name}: ${badSetting}: invalid option name`, 2);
  const badAction = named.find((name) => !Object.hasOwn(actionLetters, name));
  if (badAction !== undefined) return shell.fail(`${builtin.name}: ${badAction}: invalid action name`, 2);
  const actions = everyAction.filter((name) => named.includes(name) || options.has(actionLetters[name]));
  const texts = new Map([...options].filter(([letter]) => "GWPSXCF".includes(letter)));
  return { ...parsed, specification: { settings, actions, texts } };
}

/** The options that would set it again. */
export function asOptions({ settings, actions, texts }: Specification): string[] {
  const letters = actions.map((name) => actionLetters[name]).filter(Boolean);
  return [
    ...settingNames.filter((name) => settings.includes(name)).map((name) => `-o ${name}`),
    ...letters.sort().map((letter) => `-${letter}`),
    ...actions.filter((name) => !actionLetters[name]).map((name) => `-A ${name}`),
    ...[..."GWPSXC"]
      .filter((letter) => texts.has(letter))
      .map((letter) => `-${letter} ${inSingleQuotes(texts.get(letter)!)}`),
    ...(texts.has("F") ? [`-F ${quoteName(texts.get("F")!)}`] : []),
  ];
}

export function quoteName(name: string): string {
  return /^$|^[~#]|[\s'"\\|&;()<>!{}*[?\]^$`]/.test(name) ? inSingleQuotes(name) : name;
}
