import { type Builtin, parseArguments } from "../builtin.ts";

/** There is no line editor. As in a script under bash, a binding succeeds with a warning; nothing can be listed. */
export const bind: Builtin = {
  name: "bind",
  usage:
    "bind [-lpsvPSVX] [-m keymap] [-f filename] [-q name] [-u name] [-r keyseq] [-x keyseq:shell-command] " +
    "[keyseq:readline-function or readline-command]",
  run(shell, args) {
    shell.warn("bind: warning: line editing not enabled");
    const parsed = parseArguments(shell, bind, "lpsvPSVXm:f:q:u:r:x:", args);
    if (typeof parsed === "number") return parsed;
    const query = [..."lpsvPSVXq"].find((letter) => parsed.options.has(letter));
    return query ? shell.fail(`bind: -${query}: not supported, since there is no line editor`, 2) : 0;
  },
};
