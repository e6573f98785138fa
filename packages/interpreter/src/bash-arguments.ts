import { type OptionName, optionLetters, setOptionNames, shoptNames } from "./shell/options.ts";

/** What bash's own command line asks for. */
export interface BashArguments {
  readonly options: ReadonlyMap<OptionName, boolean>;
  /** `c` for a command string, `s` for standard input, and `""` for a file. */
  readonly input: "c" | "s" | "";
  readonly interactive: boolean;
  readonly request?: "help" | "version";
  readonly operands: readonly string[];
}

/** Start-up files and line editing do not exist here, so there is nothing for these to switch off. */
const withoutEffect = new Set(["--norc", "--noprofile", "--noediting"]);
const longOptions: ReadonlyMap<string, OptionName> = new Map([
  ["--login", "login_shell"],
  ["--posix", "posix"],
  ["--verbose", "verbose"],
]);

/** Gives what they ask for, or the message for a mistake. */
export function parseBashArguments(args: readonly string[]): BashArguments | string {
  const options = new Map<OptionName, boolean>();
  const modes = new Set<string>();
  const rest = [...args];
  while (/^[-+]/.test(rest[0] ?? "")) {
    const arg = rest.shift()!;
    if (arg === "--" || arg === "-") break;
    if (arg === "--help" || arg === "--version")
      return { options, input: "", interactive: false, request: arg === "--help" ? "help" : "version", operands: [] };
    const long = longOptions.get(arg);
    if (long) options.set(long, true);
    else if (arg === "--rcfile" || arg === "--init-file") rest.shift();
    else if (arg.startsWith("--") && !withoutEffect.has(arg)) return `${arg}: invalid option`;
    for (const letter of arg.startsWith("--") ? "" : arg.slice(1)) {
      if ("csil".includes(letter)) {
        modes.add(letter);
        continue;
      }
      const option =
        letter === "o" || letter === "O"
          ? namedOption(letter, rest.shift())
          : { name: optionLetters.get(letter), mistake: `${arg[0]}${letter}: invalid option` };
      if (!option.name) return option.mistake;
      options.set(option.name, arg[0] === "-");
    }
  }
  if (modes.has("c") && rest.length === 0) return "-c: option requires an argument";
  if (modes.has("l")) options.set("login_shell", true);
  const input = modes.has("c") ? "c" : modes.has("s") || rest.length === 0 ? "s" : "";
  return { options, input, interactive: modes.has("i"), operands: rest };
}

function namedOption(letter: "o" | "O", text: string | undefined): { name: OptionName | undefined; mistake: string } {
  const known: readonly OptionName[] = letter === "o" ? setOptionNames : shoptNames;
  const mistake =
    text === undefined
      ? `-${letter}: option requires an argument`
      : `${text}: invalid ${letter === "o" ? "" : "shell "}option name`;
  return { name: known.find((name) => name === text), mistake };
}
