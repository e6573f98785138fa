import type { Task } from "@x/kernel";
import { flag, integer, lastOf, type OptionValues, UsageFailure } from "@x/utility";
import { fatal, orFatally, refusal } from "../failure.ts";
import { type Commit, readCommit } from "../history/commits.ts";
import { listCommits } from "../history/listing.ts";
import { findCommit, parseRange, splitRevisions } from "../history/revisions.ts";
import { parseTuning, tuningOption } from "../merge/commits.ts";
import { committerOptions } from "../operations/committing.ts";
import type { PickAction } from "../operations/picking.ts";
import { Sequence, type SequenceSettings } from "../operations/sequence.ts";
import type { Repository } from "../repository/repository.ts";
import { defineSubcommand } from "../subcommand.ts";

const shared = {
  step: lastOf({
    resume: flag("--continue", "commit what has been resolved, and go on"),
    skip: flag("--skip", "leave this commit out, and go on"),
    abort: flag("--abort", "go back to before it began"),
    quit: flag("--quit", "stop here, and leave the files as they are"),
  }),
  noCommit: flag("-n, --no-commit", "only change the index and the work tree"),
  mainline: integer("-m, --mainline=N", "compare a merge with its Nth parent", { min: 1 }),
  signsOff: flag("-s, --signoff", "add a Signed-off-by line"),
  tuning: tuningOption,
  ...committerOptions,
};

const usage = ["[OPTION]... COMMIT...", "--continue | --skip | --abort | --quit"];

export const cherryPick = defineSubcommand({
  name: "cherry-pick",
  summary: "make the changes of some commits again",
  usage,
  options: {
    ...shared,
    recordsOrigin: flag("-x", "add a line that names the original commit"),
    fastForwards: flag("--ff", "take a commit as it is, if its parent is HEAD"),
    allowsEmpty: flag("--allow-empty", "keep a commit that was empty"),
    keepsRedundant: flag("--keep-redundant-commits", "keep a commit that has become empty"),
  },
  run(repository, options, { all }) {
    if (options.fastForwards && (options.noCommit || options.signsOff || options.recordsOrigin))
      throw fatal("cherry-pick: --no-commit, --signoff and -x cannot be used with --ff");
    const settings = { ...options, allowsEmpty: options.allowsEmpty || options.keepsRedundant };
    return orFatally(run(repository, "cherry-pick", settings, all), "fatal: cherry-pick failed");
  },
});

export const revert = defineSubcommand({
  name: "revert",
  summary: "make commits that undo some others",
  usage,
  options: shared,
  run: (repository, options, { all }) => orFatally(run(repository, "revert", options, all), "fatal: revert failed"),
});

function* run(
  repository: Repository,
  action: PickAction,
  settings: OptionValues<typeof shared> & SequenceSettings,
  written: readonly string[],
): Task<number> {
  const sequence = new Sequence(repository, action);
  if ((settings.step === undefined) === (written.length === 0))
    throw new UsageFailure("name commits, or say how to go on");
  if (settings.step) return yield* sequence[settings.step](settings.noSign);
  parseTuning(settings.tuning);
  const words = written.map((word) => (word === "-" ? "@{-1}" : word));
  const { revisions } = yield* splitRevisions(repository, { words, paths: [] });
  if (revisions.some((word) => parseRange(word) || word.startsWith("^"))) {
    const visits = yield* listCommits(repository, { oldestFirst: action === "cherry-pick" }, revisions);
    return yield* sequence.start(
      visits.map(({ commit }) => commit),
      settings,
    );
  }
  const commits = new Map<string, Commit>();
  for (const word of revisions) {
    const id = yield* findCommit(repository, word);
    if (!id) throw refusal(`${word}: can't ${action} what is not a commit`);
    commits.set(id, yield* readCommit(repository, id));
  }
  const chosen = [...commits.values()];
  return yield* revisions.length === 1 ? sequence.pick(chosen[0]!, settings) : sequence.start(chosen, settings);
}
