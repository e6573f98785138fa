import { defaultLimits, isOptionName, type LimitName, type Limits, strictLimits } from "@x/shell";
import { Failure } from "../failure.ts";
import { type Flag, type FlagValues, list, toggle } from "../flags/declare.ts";

function amount(text: string, what: string): number {
  if (text === "none") return Number.POSITIVE_INFINITY;
  if (!/^\d*\.?\d+(e\d+)?$/.test(text)) throw new Failure(`${what}: expected a number, or none`);
  return Number(text);
}

const timeout: Flag<number | undefined> = {
  spellings: ["--timeout"],
  placeholder: "SECONDS",
  help: "stop a run after this long; the default is 120, and none at a prompt",
  initial: undefined,
  read: (argument) => 1000 * amount(argument, `--timeout ${argument}`),
};

const limit: Flag<Partial<Limits>> = {
  spellings: ["--limit"],
  placeholder: "NAME=N",
  help: "set a limit, such as maxOutputBytes=1e6; `strict` takes the preset",
  initial: {},
  read(argument, previous) {
    if (argument === "strict") return { ...strictLimits, ...previous };
    const [name = "", value = ""] = argument.split("=");
    if (!Object.hasOwn(defaultLimits, name)) {
      throw new Failure(`--limit ${argument}: the limits are ${Object.keys(defaultLimits).join(", ")}`);
    }
    return { ...previous, [name as LimitName]: amount(value, `--limit ${argument}`) };
  },
};

const env: Flag<Readonly<Record<string, string>>> = {
  spellings: ["--env"],
  placeholder: "NAME[=VALUE]",
  help: "export a variable to the script; without a value, the host's own",
  initial: {},
  read(argument, previous) {
    const [, name, given] = /^([A-Za-z_]\w*)(?:=(.*))?$/s.exec(argument) ?? [];
    if (!name) throw new Failure(`--env ${argument}: expected NAME=VALUE`);
    const value = given ?? process.env[name];
    if (value === undefined) throw new Failure(`--env ${name}: it is not set; give ${name}=VALUE`);
    return { ...previous, [name]: value };
  },
};

export const settingFlags = {
  errexit: toggle(["-e", "--errexit"], "exit when a command fails"),
  nounset: toggle(["-u"], "treat an unset variable as an error"),
  xtrace: toggle(["-x"], "print each command before it runs"),
  on: list(["-o", "-O"], "OPTION", "turn on an option of set -o or of shopt"),
  off: list(["+o", "+O"], "OPTION", "turn one off"),
  timeout,
  limit,
  env,
};

type SettingFlags = FlagValues<typeof settingFlags>;

/** The options of `set` and `shopt` that the flags ask for. */
export function chooseSwitches(flags: SettingFlags): Record<string, boolean> {
  const on = [...(["errexit", "nounset", "xtrace"] as const).filter((name) => flags[name]), ...flags.on];
  const unknown = [...on, ...flags.off].find((name) => !isOptionName(name));
  if (unknown !== undefined) throw new Failure(`${unknown}: invalid option name`);
  return Object.fromEntries([...on.map((name) => [name, true]), ...flags.off.map((name) => [name, false])]);
}
