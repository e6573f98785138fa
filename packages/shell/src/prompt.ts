import { ParseError, parse } from "@x/parser";
import type { Shell } from "./shell.ts";

export interface Completions {
  /** The end of the line, which a candidate replaces. */
  readonly word: string;
  /** Quoted for the shell. One that stands alone and is whole ends in a space. */
  readonly candidates: readonly string[];
}

/** Asks a copy of the shell, so that `$?` and the history stay as they are. */
function ask(shell: Shell, script: string, ...args: string[]): string {
  const fork = shell.fork();
  try {
    return fork.runSync(script, { args, interrupt: ({ elapsedMs }) => elapsedMs > 1000 }).stdout;
  } finally {
    fork.dispose();
  }
}

/** `PS1` or, for a command that goes on, `PS2`, expanded. It throws during a run. */
export function promptOf(shell: Shell, continuing: boolean): string {
  const [name, fallback] = continuing ? ["PS2", "> "] : ["PS1", "nacre:\\w\\$ "];
  return ask(shell, `: "\${${name}=$1}"; builtin printf %s "\${${name}@P}"`, fallback);
}

const listFiles = `builtin compgen -f -- "$1" | while IFS= read -r name; do
  if [[ -d $name ]]; then builtin echo "$name/"; else builtin echo "$name"; fi
done`;

/** Completes a command's name, a variable or a path, by the word's place in the line. It throws during a run. */
export function completionsOf(shell: Shell, line: string): Completions {
  let start = line.length;
  while (start > 0 && !(/[\s;&|()<>=`]/.test(line[start - 1]!) && line[start - 2] !== "\\")) start--;
  const word = line.slice(start);
  const plain = word.replace(/\\(.)/g, "$1");
  const startsCommand =
    /(^|[;&|(`{!]|\b(then|do|else|if|while|until|time))\s*$/.test(line.slice(0, start)) && !word.includes("/");
  const variable = word.startsWith("$");
  const script = variable ? 'builtin compgen -v -- "${1#?}"' : startsCommand ? 'builtin compgen -c -- "$1"' : listFiles;
  const names = [...new Set(ask(shell, script, plain).split("\n"))].filter(
    (name) => name !== "" && !/\p{Cc}/u.test(name),
  );
  const spelt = names.sort().map((name) => (variable ? `$${name}` : name.replace(/[^\p{L}\p{N}_./~+,:@%-]/gu, "\\$&")));
  return { word, candidates: spelt.length === 1 && !spelt[0]!.endsWith("/") ? [`${spelt[0]} `] : spelt };
}

/** Whether a prompt should read another line after these, each of which ends in a newline. */
export function isIncomplete(text: string): boolean {
  let openHereDocument = false;
  try {
    parse(text, { onWarning: () => (openHereDocument = true) });
  } catch (error) {
    if (error instanceof ParseError) return error.incomplete;
    throw error;
  }
  return openHereDocument || /(?<!\\)(\\\\)*\\\n$/.test(text);
}
