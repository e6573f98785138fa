import type { Pair } from "../diff/pairs.ts";
import { noId } from "../repository/objects.ts";
import { type Entry, formatMode, modes } from "../repository/trees.ts";
import { asLines } from "../text.ts";
import { relativeTo } from "../worktree/paths.ts";
import { changesByPath, type Status } from "./survey.ts";

const idOf = (entry: Entry | undefined): string => entry?.id ?? noId;

/** `--porcelain=v2`. */
export function formatDetailed(
  status: Status,
  prefix: string,
  { branch, nul }: { branch: boolean; nul: boolean },
): string {
  const name = (path: string): string => (nul ? path : status.quote(relativeTo(prefix, path)));
  const describe = (path: string, staged: Pair | undefined, unstaged: Pair | undefined): string => {
    const indexed = staged ? staged.now : unstaged!.old;
    const sides = [staged ? staged.old : indexed, indexed, unstaged ? unstaged.now : indexed];
    const fields = [
      `${staged?.status ?? "."}${unstaged?.status ?? "."}`,
      submoduleState(sides),
      ...sides.map(formatMode),
      idOf(sides[0]),
      idOf(indexed),
    ].join(" ");
    const rename = [staged, unstaged].find((pair) => pair?.status === "R");
    return rename
      ? `2 ${fields} R${rename.similarity} ${name(path)}${nul ? "\0" : "\t"}${name(rename.from)}`
      : `1 ${fields} ${name(path)}`;
  };
  const lines = [
    ...(branch ? describeBranch(status) : []),
    ...Array.from(changesByPath(status), ([path, [staged, unstaged]]) => describe(path, staged, unstaged)),
    ...status.unmerged.map(({ path, code, stages, file }) =>
      ["u", code, "N...", ...[...stages, file].map(formatMode), ...stages.map(idOf), name(path)].join(" "),
    ),
    ...(status.untracked ?? []).map((path) => `? ${name(path)}`),
    ...status.ignored.map((path) => `! ${name(path)}`),
  ];
  return asLines(lines, nul ? "\0" : "\n");
}

function submoduleState(sides: readonly (Entry | undefined)[]): string {
  if (!sides.some((entry) => entry?.mode === modes.submodule)) return "N...";
  return sides[1]?.id === sides[2]?.id ? "S..." : "SC..";
}

function describeBranch({ head, tracking }: Status): string[] {
  const lines = [`oid ${head.id ?? "(initial)"}`, `head ${head.branch ?? "(detached)"}`];
  if (tracking) lines.push(`upstream ${tracking.upstream}`);
  if (tracking && !tracking.isGone) lines.push(`ab +${tracking.ahead} -${tracking.behind}`);
  return lines.map((line) => `# branch.${line}`);
}
