import { analyze, type Script } from "@x/parser";
import { TranslateError } from "./translate-error.ts";

/** Refuses what changes how later text is read. The runtime catches the forms that the text does not show. */
export function refuseUnsupported(script: Script): void {
  for (const { name, words, line } of analyze(script).commands) {
    const args = words.slice(1).map(({ value }) => value ?? "");
    if (name === "shopt" && args.includes("-s") && args.includes("expand_aliases")) {
      throw new TranslateError("alias", line, "aliases cannot be translated; use functions");
    }
    if (name === "set" && turnsOnVerbose(args)) {
      throw new TranslateError("verbose", line, "set -v cannot be translated; set -x can");
    }
  }
}

function turnsOnVerbose(args: readonly string[]): boolean {
  const firstOperand = args.findIndex(
    (word, index) => word === "--" || !(/^[-+]\w/.test(word) || args[index - 1]?.endsWith("o")),
  );
  const options = firstOperand < 0 ? args : args.slice(0, firstOperand);
  return options.some((word, index) => /^-\w*v/.test(word) || (word === "verbose" && args[index - 1]?.startsWith("-")));
}
