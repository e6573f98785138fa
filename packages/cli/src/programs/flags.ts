import { Failure } from "../failure.ts";
import { choice, commaList, type Flag, type FlagValues, text, toggle } from "../flags/declare.ts";

/** `pattern` captures a number, and perhaps one of the letters K, M, G and T, which are powers of 1024. */
function cap(
  spelling: string,
  placeholder: string,
  pattern: RegExp,
  example: string,
  help: string,
): Flag<number | undefined> {
  return {
    spellings: [spelling],
    placeholder,
    help,
    initial: undefined,
    read(argument) {
      const [, number, unit = " "] = pattern.exec(argument) ?? [];
      const amount = Math.floor(Number(number) * 1024 ** " KMGT".indexOf(unit.toUpperCase()));
      if (!(Number.isSafeInteger(amount) && amount > 0))
        throw new Failure(`${spelling} ${argument}: expected ${example}`);
      return amount;
    },
  };
}

const allow = commaList(
  "--allow",
  "NAME,...",
  "let scripts run these real programs, or with '*' all, in the OS sandbox",
  {
    accepts: (name) => name === "*" || /^(\/.*\/|\/)?[^/\s*]+$/.test(name),
    expected: "names or absolute paths, as in git,npm, or '*'",
  },
);

export const bubblewrapFlag = text(
  ["--bubblewrap"],
  "FILE",
  "the bwrap to use; the default is $NACRE_BWRAP, or the one on PATH",
);

export const programFlags = {
  allow,
  net: choice("--net", ["on", "off"], "whether real programs get the host's network; the default is off"),
  osSandbox: choice("--os-sandbox", ["auto", "none"], "with none, real programs run with all your rights"),
  bubblewrap: bubblewrapFlag,
  memMax: cap(
    "--mem-max",
    "SIZE",
    /^(\d+(?:\.\d+)?)(?:([KMGT])(?:i?B)?)?$/i,
    "a size, such as 512M",
    "cap a real program's memory",
  ),
  cpuQuota: cap(
    "--cpu-quota",
    "PERCENT",
    /^(\d+)%?$/,
    "a percentage, such as 150%",
    "cap its CPU time; 100% is one core",
  ),
  tasksMax: cap("--tasks-max", "N", /^(\d+)$/, "a number, such as 256", "cap its processes and threads"),
  unsafeHost: toggle(["--unsafe-host"], "give scripts the whole disk and every program, with no sandbox"),
};

export type ProgramFlags = FlagValues<typeof programFlags>;

export function runsPrograms({ allow = [], unsafeHost = false }: Partial<ProgramFlags>): boolean {
  return allow.length > 0 || unsafeHost;
}

export function sandboxOf({ osSandbox, unsafeHost }: Partial<ProgramFlags>): "auto" | "none" {
  return osSandbox ?? (unsafeHost ? "none" : "auto");
}

/** Only bubblewrap can show a program a directory at another path than its real one. */
export function needsRealPaths(flags: Partial<ProgramFlags>): boolean {
  return runsPrograms(flags) && (flags.osSandbox === "none" || process.platform !== "linux");
}
