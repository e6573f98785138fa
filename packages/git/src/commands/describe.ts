import type { Task } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { flag, integer, list, type OptionValues, text } from "@x/utility";
import { fatal } from "../failure.ts";
import type { Commit } from "../history/commits.ts";
import { findContainingName } from "../history/containing-name.ts";
import { findNearest } from "../history/nearest-name.ts";
import { type Reference, readReference } from "../history/references.ts";
import { findCommit } from "../history/revisions.ts";
import { shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import { surveyStatus } from "../status/survey.ts";
import { defineSubcommand } from "../subcommand.ts";
import { openWorktree } from "../worktree/worktree.ts";

const options = {
  tags: flag("--tags", "use tags that are not annotated, too"),
  all: flag("--all", "use any reference"),
  contains: flag("--contains", "name it after the oldest tag that comes after it"),
  always: flag("--always", "fall back on a short id"),
  long: flag("--long", "show the count and the id even at a tag"),
  abbreviation: integer("--abbrev[=N]", "use N digits for the id; 0 shows only the tag", { implied: "7", max: 40 }),
  dirty: text("--dirty[=MARK]", "add a mark if tracked files have changed", { implied: "-dirty" }),
  exact: flag("--exact-match", "use only a tag at the commit itself"),
  candidates: integer("--candidates=N", "weigh the newest N tags", { default: 10 }),
  matches: list("--match=GLOB", "use only tags that match"),
  exclusions: list("--exclude=GLOB", "use no tags that match"),
  firstParent: flag("--first-parent", "follow only the first parent of a merge"),
};

type Settings = OptionValues<typeof options>;

interface Name {
  readonly text: string;
  /** 2 for an annotated tag, 1 for another tag and 0 for any other reference. */
  readonly rank: number;
  readonly seconds: number;
}

/** Each candidate takes one bit. */
const mostCandidates = 27;

export const describe = defineSubcommand({
  name: "describe",
  summary: "name a commit after the nearest tag",
  usage: "[OPTION]... [COMMIT]...",
  options,
  *run(repository, settings, { all: words }) {
    if (settings.long && settings.abbreviation === 0)
      throw fatal("options '--long' and '--abbrev=0' cannot be used together");
    if (settings.contains && (settings.all || settings.dirty !== undefined))
      throw fatal("--contains with --all or --dirty is not supported");
    const references = yield* readCandidates(repository, settings);
    const names = bestNames(references, settings.all);
    if (names.size === 0 && !settings.always && !settings.contains)
      throw fatal("No names found, cannot describe anything.");
    if (settings.dirty !== undefined && words.length > 0)
      throw fatal("option '--dirty' and commit-ishes cannot be used together");
    const mark = settings.dirty !== undefined && (yield* isDirty(repository)) ? settings.dirty : "";
    for (const word of words.length > 0 ? words : ["HEAD"]) {
      const id = yield* findCommit(repository, word);
      if (!id) throw fatal(`Not a valid object name ${word}`);
      const name = yield* settings.contains
        ? nameFromAhead(repository, id, references, settings)
        : nameCommit(repository, id, names, settings);
      yield* repository.process.stdout.write(`${name}${mark}\n`);
    }
    return 0;
  },
});

function* isDirty(repository: Repository): Task<boolean> {
  const status = yield* surveyStatus(yield* openWorktree(repository), { untracked: "no", noRenames: true });
  return status.staged.length + status.unstaged.length + status.unmerged.length > 0;
}

type Candidate = Reference & { readonly commit: Commit };

function* readCandidates(repository: Repository, { all, matches, exclusions }: Settings): Task<Candidate[]> {
  const [wanted, unwanted] = [matches, exclusions].map((globs) => globs.map((glob) => compileGlob(glob)));
  const candidates: Candidate[] = [];
  for (const ref of yield* repository.refs.list(all ? "refs/" : "refs/tags/")) {
    const fits = (glob: ReturnType<typeof compileGlob>): boolean =>
      glob.matches(shortenRef(ref), repository.process.budget);
    if (unwanted!.some(fits) || (wanted!.length > 0 && !wanted!.some(fits))) continue;
    const reference = yield* readReference(repository, ref);
    if (reference?.commit) candidates.push({ ...reference, commit: reference.commit });
  }
  return candidates;
}

/** The best name of each commit that has one. */
function bestNames(candidates: readonly Candidate[], all: boolean): Map<string, Name> {
  const names = new Map<string, Name>();
  for (const { ref, commit, tag } of candidates) {
    const rank = tag ? 2 : Number(ref.startsWith("refs/tags/"));
    const name = { text: all ? ref.slice("refs/".length) : shortenRef(ref), rank, seconds: tag?.tagger?.seconds ?? 0 };
    const rival = names.get(commit.id);
    if (!rival || (rank - rival.rank || name.seconds - rival.seconds) > 0) names.set(commit.id, name);
  }
  return names;
}

function* nameCommit(repository: Repository, id: string, names: Map<string, Name>, settings: Settings): Task<string> {
  const { abbreviation, firstParent } = settings;
  const isNamed = (commit: string): boolean =>
    (names.get(commit)?.rank ?? -1) >= (settings.tags || settings.all ? 0 : 2);
  const short = yield* repository.objects.short(
    id,
    abbreviation === undefined ? undefined : Math.max(4, abbreviation || 40),
  );
  if (isNamed(id)) return names.get(id)!.text + (settings.long ? `-0-g${short}` : "");
  if (settings.exact || settings.candidates === 0) throw fatal(`no tag exactly matches '${id}'`);
  const search = { isNamed, firstParent, candidates: Math.min(settings.candidates, mostCandidates) };
  const nearest = [...names.keys()].some(isNamed) ? yield* findNearest(repository, id, search) : undefined;
  if (nearest) return names.get(nearest.id)!.text + (abbreviation === 0 ? "" : `-${nearest.depth}-g${short}`);
  if (settings.always) return short;
  if (yield* findNearest(repository, id, { ...search, isNamed: (commit) => names.has(commit) }))
    throw fatal(`No annotated tags can describe '${id}'.\nHowever, there were unannotated tags: try --tags.`);
  throw fatal(`No tags can describe '${id}'.\nTry --always, or create some tags.`);
}

function* nameFromAhead(
  repository: Repository,
  id: string,
  tags: readonly Candidate[],
  { always }: Settings,
): Task<string> {
  const tips = tags.map(({ ref, commit, tag }) => ({
    id: commit.id,
    name: shortenRef(ref) + (tag ? "^0" : ""),
    seconds: (tag?.tagger ?? commit.committer).seconds,
  }));
  const name = yield* findContainingName(repository, id, tips);
  if (name === undefined && !always) throw fatal(`cannot describe '${id}'`);
  return name ?? (yield* repository.objects.short(id));
}
