import {
  type Commit,
  diverge,
  type Entry,
  modes,
  parseHeaders,
  readCommit,
  readTreePair,
  type Snapshot,
  subjectOf,
} from "@x/git/internal";
import { compareText, encode, joinPath, just, parentOf, type Task } from "@x/kernel";
import { displayEdit } from "@x/review/internal";
import { counted } from "@x/review/listing";
import { isChange, type Value } from "../staging/ledger.ts";
import { listed } from "../wording.ts";
import { differingNames, rowsOf } from "./index-merge.ts";
import { ifSound, readBytes, readText, succeeds } from "./inspect.ts";
import { placeOf } from "./places.ts";
import { type StagedRepository, shortName, type WorkTree } from "./staged-repository.ts";

export interface FileDiff {
  /** As scripts spell it, if they can reach it. */
  readonly path: string | undefined;
  readonly name: string;
  /** Absent for a file past the most that are read. */
  readonly text: string | undefined;
}

/** A commit, or what is in the index alone. Its text is the agent's, and has not been escaped. */
export interface Revision {
  readonly heading: string;
  readonly files: readonly FileDiff[];
}

/** What is staged in one repository, in git's own terms. */
export interface GitSummary {
  /** As scripts spell it. */
  readonly directory: string;
  readonly warnings: readonly string[];
  readonly lines: readonly string[];
  readonly commitCount: number;
  readonly revisions: readonly Revision[];
}

const maxKnownTips = 200;
const maxSubjects = 500;

/** Without `all`, only so many commits are described, and so many files of each. */
export function* summarize(repository: StagedRepository, all: boolean): Task<GitSummary> {
  const most = all ? { commits: Infinity, files: Infinity } : { commits: 30, files: 300 };
  const directory = repository.scriptPathOf(repository.common);
  if (repository.isRemoved) {
    const warnings = ["the repository is deleted, with all its history"];
    return { directory, warnings, lines: [], commitCount: 0, revisions: [] };
  }
  const warnings: string[] = [];
  const lines = (yield* repository.existsOnDisk()) ? [] : ["a new repository"];
  for (const { path, from, to } of yield* movesIn(repository)) {
    const { text, isGrave } = yield* describeMove(repository, path, from, to);
    (isGrave ? warnings : lines).push(text);
  }
  const dropped = yield* countDroppedStashes(repository);
  if (dropped > 0) warnings.push(`the stash loses ${dropped} of its entries`);

  const commits = yield* ifSound(newCommits(repository));
  if (!commits) warnings.push("its new commits cannot be read");
  const tree = repository.workTreeOf(repository.own ?? repository.common);
  const revisions: Revision[] = [];
  for (const commit of commits?.slice(0, -most.commits).slice(-maxSubjects) ?? [])
    lines.push(`commit ${commit.id.slice(0, 7)} ${subjectOf(commit)}`);
  for (const commit of commits?.slice(-most.commits) ?? []) {
    const sides = yield* ifSound(filesChangedBy(repository, commit));
    const files = sides && (yield* ifSound(diffsOf(repository, tree, sides, most.files)));
    if (!files) warnings.push(`the commit ${commit.id.slice(0, 7)} cannot be read`);
    revisions.push({ heading: headingOf(commit), files: files ?? [] });
  }
  const commitCount = commits?.length ?? 0;
  if (commitCount > most.commits)
    warnings.push(`the content of ${counted(commitCount - most.commits, "earlier commit")} is not shown`);
  for (const [path] of repository.entries("index").filter(([, entry]) => isChange(entry))) {
    const found = yield* ifSound(describeIndex(repository, path, most.files));
    if (!found) warnings.push("the index has changed, and cannot be read");
    if (found?.names.length) lines.push(`in the index, not committed: ${listed(found.names)}`);
    if (found?.files.length) revisions.push({ heading: "in the index, and not in the work tree", files: found.files });
  }
  return { directory, warnings, lines, commitCount, revisions };
}

/** Whether every new commit has its parents and files. A `git gc` on the disk knows nothing of what they need. */
export function isWhole(repository: StagedRepository): Task<boolean> {
  return succeeds(readNewObjects(repository));
}

function* readNewObjects(repository: StagedRepository): Task<void> {
  for (const commit of yield* newCommits(repository)) {
    const [, files] = yield* filesChangedBy(repository, commit);
    for (const { id, mode } of files.values()) if (mode !== modes.submodule) yield* repository.git.objects.read(id);
  }
}

/** The references of a new repository were never compared with any, so they are read as files. */
function* movesIn(repository: StagedRepository): Task<{ path: string; from: Value; to: Value }[]> {
  const moves = [];
  for (const [path, { move, staged }] of repository.entries("reference")) {
    const to = move ? move.to : staged && (yield* readText(repository.stage.view, path))?.trim();
    if (move?.from !== to) moves.push({ path, from: move?.from, to });
  }
  return moves.sort((a, b) => compareText(a.path, b.path));
}

function* describeMove(
  repository: StagedRepository,
  path: string,
  from: Value,
  to: Value,
): Task<{ text: string; isGrave: boolean }> {
  const reference = repository.nameAt(path);
  const name = shortName(reference);
  const spell = (value: string): string => (value.startsWith("ref: ") ? shortName(value) : value.slice(0, 7));
  if (to === undefined) {
    const what = reference.startsWith("refs/heads/") ? `the branch ${name}` : name;
    return {
      text: `${what} is deleted (it was at ${spell(from!)})`,
      isGrave: !/^refs\/(remotes\/|stash$)/.test(reference),
    };
  }
  if (placeOf(repository.stage, path)!.name === "HEAD")
    return { text: `${name} is switched to ${spell(to)}`, isGrave: false };
  if (reference === "refs/stash") return { text: "the stash has changed", isGrave: false };
  if (from === undefined)
    return { text: `${name} is new, at ${spell(to)}`, isGrave: reference.startsWith("refs/replace/") };
  const { onlyLeft, onlyRight } = (yield* ifSound(diverge(repository.git, [from], [to]))) ?? {};
  const range = `${spell(from)} -> ${spell(to)}`;
  if (onlyLeft?.size === 0)
    return { text: `${name} gains ${counted(onlyRight!.size, "commit")} (${range})`, isGrave: false };
  const loss = onlyLeft ? `, and ${counted(onlyLeft.size, "commit")} removed from it` : "";
  return { text: `the history of ${name} is rewritten${loss} (${range})`, isGrave: true };
}

function* countDroppedStashes(repository: StagedRepository): Task<number> {
  const { stage } = repository;
  const path = repository.at("logs/refs/stash");
  if (!stage.ledger.changed.has(path)) return 0;
  const idsIn = (text = ""): string[] => text.match(/(?<=^\w+ )\w+/gm) ?? [];
  const kept = new Set(idsIn(yield* readText(stage.view, path)));
  return idsIn(yield* readText(stage.disk, path)).filter((id) => !kept.has(id)).length;
}

/** The commits that the agent's references lead to and no branch on the disk does, oldest first. */
function* newCommits(repository: StagedRepository): Task<Commit[]> {
  const { git } = repository;
  const moves = yield* movesIn(repository);
  const tips = yield* commitsAmong(
    repository,
    moves.map(({ to }) => to),
    true,
  );
  if (tips.length === 0) return [];
  const branches = [...(yield* git.refs.list("refs/heads/")), ...(yield* git.refs.list("refs/remotes/"))];
  const known = moves.map(({ from }) => from);
  for (const name of branches.slice(0, maxKnownTips)) known.push(yield* repository.valueOnDisk(repository.at(name)));
  const { onlyLeft } = yield* diverge(git, tips, yield* commitsAmong(repository, known, false));
  const commits: Commit[] = [];
  for (const id of onlyLeft) commits.push(yield* readCommit(git, id));
  return commits.reverse();
}

/** Follows tags. A missing object is a failure only if it is `needed`. */
function* commitsAmong({ git }: StagedRepository, values: readonly Value[], needed: boolean): Task<string[]> {
  const commits: string[] = [];
  const ids = new Set(values.filter((value) => /^[0-9a-f]{40}$/.test(value ?? "")) as string[]);
  for (const id of ids) {
    const object = yield* git.objects.find(id);
    if (object?.type === "tag") ids.add(parseHeaders(object.content).values("object")[0] ?? "");
    else if (object ? object.type === "commit" : needed) commits.push(id);
  }
  return commits;
}

function* filesChangedBy({ git }: StagedRepository, { tree, parents: [parent] }: Commit): Task<[Snapshot, Snapshot]> {
  return yield* readTreePair(git.objects, parent && (yield* readCommit(git, parent)).tree, tree);
}

function headingOf(commit: Commit): string {
  const { id, author, message } = commit;
  const body = message.trim().split("\n\n").slice(1).join("\n").split("\n").filter(Boolean);
  const lines = [`by ${author.name} <${author.email}>`, ...body].map((line) => `\n    ${line}`);
  return `commit ${id.slice(0, 7)} ${subjectOf(commit)}${lines.join("")}`;
}

function* diffsOf(
  repository: StagedRepository,
  tree: WorkTree | undefined,
  [before, after]: readonly [Snapshot, Snapshot],
  most: number,
): Task<FileDiff[]> {
  const gone = new Map([...before].filter(([name]) => !after.has(name)).map(([name, { id }]) => [id, name]));
  const sources = new Map(
    [...after].filter(([name]) => !before.has(name)).map(([name, { id }]) => [name, gone.get(id)]),
  );
  const renamed = new Set(sources.values());
  const nameOf = (name: string): string =>
    `/${name.startsWith(tree?.prefix ?? "") ? name.slice(tree?.prefix.length) : `:/${name}`}`;
  const diffs: FileDiff[] = [];
  for (const name of [...new Set([...before.keys(), ...after.keys()])].filter((one) => !renamed.has(one)).sort()) {
    const source = sources.get(name) ?? name;
    const isShown = diffs.length < most;
    const [old, current] = isShown
      ? [yield* entryOf(repository, before.get(source)), yield* entryOf(repository, after.get(name))]
      : [];
    const text = isShown
      ? yield* displayEdit({ path: nameOf(name), from: nameOf(source), before: old, after: current }, "/")
      : undefined;
    diffs.push({ path: repository.locate(tree, name), name: nameOf(name).slice(1), text });
  }
  return diffs;
}

function* entryOf(
  { git }: StagedRepository,
  file: Entry | undefined,
): Task<Parameters<typeof displayEdit>[0]["before"]> {
  if (!file) return undefined;
  const { id, mode } = file;
  const bytes = mode === modes.submodule ? encode(`Subproject commit ${id}\n`) : yield* git.objects.read(id);
  const type = mode === modes.link ? "symlink" : "file";
  return { type, mode: mode & 0o777, size: bytes.length, mtime: 0, hash: id, read: () => just(bytes) };
}

/** What the agent has added and not committed. Content that the work tree lacks would be committed unseen, so it is shown. */
function* describeIndex(
  repository: StagedRepository,
  path: string,
  most: number,
): Task<{ names: string[]; files: FileDiff[] }> {
  const { stage, git } = repository;
  const { staged, disk } = stage.ledger.get(path)!;
  const [theirs, ours] = [
    rowsOf(yield* readBytes(stage.disk, path), disk),
    rowsOf(yield* stage.bytesOf(staged), staged),
  ];
  const head = (yield* readText(stage.view, joinPath(parentOf(path), "HEAD")))?.trim() ?? "";
  const commit = head.startsWith("ref: ") ? yield* git.refs.resolve(head.slice("ref: ".length)) : head;
  const root = commit && (yield* readCommit(git, commit)).tree;
  const [committed] = root && ours.size > 0 ? yield* readTreePair(git.objects, root, undefined) : [];
  const tree = repository.workTreeOf(parentOf(path));
  const sides = [new Map<string, Entry>(), new Map<string, Entry>()] as const;
  const names = differingNames(theirs, ours).filter((name) => ours.get(name)?.[0]?.id !== committed?.get(name)?.id);
  for (const name of names) {
    const [row] = ours.get(name) ?? [];
    const place = repository.stageOf(tree, name);
    const seen = place && (yield* repository.blobIdAt(place));
    if (!row || row.id === seen || row.stage > 0 || !(yield* git.objects.find(row.id))) continue;
    if (committed?.has(name)) sides[0].set(name, committed.get(name)!);
    sides[1].set(name, row);
  }
  const files = yield* diffsOf(repository, tree, sides, most);
  return { names: names.filter((name) => name.startsWith(tree?.prefix ?? "")), files };
}
