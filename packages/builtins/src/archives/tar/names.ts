import type { Budget, Process, Task } from "@x/kernel";
import { compileGlob, compileRegex, escapeGlob, type Glob, PatternError, substitute } from "@x/pattern";
import { Failure, type GivenOption, openInput, readLines, UsageFailure } from "@x/utility";
import { plainSubstitution } from "../../text/plain-substitution.ts";
import type { TarOptions } from "./options.ts";

/** A name from the command line, with the directory that `-C` had reached. */
export interface Named {
  readonly name: string;
  readonly directory: string;
}

const versionControl =
  "CVS .cvsignore RCS SCCS .svn .git .gitignore .gitattributes .gitmodules .bzr .bzrignore .bzrtags .hg .hgignore .hgtags _darcs";

export const below = (directory: string, name: string): string =>
  name.startsWith("/") ? name : `${directory}/${name}`;

function* readNames(process: Process, file: string, delimiter = "\n"): Task<string[]> {
  if (file !== "-" && !(yield* process.files.probe(file)))
    throw new Failure(`${file}: Cannot stat: No such file or directory`);
  const input = yield* openInput(process, file);
  const names = yield* readLines(process, input, delimiter);
  yield* input.close();
  return names.filter((name) => name !== "");
}

/** The operands and the names of `-T`, in order, and the last directory. */
export function* gatherNames(
  process: Process,
  options: TarOptions,
  operands: readonly string[],
  given: readonly GivenOption[],
): Task<{ names: Named[]; directory: string }> {
  const names: Named[] = [];
  let directory = ".";
  let next = 0;
  const takeOperands = (end: number): void => {
    for (; next < end; next++) names.push({ name: operands[next]!, directory });
  };
  for (const { key, argument = "", position } of given) {
    takeOperands(position);
    if (key === "directories") directory = directory === "." ? argument : below(directory, argument);
    if (key !== "nameFiles") continue;
    for (const name of yield* readNames(process, argument, options.nullNames ? "\0" : "\n")) {
      if (name.startsWith("-") && !options.nullNames && !options.verbatim)
        throw new UsageFailure(`${argument}: options in a list of names are not supported`);
      names.push({ name, directory });
    }
  }
  takeOperands(operands.length);
  return { names, directory };
}

/** A pattern as tar matches it: `*` takes slashes, and a directory stands for all that is in it. */
export class NamePattern {
  readonly #globs: readonly Glob[];

  constructor(pattern: string, options: TarOptions, use: "exclusion" | "member") {
    const usual = use === "exclusion";
    const trimmed = pattern.replace(/(?<=[^/])\/+$/, "");
    const glob = (options.wildcards ? options.wildcards === "on" : usual) ? trimmed : escapeGlob(trimmed);
    const starts = (options.anchoring ? options.anchoring === "off" : usual) ? ["", "*/"] : [""];
    const ends = options.recursion === "off" ? ["", "/"] : ["", "/*"];
    this.#globs = starts.flatMap((start) =>
      ends.map((end) => compileGlob(start + glob + end, { ignoreCase: options.ignoresCase })),
    );
  }

  matches(name: string, budget: Budget): boolean {
    return this.#globs.some((glob) => glob.matches(name, budget));
  }
}

export function* gatherExclusions(process: Process, options: TarOptions): Task<NamePattern[]> {
  let patterns = [
    ...options.excluded,
    ...(options.excludesVcs ? versionControl.split(" ") : []),
    ...(options.excludesBackups ? [".#*", "*~", "#*#"] : []),
  ];
  for (const file of options.exclusionFiles) patterns = patterns.concat(yield* readNames(process, file));
  return patterns.map((pattern) => new NamePattern(pattern, options, "exclusion"));
}

/** `scope` is `r` for a member's name, `s` for a symbolic link's target and `h` for a hard link's. */
export type Transform = (name: string, scope: "r" | "s" | "h") => string;

const substitutionSyntax = /s(.)((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1([gixrRsShH\d]*)(?:;|$)/gsy;

function compileSubstitution(
  [, , source = "", template = "", flags = ""]: RegExpMatchArray,
  budget: Budget,
): Transform {
  const regex = compileRegex(source, {
    dialect: flags.includes("x") ? "extended" : "basic",
    ignoreCase: flags.includes("i"),
  });
  const first = Number(/\d+/.exec(flags)?.[0]) || 1;
  if (/\\[LUluE]/.test(template)) throw new UsageFailure("Case conversion in a transform is not supported");
  const replacement = template.replace(/\\./gs, (escaped) => (escaped === "\\0" ? "&" : escaped));
  const change = plainSubstitution(regex, replacement, first, flags.includes("g"));
  return (name, scope) => (flags.includes(scope.toUpperCase()) ? name : substitute(name, change, budget).text);
}

export function compileTransforms(expressions: readonly string[], budget: Budget): Transform {
  const steps = expressions.flatMap((expression) => {
    const commands = [...expression.matchAll(substitutionSyntax)];
    if (commands.map(([whole]) => whole).join("") !== expression)
      throw new UsageFailure("Invalid transform expression");
    try {
      return commands.map((command) => compileSubstitution(command, budget));
    } catch (error) {
      throw error instanceof PatternError ? new UsageFailure(`Invalid transform expression: ${error.message}`) : error;
    }
  });
  return (name, scope) => steps.reduce((current, step) => step(current, scope), name);
}
