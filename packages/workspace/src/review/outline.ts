import { isWithin, nameOf, normalizePath, parentOf } from "@x/kernel";
import type { Change } from "@x/review";
import { counted, describeChange, escapeControls, spellPath } from "@x/review/listing";
import { groupBy } from "../group-by.ts";
import { listed } from "../wording.ts";
import { type Findings, parentsOf } from "./findings.ts";

/** Changes that are told in one line. */
interface Fold {
  readonly directory: string;
  readonly changes: readonly Change[];
}

/** What a review says before any diff. Its text has been escaped. */
export interface Outline {
  readonly summary: string;
  /** What deserves care. */
  readonly warnings: readonly string[];
  readonly gitLines: readonly string[];
  readonly fileLines: readonly string[];
  /** The files to show, those that deserve care first. */
  readonly shown: readonly Change[];
}

const samples = 3;
const kindOf = ({ kind }: Change): string => kind;

function isDirectory({ before, after }: Change): boolean {
  return [before, after].every((state) => !state || state.type === "directory");
}

/** With more than `maxFiles` to show, the fullest directories are folded too. With no bound, nothing is. */
export function outlineOf(findings: Findings, maxFiles: number): Outline {
  const { changes, repositories, loose, hostRuns } = findings;
  const { root } = changes;
  const parents = parentsOf(changes.files);
  const files = changes.files.filter(
    (change) => !isDirectory(change) || change.kind === "mode" || change.conflict || !parents.has(change.path),
  );
  const isGrave = (change: Change): boolean =>
    change.conflict || findings.overrides.has(change.path) || hostRuns(change.path);
  const grave = new Set(files.filter(isGrave));
  const isIgnored = (change: Change): boolean =>
    maxFiles < Infinity && findings.ignored.has(change) && !grave.has(change);
  const sources = files.filter((change) => !isIgnored(change) && !grave.has(change));
  const ignored = foldBy(files.filter(isIgnored), (change) => findings.ignored.get(change)!);
  const crowds = findCrowds(sources, root, maxFiles - grave.size);
  const crowded = new Set(crowds.flatMap((crowd) => crowd.changes.slice(samples)));
  const shown = [...grave, ...sources.filter((change) => !crowded.has(change))];

  const spell = (directory: string): string => (directory === root ? "./" : `${spellPath(directory, root)}/`);
  const about = (directory: string, text: string): string => {
    const place = parentOf(directory);
    const isOwn = repositories.length === 1 && (place === root || !isWithin(directory, root));
    return `git${isOwn ? "" : ` in ${spell(nameOf(directory) === ".git" ? place : directory)}`}: ${escapeControls(text).replaceAll("\n", "\\n")}`;
  };
  const commits = repositories.reduce((sum, { commitCount }) => sum + commitCount, 0);
  const ignoredCount = ignored.reduce((sum, fold) => sum + fold.changes.length, 0);
  const amounts = [
    `${counted(files.length - ignoredCount, "file")} changed`,
    ...(commits > 0 ? [counted(commits, "new commit")] : []),
    ...(ignoredCount > 0 ? [`${counted(ignoredCount, "more file")} that git ignores`] : []),
  ];
  return {
    summary: amounts.join(", "),
    warnings: [
      ...(findings.warnings ?? []),
      ...repositories.flatMap(({ directory, warnings }) => warnings.map((text) => about(directory, text))),
      ...warningsOf(findings, [...loose, ...grave, ...sources]),
    ],
    gitLines: [
      ...repositories.flatMap(({ directory, lines }) => lines.map((text) => about(directory, text))),
      ...(repositories.length === 0 && changes.git.length > loose.length
        ? [`${counted(changes.git.length, "change")} under .git`]
        : []),
    ],
    fileLines: [
      ...[...loose, ...shown].map((change) => describeChange(change, root)),
      ...crowds.map(
        ({ directory, changes: all }) => `folded   ${spell(directory)} (${tally(all.slice(samples))} more, NOT SHOWN)`,
      ),
      ...ignored.map(
        ({ directory, changes: all }) =>
          `ignored  ${spell(directory)} (${tally(all)}: ${listed(
            all.map(({ path }) => spellPath(path, directory)),
            samples,
          )})`,
      ),
    ],
    shown,
  };
}

function warningsOf({ changes: { root }, hostRuns, overrides }: Findings, changes: readonly Change[]): string[] {
  const kinds: readonly (readonly [string, (change: Change) => boolean | undefined])[] = [
    ["in conflict with the disk", ({ conflict }) => conflict],
    ["replaces lines that were changed on disk meanwhile", ({ path }) => overrides.has(path)],
    ["the host runs this later, or what it names", ({ path, from = path }) => hostRuns(path) || hostRuns(from)],
    ["executable", isExecutable],
    ["symbolic link", ({ after }) => after?.type === "symlink"],
  ];
  return kinds.flatMap(([label, test]) => {
    const names = changes.filter(test).map(({ path }) => spellPath(path, root));
    return names.length > 0 ? `${label}: ${listed(names, 20)}` : [];
  });
}

function isExecutable({ after }: Change): boolean {
  return after?.type === "file" && (after.mode & 0o111) !== 0;
}

function tally(changes: readonly Change[]): string {
  const kinds = Array.from(groupBy(changes, kindOf), ([kind, some]) => `${some.length} ${kind}`);
  const executables = changes.filter(isExecutable).length;
  return [...kinds, ...(executables > 0 ? [`${executables} executable`] : [])].join(", ");
}

function foldBy(changes: readonly Change[], directoryOf: (change: Change) => string): Fold[] {
  return Array.from(groupBy(changes, directoryOf), ([directory, members]) => ({ directory, changes: members }));
}

/** Folds the largest groups of like changes until few enough are left, by whole directories and then by ever larger trees. */
function findCrowds(changes: readonly Change[], root: string, most: number): Fold[] {
  let crowds: Fold[] = [];
  for (const depth of changes.length > most ? [Infinity, 3, 2, 1] : []) {
    const treeOf = ({ path }: Change): string => {
      const way = parentOf(path).slice(root.length).split("/");
      return isWithin(path, root) ? normalizePath(way.slice(1, 1 + depth).join("/"), root) : parentOf(path);
    };
    const groups = [...groupBy(changes, kindOf).values()].flatMap((alike) => foldBy(alike, treeOf));
    let left = changes.length;
    crowds = [];
    for (const group of groups.sort((a, b) => b.changes.length - a.changes.length)) {
      if (left <= most || group.changes.length <= samples + 1) break;
      crowds.push(group);
      left -= group.changes.length - samples - 1;
    }
    if (left <= most) break;
  }
  return crowds;
}
