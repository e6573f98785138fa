import { isName } from "@x/parser";
import type { ShellState } from "../../shell/state.ts";
import { tryAssign } from "../../variables/assign.ts";
import { Flag, invalidName } from "../../variables/variable.ts";
import { type Builtin, parseArguments, usageError } from "../builtin.ts";

type Found =
  | { readonly kind: "end" }
  | { readonly kind: "option"; readonly letter: string; readonly argument?: string }
  | { readonly kind: "unknown" | "incomplete"; readonly letter: string };

/** `OPTIND`, and how far into that word a cluster of options has been read. */
interface Cursor {
  index: number;
  offset: number;
}

export const getopts: Builtin = {
  name: "getopts",
  usage: "getopts optstring name [arg ...]",
  run(shell, args) {
    const parsed = parseArguments(shell, getopts, "", args);
    if (typeof parsed === "number") return parsed;
    const [letters, name, ...words] = parsed.operands;
    if (letters === undefined || name === undefined) return usageError(shell, getopts);

    const index = Number.parseInt(shell.variables.text("OPTIND") ?? "", 10);
    const cursor = { index: index > 0 ? index : 1, offset: shell.getoptsOffset };
    const found = advance(cursor, letters, words.length > 0 ? words : shell.positional);
    tryAssign(shell, "OPTIND", cursor.index);
    shell.getoptsOffset = cursor.offset;

    const value = report(shell, found, letters.startsWith(":"));
    const status = isName(name) ? tryAssign(shell, name, value, 2) : shell.fail(`getopts: ${invalidName(name)}`);
    return found.kind === "end" ? 1 : status;
  },
};

function advance(cursor: Cursor, letters: string, words: readonly string[]): Found {
  cursor.index = Math.min(cursor.index, words.length + 1);
  const word = words[cursor.index - 1] ?? "";
  if (cursor.offset === 0 || cursor.offset >= word.length) {
    cursor.offset = 0;
    if (word === "--") cursor.index++;
    if (word === "--" || word === "-" || word[0] !== "-") return { kind: "end" };
    cursor.offset = 1;
  }
  const letter = String.fromCodePoint(word.codePointAt(cursor.offset)!);
  const attached = word.slice(cursor.offset + letter.length);
  const place = letter === ":" ? -1 : letters.indexOf(letter);
  const takesArgument = place >= 0 && letters[place + letter.length] === ":";
  if (attached === "" || takesArgument) {
    cursor.index++;
    cursor.offset = 0;
  } else cursor.offset += letter.length;

  if (!takesArgument) return { kind: place < 0 ? "unknown" : "option", letter };
  if (attached !== "") return { kind: "option", letter, argument: attached };
  if (cursor.index > words.length) return { kind: "incomplete", letter };
  return { kind: "option", letter, argument: words[cursor.index++ - 1] };
}

/** Sets `OPTARG`, complains if that is wanted, and returns the value for the script's variable. */
function report(shell: ShellState, found: Found, silent: boolean): string {
  if (found.kind === "option") {
    if (found.argument === undefined) clearArgument(shell, true);
    else tryAssign(shell, "OPTARG", found.argument);
    return found.letter;
  }
  if (found.kind !== "end" && silent) {
    tryAssign(shell, "OPTARG", found.letter);
    return found.kind === "incomplete" ? ":" : "?";
  }
  clearArgument(shell, false);
  if (found.kind !== "end" && Number.parseInt(shell.variables.text("OPTERR") || "1", 10)) {
    const complaint = found.kind === "unknown" ? "illegal option" : "option requires an argument";
    shell.writeAside(2, `${shell.name}: ${complaint} -- ${found.letter}\n`);
  }
  return "?";
}

/** After an option with no argument `OPTARG` is declared but unset; otherwise it is removed, even if read-only. */
function clearArgument(shell: ShellState, declared: boolean): void {
  const { variables } = shell;
  const { name, depth, variable } = variables.resolve("OPTARG");
  const readonly = variable !== undefined && (variable.flags & Flag.readonly) !== 0;
  if (declared && readonly) shell.warn(`${name}: readonly variable`);
  else if (declared) variables.replace(name, depth, undefined);
  else {
    if (readonly) variables.changeFlags(name, depth, 0, Flag.readonly);
    variables.unset("OPTARG", false);
  }
}
