import { textOf, type Value } from "../values.ts";

/** Words that change how files are shown, and not which. None takes the next word as its value. */
const presenting =
  /^(-[puwbWR]|-U\d+|--(patch|stat|oneline|graph|decorate|no-color|no-ext-diff|word-diff|color-words|abbrev-commit)|--(color|unified|format|pretty|date)=.*)$/s;

/** Words that choose commits and paths. */
const choosing =
  /^([^-].*|--|-\d+|-n\d*|-[SG].+|--(cached|staged|all|reverse|no-merges|first-parent|follow)|--(max-count|skip|since|until|author|grep)=.*)$/s;

/**
 * History holds files that the index no longer does. This gives the arguments with which git names each file whose
 * contents a call shows, or fails. It gives `undefined` if there are none that are sure to.
 */
export function listingOfShown(subcommand: string, args: readonly Value[]): string[] | undefined {
  const words = args.map((word) => textOf(word) ?? "-");
  const operands = words.filter((word) => !word.startsWith("-"));
  // What is no path may be a revision.
  const ensurePaths = (paths: string[]): string[] => [
    "ls-files",
    "-z",
    "--full-name",
    "--error-unmatch",
    "--",
    ...paths,
  ];
  if (subcommand === "grep") return ensurePaths(operands.slice(words.some((word) => /^-\w*e./.test(word)) ? 0 : 1));
  // `REVISION:PATH` is judged by its path, and a blob's id says nothing of its name.
  const isNamed = (word: string): boolean => word.includes(":") || /^HEAD[~^\d]*$/.test(word);
  if (subcommand === "cat-file") return operands.every(isNamed) ? [] : undefined;
  if (subcommand === "show" && operands.length > 0 && operands.every((word) => /^[^:]+:./.test(word))) return [];

  const chosen = words.filter((word) => !presenting.test(word));
  if (!/^(diff|log|show)$/.test(subcommand) || !chosen.every((word) => choosing.test(word))) return undefined;
  return [subcommand, "--name-only", "-z", "--no-renames", ...(subcommand === "diff" ? [] : ["--format="]), ...chosen];
}
