import { summarizeTracking } from "../history/branches.ts";
import { sortPaths } from "../repository/trees.ts";
import { asLines } from "../text.ts";
import { relativeTo } from "../worktree/paths.ts";
import { changesByPath, type Status } from "./survey.ts";

export function formatShort(
  status: Status,
  prefix: string,
  { branch, nul }: { branch: boolean; nul: boolean },
): string {
  const name = (path: string): string => {
    if (nul) return path;
    const shown = status.quote(relativeTo(prefix, path));
    return shown.includes(" ") && !shown.startsWith('"') ? `"${shown}"` : shown;
  };
  const changes = changesByPath(status);
  const unmerged = new Map(status.unmerged.map(({ path, code }) => [path, code]));
  const tracked = sortPaths([...changes.keys(), ...unmerged.keys()]).map((path) => {
    const pairs = changes.get(path) ?? [];
    const code = unmerged.get(path) ?? pairs.map((pair) => pair?.status ?? " ").join("");
    const from = pairs.find((pair) => pair?.status === "R")?.from;
    if (from === undefined) return `${code} ${name(path)}`;
    return nul ? `${code} ${path}\0${from}` : `${code} ${name(from)} -> ${name(path)}`;
  });
  const others = [
    ...(status.untracked ?? []).map((path) => `?? ${name(path)}`),
    ...status.ignored.map((path) => `!! ${name(path)}`),
  ];
  return asLines([...(branch ? [`## ${describeBranch(status)}`] : []), ...tracked, ...others], nul ? "\0" : "\n");
}

function describeBranch({ head, tracking }: Status): string {
  if (head.branch === undefined) return "HEAD (no branch)";
  const name = head.id ? head.branch : `No commits yet on ${head.branch}`;
  const distance = tracking && summarizeTracking(tracking);
  return tracking ? `${name}...${tracking.upstream}${distance && ` [${distance}]`}` : name;
}
