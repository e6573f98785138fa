/** A flag as a tool writes it. */
export interface Use {
  readonly flag: string;
  readonly takesValue: boolean;
  readonly choices?: readonly string[] | undefined;
}

/** These print no placeholder after a flag that takes a value. */
const silentOnValues = new Set(["glab", "jest", "tsc"]);

/** What a command's help contradicts in a use of it, if anything. */
export function compareWithHelp(help: string, program: string, { flag, takesValue, choices }: Use): string | undefined {
  const definitions = definitionsOf(help, flag);
  if (definitions.length === 0) return `${flag} is not in the help`;
  if (definitions.some(({ entry }) => /^.*\bdeprecated\b/i.test(entry))) return `${flag} is deprecated`;
  if (!silentOnValues.has(program)) {
    const values = definitions.map(({ value }) => value);
    if (takesValue && values.every((value) => value === "none")) return `${flag} takes no value`;
    if (!takesValue && values.every((value) => value === "required")) return `${flag} takes a value`;
  }
  // The values of `--network` are names of networks, which the engine has and the client cannot list.
  if (program === "docker" && flag === "--network") return undefined;
  const unknown = choices?.find((choice) => !definitions.some(({ entry }) => entry.split(/[^\w-]+/).includes(choice)));
  return unknown && `${flag} has no value ${unknown}`;
}

/** Asked about a subcommand that it lacks, a program may print the help of the command above, and succeed. */
export function namesCommand(help: string, command: readonly string[]): boolean {
  const words = command.slice(1).filter((word) => !word.startsWith("-"));
  const synopsis = /usage.{0,200}/is.exec(help)?.[0] ?? "";
  return words.length === 0 || new RegExp(`\\S ${words.join(" ")}\\b`).test(synopsis);
}

interface Definition {
  readonly value: "none" | "optional" | "required";
  /** The text from the flag to the next one that is defined. */
  readonly entry: string;
}

/** A flag is defined at the start of a line or after its other spellings, in a synopsis, or as Go's "The -x flag". */
function definitionsOf(help: string, flag: string): Definition[] {
  const spelling = String.raw`--?[\w-]+(?:[ =]\S+)?(?:, | / | |\|)`;
  const pattern = new RegExp(String.raw`(^[ \t]*(?:${spelling})*|\[(?:${spelling})*|The )${flag}(?![\w-])`, "gm");
  return [...help.matchAll(pattern)].map(({ 0: text, 1: before, index }) => {
    const rest = help.slice(index + text.length);
    return { value: before === "The " ? "optional" : valueAfter(rest), entry: rest.split(/\n\s*--?\w/, 1)[0]! };
  });
}

/** A placeholder is one space from its flag, and a description is further. */
function valueAfter(text: string): Definition["value"] {
  const rest = text.replace(/^(?:(?:, |\|)--?[\w-]+)+/, "");
  if (/^(?:\[=| \[(?!-))/.test(rest)) return "optional";
  return /^(?:=| [<{\w"'])/.test(rest) ? "required" : "none";
}
