import type { Task } from "@x/kernel";
import { flag, type OptionValues, text } from "@x/utility";
import { type DiffSettings, defaultDiffSettings } from "../diff/options.ts";
import { compareTrees } from "../diff/pairs.ts";
import { DiffReport } from "../diff/report.ts";
import { fatal, GitFailure } from "../failure.ts";
import {
  type Commit,
  describeCommit,
  filesOf,
  firstLineOf,
  formatPerson,
  moveRef,
  parseSignature,
  readCommit,
  type Signature,
  signatureOf,
  subjectOf,
  treeOf,
  writeCommit,
} from "../history/commits.ts";
import { formatDate } from "../history/dates.ts";
import { independent } from "../history/merge-bases.ts";
import { readWording, signOff, tidyMessage, wordingOptions } from "../history/messages.ts";
import { requireObject } from "../history/revisions.ts";
import { parseRoughMoment } from "../history/rough-dates.ts";
import type { Repository } from "../repository/repository.ts";
import { isIntent } from "../repository/staging.ts";
import { differingPaths, readSnapshot, type Snapshot, sortPaths, writeTree } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { printStatus } from "../status/long.ts";
import { defaultsOf } from "../subcommand.ts";
import { attributeLookup } from "../worktree/attributes.ts";
import { listUnmerged, unmergedFailure } from "../worktree/merge.ts";
import { Overview } from "../worktree/overview.ts";
import { Pathspec, requireKnown } from "../worktree/paths.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";
import { endAutostash } from "./autostash.ts";
import { forgetStep, StateFiles, unfinishedOperation } from "./state.ts";

/** For every subcommand that commits. */
export const committerOptions = {
  noEdit: flag("--no-edit", "the default: no editor is ever run"),
  noSign: flag("--no-gpg-sign", "commit unsigned, whatever commit.gpgSign says"),
};

export const commitOptions = {
  ...wordingOptions,
  reuse: text("-C, --reuse-message=COMMIT", "take the message and the author from a commit"),
  fixup: text("--fixup=COMMIT", "start the message with 'fixup!' and that commit's subject"),
  all: flag("-a, --all", "first stage every tracked file"),
  only: flag("-o, --only", "commit only the paths given, which is the default"),
  amend: flag("--amend", "replace the last commit"),
  author: text("--author=PERSON", "as in 'Name <address>'"),
  date: text("--date=DATE", "the author's date"),
  resetAuthor: flag("--reset-author", "with --amend, become the author"),
  signOff: flag("-s, --signoff", "add a Signed-off-by line"),
  allowEmpty: flag("--allow-empty", "commit even if nothing has changed"),
  allowEmptyMessage: flag("--allow-empty-message", "commit even with no message"),
  quiet: flag("-q, --quiet", "print no summary"),
  noVerify: flag("-n, --no-verify", "the default: hooks never run"),
  ...committerOptions,
};

type Settings = OptionValues<typeof commitOptions>;

/** What a rebase knows of a commit that it had to stop at. */
interface Occasion {
  readonly author?: Signature | undefined;
  /** Begins the entry in the log. */
  readonly reason?: string;
}

/** A merge or a pick that the next commit concludes. */
type Conclusion =
  | { readonly kind: "merge"; readonly parents: readonly string[] }
  | { readonly kind: "cherry-pick"; readonly original: Commit };

export function* requireUnsigned({ config }: Repository, isWaived: boolean | undefined): Task<void> {
  if (!isWaived && (yield* config.isOn("commit.gpgSign")))
    throw fatal("commit.gpgSign is set, and signing is not supported; add --no-gpg-sign");
}

/** `git commit`. Gives its status. */
export function* makeCommit(
  repository: Repository,
  given: Partial<Settings>,
  words: readonly string[] = [],
  occasion: Occasion = {},
): Task<number> {
  const { refs, objects } = repository;
  const settings = { ...defaultsOf(commitOptions), ...given };
  if (settings.all && words.length > 0) throw fatal(`paths '${words[0]} ...' with -a does not make sense`);
  yield* requireUnsigned(repository, settings.noSign);
  const head = yield* refs.resolve("HEAD");
  if (settings.amend && !head) throw fatal("You have nothing to amend.");
  const conclusion = yield* findConclusion(repository, head);
  if (conclusion && settings.amend) throw fatal(`You are in the middle of a ${conclusion.kind} -- cannot amend.`);
  if (conclusion && (words.length > 0 || settings.only))
    throw fatal(`cannot do a partial commit during a ${conclusion.kind}.`);
  const last = head ? yield* readCommit(repository, head) : undefined;
  const amended = settings.amend ? last : undefined;
  const parents = conclusion?.kind === "merge" ? conclusion.parents : (amended?.parents ?? (head ? [head] : []));
  const worktree = yield* openWorktree(repository);
  const files = yield* gatherFiles(worktree, yield* readSnapshot(objects, last?.tree), words, settings);
  const mayBeEmpty = settings.allowEmpty || parents.length > 1 || conclusion?.kind === "merge";
  if (!mayBeEmpty && differingPaths(yield* filesOf(repository, parents[0]), files).length === 0)
    return yield* explainEmptiness(worktree, settings.amend, conclusion);

  const model = settings.reuse
    ? yield* readCommit(repository, yield* requireObject(repository, settings.reuse, "commit"))
    : amended;
  const original = model ?? (conclusion?.kind === "cherry-pick" ? conclusion.original : undefined);
  const message = yield* composeMessage(repository, settings, model);
  const author = occasion.author ?? (yield* chooseAuthor(repository, settings, original));
  const id = yield* writeCommit(
    repository,
    { tree: yield* writeTree(objects, files, last?.tree), parents, message },
    author,
  );
  yield* worktree.index.save();
  const kind = amended ? "amend" : last ? conclusion?.kind : "initial";
  const { reason = kind ? `commit (${kind})` : "commit" } = occasion;
  yield* moveRef(repository, "HEAD", id, `${reason}: ${firstLineOf({ message })}`);
  yield* forgetStep(repository);
  const showsDate = settings.date !== undefined || (original !== undefined && !settings.resetAuthor);
  if (!settings.quiet) yield* summarizeCommit(repository, id, showsDate, !last);
  yield* endAutostash(repository, "MERGE_AUTOSTASH");
  return 0;
}

function* findConclusion(repository: Repository, head: string | undefined): Task<Conclusion | undefined> {
  const state = new StateFiles(repository);
  if (yield* state.has("MERGE_HEAD")) {
    const parents = head ? [head] : [];
    for (const line of yield* state.lines("MERGE_HEAD")) parents.push(yield* requireObject(repository, line, "commit"));
    if (parents.length < 2) throw fatal("MERGE_HEAD names no commit; give the merge up with git merge --abort");
    const keepsAll = (yield* state.value("MERGE_MODE")) === "no-ff";
    return { kind: "merge", parents: keepsAll ? parents : yield* independent(repository, parents) };
  }
  const picked = yield* repository.refs.resolve("CHERRY_PICK_HEAD");
  return picked ? { kind: "cherry-pick", original: yield* readCommit(repository, picked) } : undefined;
}

function* explainEmptiness(worktree: Worktree, amends: boolean, conclusion: Conclusion | undefined): Task<number> {
  if (amends)
    throw new GitFailure(
      'You asked to amend the most recent commit, but doing so would make\nit empty. You can repeat your command with --allow-empty, or you can\nremove the commit entirely with "git reset HEAD^".',
      1,
    );
  yield* printStatus(worktree, "Initial commit");
  const advice =
    "If you wish to commit it anyway, use:\n\n    git commit --allow-empty\n\nOtherwise, please use 'git cherry-pick --skip'";
  if (conclusion)
    yield* worktree.repository.process.stderr.write(
      `The previous cherry-pick is now empty, possibly due to conflict resolution.\n${advice}\n`,
    );
  return 1;
}

/**
 * Stages what `-a` or the paths ask for, and gives what to commit. The index is not saved. What the user has staged
 * outside the mounted part of the work tree stays staged.
 */
function* gatherFiles(
  worktree: Worktree,
  committed: Snapshot,
  words: readonly string[],
  { all, only }: Settings,
): Task<Snapshot> {
  const { repository, index, visibility } = worktree;
  const pathspec = new Pathspec(repository, words);
  const known = words.length > 0 ? sortPaths([...index.paths(), ...committed.keys()]) : [];
  requireKnown(pathspec, known);
  const partial = words.length > 0 || only ? new Map(committed) : undefined;
  for (const path of all ? yield* new Overview(worktree).touched() : known.filter(pathspec.matches)) {
    const entry = yield* worktree.entry(path);
    if ((index.conflicts.has(path) || (entry && isIntent(entry))) && visibility.isHidden(path)) continue;
    yield* worktree.stage(path, entry);
    if (entry) partial?.set(path, entry);
    else partial?.delete(path);
  }
  if (partial) return partial;
  if (index.conflicts.size > 0) {
    yield* repository.process.stdout.write(listUnmerged(worktree, (path) => `U\t${path}`));
    throw unmergedFailure("Committing");
  }
  // To leave out a part of what was merged would undo it for good.
  if (visibility.scope !== "" && (yield* unfinishedOperation(repository)))
    visibility.requireInside(differingPaths(committed, index.snapshot()));
  return visibility.keeping(committed, index.snapshot(), visibility.isOutside);
}

function* composeMessage(repository: Repository, settings: Settings, model: Commit | undefined): Task<string> {
  const { file, fixup } = settings;
  const fixed =
    fixup === undefined ? undefined : yield* readCommit(repository, yield* requireObject(repository, fixup, "commit"));
  const messages = fixed ? [`fixup! ${subjectOf(fixed)}`, ...settings.messages] : settings.messages;
  const given = (yield* readWording(repository, { messages, file })) ?? model?.message;
  const state = new StateFiles(repository);
  const prepared = [yield* state.read("SQUASH_MSG"), yield* state.read("MERGE_MSG")].join("");
  const written = given ?? (prepared || undefined);
  if (written === undefined)
    throw new GitFailure("error: this git runs no editor\nPlease supply the message using either -m or -F option.", 1);
  // A prepared message is taken as if an editor had left it alone.
  const message = tidyMessage(written, given === undefined && !settings.noEdit);
  if (message === "" && !settings.allowEmptyMessage)
    throw new GitFailure("Aborting commit due to empty commit message.", 1);
  return settings.signOff ? yield* signOff(repository, message) : message;
}

function* chooseAuthor(
  repository: Repository,
  { author, date, resetAuthor }: Settings,
  model: Commit | undefined,
): Task<Signature> {
  const usual = model && !resetAuthor ? model.author : yield* signatureOf(repository, "AUTHOR");
  if (author !== undefined && !/^[^<>\n]+<[^<>\n]*>$/.test(author.trim()))
    throw fatal(`--author '${author}' is not 'Name <email>'`);
  const { name, email } = author === undefined ? usual : parseSignature(author.trim());
  return { ...usual, name, email, ...(date !== undefined && parseRoughMoment(repository, date)) };
}

export function* summarizeCommit(repository: Repository, id: string, showsDate: boolean, isFirst = false): Task<void> {
  const { stdout } = repository.process;
  const { author, committer, parents } = yield* readCommit(repository, id);
  const place = `${(yield* repository.refs.head()).branch ?? "detached HEAD"}${isFirst ? " (root-commit)" : ""}`;
  yield* stdout.write(`[${place} ${(yield* describeCommit(repository, id)).replace(" ", "] ")}\n`);
  if (formatPerson(author) !== formatPerson(committer)) yield* stdout.write(` Author: ${formatPerson(author)}\n`);
  if (showsDate) yield* stdout.write(` Date: ${formatDate(author)}\n`);
  if (parents.length < 2) yield* printChanges(repository, parents[0], id, { shortstat: true });
}

/** Counts what changed between two commits, and names the files that came and went. */
export function* printChanges(
  repository: Repository,
  from: string | undefined,
  to: string,
  counts: Partial<DiffSettings>,
): Task<void> {
  const report = new DiffReport(
    repository,
    { ...defaultDiffSettings, ...counts, summary: true },
    attributeLookup(repository),
  );
  const trees = [yield* treeOf(repository, from), yield* treeOf(repository, to)] as const;
  const pairs = yield* compareTrees(repository.objects, ...trees, visibilityOf(repository).inside);
  yield* report.print(yield* report.refine(pairs), repository.process.stdout);
}
