import { applyMode, formatPermissions, parseMode } from "@x/utility";
import { type Builtin, parseArguments } from "../builtin.ts";

const permissions = 0o777;

export const umask: Builtin = {
  name: "umask",
  usage: "umask [-p] [-S] [mode]",
  run(shell, args) {
    const parsed = parseArguments(shell, umask, "Sp", args);
    if (typeof parsed === "number") return parsed;
    const { process } = shell;
    const symbolic = parsed.options.has("S");
    const [mode] = parsed.operands;
    if (mode === undefined) {
      const command = parsed.options.has("p") ? `umask ${symbolic ? "-S " : ""}` : "";
      return shell.print(
        `${command}${symbolic ? symbols(process.umask) : process.umask.toString(8).padStart(4, "0")}\n`,
      );
    }
    const fault = faultOf(mode);
    if (fault) return shell.fail(`umask: ${fault}`);
    const mask = /^\d/.test(mode)
      ? Number.parseInt(mode, 8)
      : ~applyMode(parseMode(mode)!, ~process.umask & permissions);
    process.umask = mask & permissions;
    return symbolic ? shell.print(`${symbols(process.umask)}\n`) : 0;
  },
};

function symbols(mask: number): string {
  const allowed = formatPermissions(~mask & permissions);
  return `u=${allowed.slice(0, 3)},g=${allowed.slice(3, 6)},o=${allowed.slice(6)}`.replaceAll("-", "");
}

/** Bash takes less than `chmod` does: one operator to a clause, and only `r`, `w` and `x`. */
function faultOf(mode: string): string | undefined {
  if (/^\d/.test(mode)) return /^0*[0-7]{1,4}$/.test(mode) ? undefined : `${mode}: octal number out of range`;
  const rest = mode.replace(/^([ugoa]*[-+=][rwx]*,)*[ugoa]*/, "");
  if (!/^[-+=]/.test(rest)) return `\`${rest[0] ?? "\0"}': invalid symbolic mode operator`;
  const stray = /[^rwx]/.exec(rest.slice(1));
  return stray ? `\`${stray[0]}': invalid symbolic mode character` : undefined;
}
