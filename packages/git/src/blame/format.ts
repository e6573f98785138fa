import { displayWidth, flag, integer, lastOf, type OptionValues, text } from "@x/utility";
import type { Quote } from "../diff/pairs.ts";
import { largest } from "../diff/stat.ts";
import { firstLineOf } from "../history/commits.ts";
import { formatDate } from "../history/dates.ts";
import type { Mailmap } from "../history/mailmap.ts";
import { asLines } from "../text.ts";
import type { Attribution, Origin } from "./trace.ts";

export const formatOptions = {
  porcelain: lastOf({
    once: flag("-p, --porcelain", "print a form for programs"),
    always: flag("--line-porcelain", "as --porcelain, with the commit's details for every line"),
  }),
  brief: flag("-s", "leave out the author and the date"),
  email: flag("-e, --show-email", "show the author's address in place of the name"),
  showsPath: flag("-f, --show-name", "show the file's name in each commit"),
  showsOriginal: flag("-n, --show-number", "show the line's number in each commit"),
  longIds: flag("-l", "show whole ids"),
  abbreviation: integer("--abbrev=N", "use N digits for a short id, and one more", { min: 4, max: 40 }),
  date: text("--date=STYLE", "as for git log", { default: "iso" }),
  rawTime: flag("-t", "show the time in seconds"),
  blank: flag("-b", "show no id where the history ends"),
  root: flag("--root", "do not mark a first commit as where the history ends"),
};

export interface Context extends OptionValues<typeof formatOptions> {
  readonly abbreviation: number;
  readonly path: string;
  readonly lines: readonly string[];
  readonly mailmap: Mailmap;
  readonly quote: Quote;
  readonly now: number;
}

/** The styles whose dates vary in length. */
const dateWidths = new Map([
  ["default", 30],
  ["relative", 22],
  ["rfc", 31],
  ["rfc2822", 31],
]);

const textOf = ({ lines }: Context, line: number): string => lines[line]!.replace(/\n$/, "");

const isMarked = ({ isBoundary, commit }: Origin, { root }: Context): boolean =>
  isBoundary && !(root && commit.parents.length === 0);

export function formatAnnotated(attributions: readonly Attribution[], context: Context): string[] {
  const { mailmap, date } = context;
  const nameOf = ({ commit }: Origin): string =>
    context.email ? `<${mailmap(commit.author).email}>` : mailmap(commit.author).name;
  const widest = (measure: (attribution: Attribution) => number): number => largest(attributions.map(measure));
  const nameWidth = widest(({ origin }) => displayWidth(nameOf(origin)));
  const pathWidth = widest(({ origin }) => origin.path.length);
  const lineWidth = widest(({ line }) => String(line + 1).length);
  const originalWidth = widest(({ originalLine }) => String(originalLine + 1).length);
  const showsPath = context.showsPath || attributions.some(({ origin }) => origin.path !== context.path);
  const idWidth = context.longIds ? 40 : Math.min(context.abbreviation + 1, 40);
  return attributions.map(({ line, origin, originalLine }) => {
    const { id, author } = origin.commit;
    const fields = [
      (isMarked(origin, context) ? (context.blank ? "" : `^${id}`) : id).slice(0, idWidth).padEnd(idWidth),
    ];
    if (showsPath) fields.push(origin.path.padEnd(pathWidth));
    if (context.showsOriginal) fields.push(String(originalLine + 1).padStart(originalWidth));
    if (!context.brief) {
      const name = nameOf(origin);
      const time = formatDate(author, context.rawTime ? "raw" : date, context.now).padEnd(dateWidths.get(date) ?? 0);
      fields.push(`(${name}${" ".repeat(nameWidth - displayWidth(name))}`, time.padStart(10));
    }
    return `${fields.join(" ")} ${String(line + 1).padStart(lineWidth)}) ${textOf(context, line)}\n`;
  });
}

export function formatPorcelain(attributions: readonly Attribution[], context: Context): string[] {
  const paths = new Map<string, Set<string>>();
  for (const { commit, path } of attributions.map(({ origin }) => origin))
    paths.set(commit.id, (paths.get(commit.id) ?? new Set<string>()).add(path));
  const described = new Set<string>();
  return runsOf(attributions).flatMap((run) =>
    run.map(({ line, origin, originalLine }, place) => {
      const { id } = origin.commit;
      const rows = [[id, originalLine + 1, line + 1, ...(place === 0 ? [run.length] : [])].join(" ")];
      const hasDetails = context.porcelain === "always" || !described.has(id);
      described.add(id);
      if (hasDetails) rows.push(...detailsOf(origin, context));
      if (hasDetails || (place === 0 && paths.get(id)!.size > 1)) {
        if (origin.previous) rows.push(`previous ${origin.previous.commit.id} ${context.quote(origin.previous.path)}`);
        rows.push(`filename ${context.quote(origin.path)}`);
      }
      return asLines([...rows, `\t${textOf(context, line)}`]);
    }),
  );
}

/** Lines that follow each other now, and did so where they came from. */
function runsOf(attributions: readonly Attribution[]): Attribution[][] {
  const runs: Attribution[][] = [];
  for (const next of attributions) {
    const last = runs.at(-1)?.at(-1);
    const follows =
      last?.origin.commit.id === next.origin.commit.id &&
      last.origin.path === next.origin.path &&
      last.line + 1 === next.line &&
      last.originalLine + 1 === next.originalLine;
    if (follows) runs.at(-1)!.push(next);
    else runs.push([next]);
  }
  return runs;
}

function detailsOf(origin: Origin, context: Context): string[] {
  const { commit } = origin;
  const people = (["author", "committer"] as const).flatMap((role) => {
    const { name, email, seconds, zone } = context.mailmap(commit[role]);
    return [`${role} ${name}`, `${role}-mail <${email}>`, `${role}-time ${seconds}`, `${role}-tz ${zone}`];
  });
  const summary = firstLineOf(commit) || `(${commit.id})`;
  return [...people, `summary ${summary}`, ...(isMarked(origin, context) ? ["boundary"] : [])];
}
