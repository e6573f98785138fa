import type { Task } from "@x/kernel";
import type { Pair } from "../diff/pairs.ts";
import { describeTracking } from "../history/branches.ts";
import { asLines } from "../text.ts";
import { relativeTo } from "../worktree/paths.ts";
import type { Worktree } from "../worktree/worktree.ts";
import { type Status, surveyStatus } from "./survey.ts";

const labels = {
  A: "new file",
  D: "deleted",
  M: "modified",
  R: "renamed",
  C: "copied",
  T: "typechange",
  U: "unmerged",
};
const conflictLabels = new Map([
  ["DD", "both deleted"],
  ["AU", "added by us"],
  ["UD", "deleted by them"],
  ["UA", "added by them"],
  ["DU", "deleted by us"],
  ["AA", "both added"],
  ["UU", "both modified"],
]);

export function* printStatus(worktree: Worktree, unborn?: string): Task<void> {
  const { process, prefix } = worktree.repository;
  yield* process.stdout.write(formatLong(yield* surveyStatus(worktree), prefix, unborn));
}

export function formatLong(status: Status, prefix: string, unborn = "No commits yet"): string {
  const { head, staged, unstaged, unmerged, untracked = [], ignored, progress } = status;
  const name = (path: string): string => status.quote(relativeTo(prefix, path));
  const change = ({ status, from, path }: Pair): string =>
    `${`${labels[status]}:`.padEnd(12)}${from === path ? "" : `${name(from)} -> `}${name(path)}`;
  const unstage = progress?.isConcluding
    ? []
    : [`"git ${head.id ? "restore --staged" : "rm --cached"} <file>..." to unstage`];
  const add = unstaged.some(({ status }) => status === "D") ? "add/rm" : "add";
  return asLines([
    ...describeBranch(status, unborn),
    ...section("Changes to be committed", unstage, staged.map(change)),
    ...section(
      "Unmerged paths",
      [...unstage, resolutionHint(unmerged.map(({ code }) => code))],
      unmerged.map(({ path, code }) => `${conflictLabels.get(code)}:`.padEnd(17) + name(path)),
    ),
    ...section(
      "Changes not staged for commit",
      [
        `"git ${add} <file>..." to update what will be committed`,
        '"git restore <file>..." to discard changes in working directory',
      ],
      unstaged.map(change),
    ),
    ...section("Untracked files", ['"git add <file>..." to include in what will be committed'], untracked.map(name)),
    ...section("Ignored files", ['"git add -f <file>..." to include in what will be committed'], ignored.map(name)),
    ...conclude(status),
  ]);
}

function section(title: string, hints: readonly string[], rows: readonly string[]): string[] {
  return rows.length === 0
    ? []
    : [`${title}:`, ...hints.map((hint) => `  (use ${hint})`), ...rows.map((row) => `\t${row}`), ""];
}

function describeBranch({ head, detached, tracking, progress }: Status, unborn: string): string[] {
  const heading =
    head.branch === undefined
      ? (progress?.heading ?? detached ?? "Not currently on any branch.")
      : `On branch ${head.branch}`;
  const state = progress?.lines ?? [];
  if (!head.id) return [heading, ...state, "", unborn, ""];
  return [heading, ...(tracking ? [...describeTracking(tracking), ""] : []), ...state];
}

function resolutionHint(codes: readonly string[]): string {
  if (!codes.some((code) => code.includes("D"))) return '"git add <file>..." to mark resolution';
  if (codes.every((code) => code === "DD")) return '"git rm <file>..." to mark resolution';
  return '"git add/rm <file>..." as appropriate to mark resolution';
}

function conclude({ head, staged, unstaged, unmerged, untracked, progress }: Status): string[] {
  if (staged.length > 0 || (progress?.isMerging && unmerged.length === 0)) {
    return untracked ? [] : ["Untracked files not listed (use -u option to show untracked files)"];
  }
  if (unstaged.length + unmerged.length > 0)
    return ['no changes added to commit (use "git add" and/or "git commit -a")'];
  if (untracked?.length) return ['nothing added to commit but untracked files present (use "git add" to track)'];
  if (!head.id) return ['nothing to commit (create/copy files and use "git add" to track)'];
  return [untracked ? "nothing to commit, working tree clean" : "nothing to commit (use -u to show untracked files)"];
}
