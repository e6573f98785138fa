import type { Task } from "@x/kernel";
import { flag, type OptionValues, text } from "@x/utility";
import { defaultDiffSettings } from "../diff/options.ts";
import { compareTrees } from "../diff/pairs.ts";
import { DiffReport } from "../diff/report.ts";
import { fatal, GitFailure } from "../failure.ts";
import { requireNoOperation } from "../history/branches.ts";
import {
  type Commit,
  describeCommit,
  formatPerson,
  moveRef,
  parseMoment,
  parseSignature,
  readCommit,
  type Signature,
  signatureOf,
  subjectOf,
  treeOf,
  writeCommit,
} from "../history/commits.ts";
import { formatDate } from "../history/dates.ts";
import { readWording, signOff, tidyMessage, wordingOptions } from "../history/messages.ts";
import { requireObject } from "../history/revisions.ts";
import type { Repository } from "../repository/repository.ts";
import { isIntent } from "../repository/staging.ts";
import { differingPaths, readSnapshot, type Snapshot, sortPaths, writeTree } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { printStatus } from "../status/long.ts";
import { defineSubcommand } from "../subcommand.ts";
import { Overview } from "../worktree/overview.ts";
import { Pathspec, requireKnown } from "../worktree/paths.ts";
import { attributeLookup } from "../worktree/rules.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";

const options = {
  ...wordingOptions,
  reuse: text("-C, --reuse-message=COMMIT", "take the message and the author from a commit"),
  fixup: text("--fixup=COMMIT", "start the message with 'fixup!' and that commit's subject"),
  all: flag("-a, --all", "first stage every tracked file"),
  only: flag("-o, --only", "commit only the paths given, which is the default"),
  amend: flag("--amend", "replace the last commit"),
  noEdit: flag("--no-edit", "the default: no editor is ever run"),
  author: text("--author=PERSON", "as in 'Name <address>'"),
  date: text("--date=DATE", "the author's date"),
  resetAuthor: flag("--reset-author", "with --amend, become the author"),
  signOff: flag("-s, --signoff", "add a Signed-off-by line"),
  allowEmpty: flag("--allow-empty", "commit even if nothing has changed"),
  allowEmptyMessage: flag("--allow-empty-message", "commit even with no message"),
  quiet: flag("-q, --quiet", "print no summary"),
  noVerify: flag("-n, --no-verify", "the default: hooks never run"),
  noSign: flag("--no-gpg-sign", "commit unsigned, whatever commit.gpgSign says"),
};

type Settings = OptionValues<typeof options>;

export const commit = defineSubcommand({
  name: "commit",
  summary: "record what is staged",
  usage: "[OPTION]... [[--] PATH...]",
  options,
  *run(repository, settings, { all: words }) {
    const { refs, objects, config } = repository;
    if (settings.all && words.length > 0) throw fatal(`paths '${words[0]} ...' with -a does not make sense`);
    if (!settings.noSign && (yield* config.isOn("commit.gpgSign")))
      throw fatal("commit.gpgSign is set, and signing is not supported; add --no-gpg-sign");
    yield* requireNoOperation(repository);
    const head = yield* refs.head();
    if (settings.amend && !head.id) throw fatal("You have nothing to amend.");
    const last = head.id ? yield* readCommit(repository, head.id) : undefined;
    const parents = settings.amend ? last!.parents : last ? [last.id] : [];
    const parentTree = yield* treeOf(repository, parents[0]);
    const worktree = yield* openWorktree(repository);
    const files = yield* gatherFiles(worktree, yield* readSnapshot(objects, last?.tree), words, settings);
    if (
      !settings.allowEmpty &&
      parents.length < 2 &&
      differingPaths(yield* readSnapshot(objects, parentTree), files).length === 0
    ) {
      if (settings.amend)
        throw new GitFailure(
          'You asked to amend the most recent commit, but doing so would make\nit empty. You can repeat your command with --allow-empty, or you can\nremove the commit entirely with "git reset HEAD^".',
          1,
        );
      yield* printStatus(worktree, "Initial commit");
      return 1;
    }

    const amended = settings.amend ? last : undefined;
    const model = settings.reuse
      ? yield* readCommit(repository, yield* requireObject(repository, settings.reuse, "commit"))
      : amended;
    const message = yield* composeMessage(repository, settings, model);
    const author = yield* chooseAuthor(repository, settings, model);
    const tree = yield* writeTree(objects, files, last?.tree);
    const id = yield* writeCommit(repository, { tree, parents, message }, author);
    yield* worktree.index.save();
    yield* moveRef(
      repository,
      "HEAD",
      id,
      `commit${amended ? " (amend)" : last ? "" : " (initial)"}: ${message.split("\n", 1)[0]}`,
    );
    const showsDate = settings.date !== undefined || (model !== undefined && !settings.resetAuthor);
    if (!settings.quiet)
      yield* summarize(repository, id, `${head.branch ?? "detached HEAD"}${last ? "" : " (root-commit)"}`, showsDate);
    return 0;
  },
});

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
  if (index.conflicts.size === 0) return visibility.keeping(committed, index.snapshot(), visibility.isOutside);
  for (const path of [...index.conflicts.keys()].filter(visibility.isInside))
    yield* repository.process.stdout.write(`U\t${path}\n`);
  throw new GitFailure(
    "error: Committing is not possible because you have unmerged files.\nhint: Fix them up in the work tree, and then use 'git add/rm <file>'\n" +
      "hint: as appropriate to mark resolution and make a commit.\nfatal: Exiting because of an unresolved conflict.",
    128,
  );
}

function* composeMessage(repository: Repository, settings: Settings, model: Commit | undefined): Task<string> {
  const { file, fixup } = settings;
  const fixed =
    fixup === undefined ? undefined : yield* readCommit(repository, yield* requireObject(repository, fixup, "commit"));
  const messages = fixed ? [`fixup! ${subjectOf(fixed)}`, ...settings.messages] : settings.messages;
  const written = (yield* readWording(repository, { messages, file })) ?? model?.message;
  if (written === undefined)
    throw new GitFailure("error: this git runs no editor\nPlease supply the message using either -m or -F option.", 1);
  const message = tidyMessage(written);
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
  const { name, email } = author === undefined ? usual : parseSignature(author);
  return { ...usual, name, email, ...(date !== undefined && parseMoment(repository, date)) };
}

function* summarize(repository: Repository, id: string, place: string, showsDate: boolean): Task<void> {
  const { stdout } = repository.process;
  const { author, committer, tree, parents } = yield* readCommit(repository, id);
  yield* stdout.write(`[${place} ${(yield* describeCommit(repository, id)).replace(" ", "] ")}\n`);
  if (formatPerson(author) !== formatPerson(committer)) yield* stdout.write(` Author: ${formatPerson(author)}\n`);
  if (showsDate) yield* stdout.write(` Date: ${formatDate(author)}\n`);
  if (parents.length > 1) return;
  const { inside } = visibilityOf(repository);
  const report = new DiffReport(
    repository,
    { ...defaultDiffSettings, shortstat: true, summary: true },
    attributeLookup(repository),
  );
  yield* report.print(
    yield* report.refine(yield* compareTrees(repository.objects, yield* treeOf(repository, parents[0]), tree, inside)),
    stdout,
  );
}
