import { type Budget, type Process, stripTrailingSlashes, type Task } from "@x/kernel";
import { compileGlob, compileRegex, escapeGlob, type Glob, PatternError, substitute } from "@x/pattern";
import { Failure, type GivenOption, openInput, readLines, UsageFailure } from "@x/utility";
import { plainSubstitution } from "../../text/plain-substitution.ts";
import type { TarOptions } from "./options.ts";

/** What the positional options have set so far. Each affects only the names and patterns that follow it. */
export interface Scope {
  readonly directory: string;
  readonly exclusions: readonly NamePattern[];
  readonly recurses: boolean;
  readonly wildcards?: boolean;
  readonly anchored?: boolean;
  readonly ignoreCase?: boolean;
}

/** A name from the command line or from `-T`. */
export interface Named extends Scope {
  readonly name: string;
}

export interface Names {
  readonly names: readonly Named[];
  /** As it is at the end of the command line. */
  readonly scope: Scope;
  /** The positional options that no name follows. */
  readonly trailing: readonly GivenOption[];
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

function* excludedBy(process: Process, { key, argument = "" }: GivenOption): Task<string[] | undefined> {
  if (key === "excluded") return [argument];
  if (key === "excludesVcs") return versionControl.split(" ");
  if (key === "excludesBackups") return [".#*", "*~", "#*#"];
  if (key !== "exclusionFiles") return undefined;
  return (yield* readNames(process, argument)).flatMap((line) => line.trimEnd() || []);
}

/** The scope after an option, if that is a positional one. */
function* scopeAfter(process: Process, scope: Scope, option: GivenOption): Task<Scope | undefined> {
  const { key, name, argument = "" } = option;
  const isOn = !name.startsWith("--no-");
  if (key === "directories")
    return { ...scope, directory: scope.directory === "." ? argument : below(scope.directory, argument) };
  if (key === "recursion") return { ...scope, recurses: isOn };
  if (key === "wildcards") return { ...scope, wildcards: isOn };
  if (key === "anchoring") return { ...scope, anchored: isOn };
  if (key === "ignoresCase") return { ...scope, ignoreCase: isOn };
  const added = (yield* excludedBy(process, option))?.map((pattern) => new NamePattern(pattern, scope, "exclusion"));
  return added && { ...scope, exclusions: scope.exclusions.concat(added) };
}

/** The operands and the names of `-T`, in order. */
export function* gatherNames(
  process: Process,
  options: TarOptions,
  operands: readonly string[],
  given: readonly GivenOption[],
): Task<Names> {
  const names: Named[] = [];
  let scope: Scope = { directory: ".", exclusions: [], recurses: true };
  let trailing: GivenOption[] = [];
  let next = 0;
  const takeOperands = (end: number): void => {
    if (next < end) trailing = [];
    for (; next < end; next++) names.push({ ...scope, name: operands[next]! });
  };
  for (const option of given) {
    const { key, argument = "", position } = option;
    takeOperands(position);
    const changed: Scope | undefined = yield* scopeAfter(process, scope, option);
    if (changed) trailing.push(option);
    scope = changed ?? scope;
    if (key !== "nameFiles") continue;
    trailing = [];
    for (const name of yield* readNames(process, argument, options.nullNames ? "\0" : "\n")) {
      if (name.startsWith("-") && !options.nullNames && !options.verbatim)
        throw new UsageFailure(`${argument}: options in a list of names are not supported`);
      names.push({ ...scope, name });
    }
  }
  takeOperands(operands.length);
  return { names, scope, trailing };
}

/** A pattern as tar matches it: `*` takes slashes, and a directory stands for all that is in it. */
export class NamePattern {
  readonly #globs: readonly Glob[];

  constructor(pattern: string, { wildcards, anchored, recurses, ignoreCase }: Scope, use: "exclusion" | "member") {
    const trimmed = stripTrailingSlashes(pattern);
    const glob = (wildcards ?? use === "exclusion") ? trimmed : escapeGlob(trimmed);
    const starts = (anchored ?? use === "member") ? [""] : ["", "*/"];
    const ends = recurses ? ["", "/*"] : [""];
    this.#globs = starts.flatMap((start) => ends.map((end) => compileGlob(start + glob + end, { ignoreCase })));
  }

  matches(name: string, budget: Budget): boolean {
    const trimmed = stripTrailingSlashes(name);
    return this.#globs.some((glob) => glob.matches(trimmed, budget));
  }
}

export function isExcluded(name: string, { exclusions }: Scope, budget: Budget): boolean {
  return exclusions.some((pattern) => pattern.matches(name, budget));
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
