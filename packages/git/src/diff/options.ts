import { Failure, flag, integer, lastOf, type OptionValues, parsed, text } from "@x/utility";
import { defaultsOf } from "../subcommand.ts";

export const colorOptions = {
  color: parsed("--color[=WHEN]", "only never and auto: there is no colour", (when) => {
    if (when !== "never" && when !== "auto") throw new Failure("coloured output is not supported; use --no-color");
  }),
  noColor: flag("--no-color", "the default"),
};

/** `-M5` and `-M50%` both mean a half. */
export function parseThreshold(written: string): number {
  if (!/^\d+%?$/.test(written)) throw new Failure(`invalid argument to find-renames: ${written}`);
  return written.endsWith("%") ? Number.parseInt(written, 10) : Number(`0.${written}`) * 100;
}

function parseFilter(letters: string): (status: string) => boolean {
  if (!/^[ACDMRTUXB]*$/i.test(letters)) throw new Failure(`unknown change class in --diff-filter=${letters}`);
  return (status) => !letters.includes(status.toLowerCase()) && (letters.includes(status) || !/[A-Z]/.test(letters));
}

/** What `diff`, `log`, `show` and `stash show` share. */
export const diffOptions = {
  patch: flag("-p, -u, --patch", "show the patch"),
  noPatch: flag("-s, --no-patch", "show no differences"),
  context: integer("-U[N], --unified[=N]", "show the patch with N lines of context", { implied: "3" }),
  stat: integer("--stat[=WIDTH]", "show a graph of the changed lines", { implied: "0" }),
  numstat: flag("--numstat", "count the added and deleted lines of each file"),
  shortstat: flag("--shortstat", "show only the totals"),
  summary: flag("--summary", "show creations, deletions, renames and changes of mode"),
  names: lastOf({
    only: flag("--name-only", "show only the names"),
    status: flag("--name-status", "show the names and what happened"),
  }),
  check: flag("--check", "report conflict markers and faults in white space"),
  nul: flag("-z", "end names with NUL and do not quote them"),
  filter: parsed("--diff-filter=LETTERS", "keep these kinds of change; small letters leave out", parseFilter),
  threshold: parsed("-M[N], --find-renames[=N]", "how alike a renamed file must be", parseThreshold, {
    implied: "50%",
    group: "renames",
  }),
  noRenames: flag("--no-renames", "show a rename as a deletion and an addition", { group: "renames" }),
  spaces: lastOf({
    all: flag("-w, --ignore-all-space", "ignore white space"),
    amount: flag("-b, --ignore-space-change", "ignore changes in the amount of white space"),
    trailing: flag("--ignore-space-at-eol", "ignore white space at the end of a line"),
    returns: flag("--ignore-cr-at-eol", "ignore a carriage return at the end of a line"),
  }),
  histogram: flag("--histogram", "match rare lines first"),
  reverse: flag("-R", "swap the two sides"),
  text: flag("-a, --text", "treat every file as text"),
  binary: flag("--binary", "show a patch that can be applied to binary files"),
  fullIndex: flag("--full-index", "show whole ids in a patch"),
  noPrefix: flag("--no-prefix", "leave out a/ and b/"),
  oldPrefix: text("--src-prefix=PREFIX", "in place of a/", { default: "a/" }),
  newPrefix: text("--dst-prefix=PREFIX", "in place of b/", { default: "b/" }),
  noPrograms: flag("--no-ext-diff, --no-textconv", "the default: no other program is ever run"),
  ...colorOptions,
};

export type DiffSettings = OptionValues<typeof diffOptions>;

export const defaultDiffSettings: DiffSettings = defaultsOf(diffOptions);

export function showsPatch({ patch, context, binary, names, check, noPatch }: DiffSettings): boolean {
  return (patch || binary || context !== undefined) && !names && !check && !noPatch;
}

export function hasFormat(settings: DiffSettings): boolean {
  const { stat, numstat, shortstat, summary, names, check } = settings;
  return showsPatch(settings) || stat !== undefined || numstat || shortstat || summary || names !== undefined || check;
}

/** A patch, unless something else was asked for. */
export function patchByDefault<Settings extends DiffSettings>(settings: Settings): Settings {
  return hasFormat(settings) ? settings : { ...settings, patch: true };
}
