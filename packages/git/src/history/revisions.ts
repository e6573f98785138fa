import type { Task } from "@x/kernel";
import { compileRegex, hasGlobSyntax } from "@x/pattern";
import { fatal, type GitFailure } from "../failure.ts";
import { topOf } from "../repository/location.ts";
import { emptyTreeId, noId } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { type Entry, entryAt, modes, readSnapshot, readTree, type Snapshot } from "../repository/trees.ts";
import { blockedFailure, visibilityOf } from "../repository/visibility.ts";
import type { Operands } from "../subcommand.ts";
import { fromTop, requireReachable } from "../worktree/paths.ts";
import { openWorktree } from "../worktree/worktree.ts";
import { parseHeaders, readCommit } from "./commits.ts";
import { requireVisiblePath } from "./origins.ts";
import { CommitQueue } from "./walk.ts";

export function unknownRevision(word: string): GitFailure {
  return ambiguity(word, "unknown revision or path not in the working tree.");
}

function ambiguity(word: string, reason: string): GitFailure {
  return fatal(
    `ambiguous argument '${word}': ${reason}\n` +
      "Use '--' to separate paths from revisions, like this:\n'git <command> [<revision>...] -- [<file>...]'",
  );
}

/** Follows tags, and a commit to its tree, as far as an object of this type. With no type, it only follows tags. */
export function* peel(repository: Repository, start: string | undefined, type = ""): Task<string | undefined> {
  for (let id = start; id !== undefined; ) {
    const object = yield* repository.objects.find(id);
    if (!object) return undefined;
    if (object.type === type || (type === "" && object.type !== "tag")) return id;
    if (object.type !== "tag" && object.type !== "commit") return undefined;
    id = parseHeaders(object.content).values(object.type === "tag" ? "object" : "tree")[0];
  }
  return undefined;
}

/** The full name of the reference that a branch tracks. */
export function* upstreamOf({ config }: Repository, branch: string | undefined): Task<string | undefined> {
  const remote = branch && (yield* config.get(`branch.${branch}.remote`));
  const merge = remote && (yield* config.get(`branch.${branch}.merge`));
  if (!merge) return undefined;
  return remote === "." ? merge : merge.replace("refs/heads/", () => `refs/remotes/${remote}/`);
}

/** The branch or commit that was checked out `steps` switches ago. */
export function* previousCheckout({ refs }: Repository, steps: number): Task<string | undefined> {
  const messages = (yield* refs.readLog("HEAD")).map(({ message }) => message);
  return messages.flatMap((message) => /^checkout: moving from (\S+)/.exec(message)?.[1] ?? [])[steps - 1];
}

/** The full name of the reference that a word stands for. */
export function* resolveRef(repository: Repository, word: string): Task<string | undefined> {
  const { refs } = repository;
  const [, steps] = /^@\{-(\d+)\}$/.exec(word) ?? [];
  if (steps) return yield* refs.expand((yield* previousCheckout(repository, Number(steps))) ?? "");
  const [, owner] = /^(.*)@\{(?:u|upstream)\}$/.exec(word) ?? [];
  if (owner === undefined) return yield* refs.expand(word === "@" ? "HEAD" : word);
  const branch = owner === "" || owner === "HEAD" ? (yield* refs.head()).branch : owner;
  const upstream = yield* upstreamOf(repository, branch);
  if (!upstream) throw fatal(`no upstream configured for branch '${branch ?? "HEAD"}'`);
  return upstream;
}

function* resolveName(repository: Repository, word: string): Task<string | undefined> {
  const { refs, objects } = repository;
  if (/^[0-9a-f]{40}$/.test(word)) return word;
  const [, owner, position] = /^(.*)@\{(\d+)\}$/.exec(word) ?? [];
  if (owner !== undefined) {
    const logged = owner === "" ? (yield* refs.follow("HEAD")).name : yield* refs.expand(owner);
    if (!logged) return undefined;
    const entries = yield* refs.readLog(logged);
    if (position === "0") return entries[0]?.id ?? (yield* refs.resolve(logged));
    // An entry also records the value before it, which outlives the entry that set it.
    const id = entries[Number(position)]?.id ?? entries[Number(position) - 1]?.before;
    if (id && id !== noId) return id;
    throw fatal(
      entries.length === 0
        ? `log for ${logged} is empty`
        : `log for '${owner || "HEAD"}' only has ${entries.length} entries`,
    );
  }
  const ref = yield* resolveRef(repository, word);
  if (ref) return yield* refs.resolve(ref);
  // What `git describe` prints ends in a short id.
  const digits = /^(?:.+-g)?([0-9a-f]{4,40})$/i.exec(word)?.[1];
  return digits && (yield* objects.expand(digits.toLowerCase()));
}

/** The commits that the references under a prefix lead to. `HEAD` comes last among all of them. */
export function* tipsUnder(repository: Repository, prefix: string): Task<string[]> {
  const tips: string[] = [];
  for (const name of [...(yield* repository.refs.list(prefix)), ...(prefix === "refs/" ? ["HEAD"] : [])]) {
    const tip = yield* findCommit(repository, name);
    if (tip) tips.push(tip);
  }
  return tips;
}

/** The newest commit whose message matches. `!-` turns the pattern round, and `!!` stands for `!`. */
function* searchMessages(repository: Repository, tips: readonly string[], written: string): Task<string | undefined> {
  if (/^![^!-]/.test(written)) return undefined;
  const pattern = compileRegex(written.replace(/^!-?/, ""), { dialect: "extended" });
  const queue = new CommitQueue(repository);
  yield* queue.add(tips);
  for (let commit = queue.take(); commit; commit = queue.take()) {
    if (pattern.test(commit.message, repository.process.budget) !== written.startsWith("!-")) return commit.id;
    yield* queue.add(commit.parents);
  }
  return undefined;
}

/** Splits `REVISION:PATH` at its colon. One in braces, as in `main^{/fix: it}`, is part of the revision. */
function splitAtColon(word: string): [revision: string, path: string] | undefined {
  const [, revision, path] = /^((?:[^:{]|\{[^}]*\})*):(.*)/s.exec(word) ?? [];
  return revision === undefined || /^:\/./s.test(word) ? undefined : [revision, path!];
}

/** Splits `REVISION:PATH` or `:STAGE:PATH`. The path is from the top of the revision's tree. */
function splitPath(repository: Repository, word: string): { revision: string; stage: number; path: string } {
  const [revision, written] = splitAtColon(word)!;
  const [, stage = "0", name = written] = (revision === "" && /^([0-3]):(.*)/s.exec(written)) || [];
  const path = /^\.\.?(\/|$)/.test(name) ? fromTop(repository, name) : name.split("/").filter(Boolean).join("/");
  return { revision, stage: Number(stage), path };
}

function* resolvePath(repository: Repository, word: string): Task<string | undefined> {
  const entry = yield* entryNamed(repository, word);
  if (entry?.mode !== modes.submodule) return entry?.id;
  // A submodule's id is whatever its HEAD says, which could name a withheld blob.
  return ((yield* repository.objects.find(entry.id))?.type ?? "commit") === "commit" ? entry.id : undefined;
}

function* entryNamed(repository: Repository, word: string): Task<Entry | undefined> {
  const { revision, stage, path } = splitPath(repository, word);
  if (revision === "") {
    if (visibilityOf(repository).isOutside(path)) return undefined;
    const { index } = yield* openWorktree(repository);
    return stage === 0 ? index.entries.get(path) : index.conflicts.get(path)?.[stage - 1];
  }
  const tree = yield* peel(repository, yield* resolveRevision(repository, revision), "tree");
  if (!tree) return undefined;
  if (repository.scope) requireReachable(repository, word, yield* pathOf(repository, word, tree));
  return yield* entryAt(repository.objects, tree, path);
}

/** Where in the work tree the blob or tree lies that a word names. Only a word with no path needs `id`. */
export function* pathOf(repository: Repository, word: string, id: string): Task<string> {
  if (splitAtColon(word)) {
    const { revision, path } = splitPath(repository, word);
    const tree = revision && (yield* peel(repository, yield* resolveRevision(repository, revision), "tree"));
    return [tree && (yield* pathOf(repository, revision, tree)), path].filter(Boolean).join("/");
  }
  if (id === emptyTreeId || (yield* findCommit(repository, word.replace(/\^\{tree\}$/, "")))) return "";
  return yield* requireVisiblePath(repository, id, (yield* tipsUnder(repository, "refs/")).reverse());
}

/** The entries of the tree that a word names, less those outside the mounted part of the work tree. */
export function* readVisibleTree(repository: Repository, word: string, id: string): Task<[string, Entry][]> {
  const visibility = visibilityOf(repository);
  const directory = visibility.scope === "" ? "" : yield* pathOf(repository, word, id);
  const entries = [...(yield* readTree(repository.objects, id))];
  return entries.filter(([name]) => visibility.reaches(directory === "" ? name : `${directory}/${name}`));
}

/** Throws unless the content of the blob that a word names may be shown. */
export function* requireVisibleBlob(repository: Repository, word: string, id: string): Task<void> {
  const visibility = visibilityOf(repository);
  if (!visibility.isLimited) return;
  const path = yield* pathOf(repository, word, id);
  if (visibility.isOutside(path)) throw fatal(`'${word}' is ${visibility.describeOutside()}`);
  if (visibility.isBlocked(path)) throw blockedFailure(path, "its content is withheld at every revision", 128);
}

/** A directory that stands in for a whole tree gives its files other paths, by which they could not be judged. */
function* requireJudgeableTree(repository: Repository, word: string, id: string): Task<void> {
  const visibility = visibilityOf(repository);
  const directory = visibility.isLimited ? yield* pathOf(repository, word, id) : "";
  if (directory === "") return;
  const paths = [...(yield* readSnapshot(repository.objects, id)).keys()];
  if (visibility.scope === "" && !paths.some((path) => visibility.isBlocked(`${directory}/${path}`))) return;
  throw fatal(`'${word}' cannot stand for a whole tree while some files are withheld; write COMMIT -- DIRECTORY`);
}

/** The object that a word such as `main~2`, `v1^{tree}`, `stash@{1}` or `HEAD:file` names. */
export function* resolveRevision(repository: Repository, word: string): Task<string | undefined> {
  if (splitAtColon(word)) return yield* resolvePath(repository, word);
  if (word.startsWith(":/"))
    return yield* searchMessages(repository, (yield* tipsUnder(repository, "refs/")).reverse(), word.slice(2));
  const [name = "", ...steps] = word.match(/^[^~^]+|\^\{[^}]*\}|[~^][^~^]*|[^~^]+/g) ?? [];
  let id = yield* resolveName(repository, name);
  for (const step of steps) {
    const [, type, pattern, digits] = /^\^\{(?:(\w*)|\/(.*))\}$|^[~^](\d*)$/s.exec(step) ?? [];
    if ((type ?? pattern ?? digits) === undefined) return undefined;
    if (type === "object" && id && (yield* repository.objects.find(id))) continue;
    id = yield* peel(repository, id, type ?? "commit");
    if (pattern !== undefined) {
      id &&= yield* searchMessages(repository, [id], pattern);
      continue;
    }
    const count = type === undefined ? Number(digits || "1") : 0;
    const [generations, parent] = step[0] === "~" ? [count, 0] : [Math.min(count, 1), count - 1];
    for (let left = generations; left > 0 && id; left--) id = (yield* readCommit(repository, id)).parents[parent];
  }
  return id;
}

export function* findCommit(repository: Repository, word: string): Task<string | undefined> {
  return yield* peel(repository, yield* resolveRevision(repository, word), "commit");
}

export function* requireObject(repository: Repository, word: string, type: "commit" | "tree"): Task<string> {
  const id = yield* peel(repository, yield* resolveRevision(repository, word), type);
  if (id === undefined) throw unknownRevision(word);
  if (type === "tree") yield* requireJudgeableTree(repository, word, id);
  return id;
}

export function* filesAt(repository: Repository, word: string): Task<Snapshot> {
  return yield* readSnapshot(repository.objects, yield* requireObject(repository, word, "tree"));
}

/** Splits `A..B` or `A...B`. A side that is left out is `HEAD`. */
export function parseRange(word: string): { from: string; to: string; symmetric: boolean } | undefined {
  const [, from, dots, to] = /^(.*?)(\.{2,3})(.*)/s.exec(word) ?? [];
  if (!dots || splitAtColon(word) || /^:\/|^\.\.$|^[^.]*\{[^}]*\.\./.test(word)) return undefined;
  return { from: from || "HEAD", to: to || "HEAD", symmetric: dots.length === 3 };
}

/** Without `--`, revisions end at the first word that is none, and the rest must look like files. */
export function* splitRevisions(
  repository: Repository,
  { words, paths }: Pick<Operands, "words" | "paths">,
): Task<{ revisions: string[]; paths: readonly string[] }> {
  const revisions: string[] = [];
  let used = 0;
  for (const word of words) {
    const family = yield* expandParents(repository, word);
    const range = parseRange(word);
    let isRevision = true;
    for (const end of family ? [] : range ? [range.from, range.to] : [word.replace(/^\^/, "")]) {
      isRevision &&= (yield* resolveRevision(repository, end)) !== undefined;
    }
    if (!isRevision && paths) throw fatal(`bad revision '${word}'`);
    if (!isRevision) break;
    if (!paths) yield* requireNoFileNamed(repository, word.replace(/^\^/, ""));
    revisions.push(...(family ?? [word]));
    used++;
  }
  const rest = words.slice(used);
  for (const word of rest) {
    if (/^:([(!^]|\/$)/.test(word) || hasGlobSyntax(word, false)) continue;
    if (
      yield* repository.process.files.probe(
        word.replace(/^:(?=\/)/, () => topOf(repository)),
        false,
      )
    )
      continue;
    throw (yield* unknownPath(repository, word)) ?? unknownRevision(word);
  }
  return { revisions, paths: paths ?? rest };
}

function* requireNoFileNamed({ process, prefix }: Repository, revision: string): Task<void> {
  if (!prefix.startsWith(".git/") && (yield* process.files.probe(revision, false)))
    throw ambiguity(revision, "both revision and filename");
}

/** `A^@` stands for the parents of `A`, `A^!` for `A` without them, and `A^-N` for `A` without one of them. */
function* expandParents(repository: Repository, word: string): Task<string[] | undefined> {
  const [, name, suffix = ""] = /^(.+)\^([@!]|-\d*)$/.exec(word) ?? [];
  const id = name && (yield* findCommit(repository, name));
  if (!id) return undefined;
  const { parents } = yield* readCommit(repository, id);
  if (suffix === "@") return parents.length > 0 ? [...parents] : [`^${id}`];
  const left = suffix === "!" ? parents : [`${id}^${suffix.slice(1)}`];
  return [id, ...left.map((parent) => `^${parent}`)];
}

/** The failure for `REVISION:PATH`, if it is only the path that is unknown. */
export function* unknownPath(repository: Repository, word: string): Task<GitFailure | undefined> {
  const [revision, path] = splitAtColon(word) ?? [];
  if (revision === "") return fatal(`path '${path}' is not in the index at that stage`);
  if (!revision || !(yield* resolveRevision(repository, revision))) return undefined;
  return fatal(`path '${path}' does not exist in '${revision}'`);
}
