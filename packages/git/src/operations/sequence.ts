import type { Task } from "@x/kernel";
import { fatal, refusal } from "../failure.ts";
import { type Commit, firstLineOf, readCommit } from "../history/commits.ts";
import { findCommit } from "../history/revisions.ts";
import { parseConfig, withAddition } from "../repository/config-format.ts";
import { noId } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { asLines } from "../text.ts";
import { stagedPaths, unmergedFailure } from "../worktree/merge.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";
import { makeCommit, requireUnsigned, summarizeCommit } from "./committing.ts";
import { abandonStep, giveUp } from "./giving-up.ts";
import {
  applyPick,
  commitPick,
  fastForward,
  isEmptyCommit,
  type PickAction,
  type PickSettings,
  parentToCompare,
} from "./picking.ts";
import { pickHeads, StateFiles, sequencedAction } from "./state.ts";

export interface SequenceSettings extends PickSettings {
  readonly noCommit?: boolean;
  readonly allowsEmpty?: boolean;
  readonly keepsRedundant?: boolean;
  readonly fastForwards?: boolean;
  readonly noSign?: boolean;
}

/** What the file `opts` calls each flag. */
const storedFlags = {
  noCommit: "no-commit",
  allowsEmpty: "allow-empty",
  keepsRedundant: "keep-redundant-commits",
  signsOff: "signoff",
  recordsOrigin: "record-origin",
  fastForwards: "allow-ff",
} as const;

/** `cherry-pick` or `revert`, of one commit or of a series that can stop and go on. Its tasks give the status. */
export class Sequence {
  readonly #repository: Repository;
  readonly #action: PickAction;
  readonly #state: StateFiles;
  readonly #folder: StateFiles;

  constructor(repository: Repository, action: PickAction) {
    this.#repository = repository;
    this.#action = action;
    this.#state = new StateFiles(repository);
    this.#folder = new StateFiles(repository, "sequencer");
  }

  *start(commits: readonly Commit[], settings: SequenceSettings): Task<number> {
    if (commits.length === 0) throw refusal("empty commit set passed");
    const busy = yield* sequencedAction(this.#repository);
    if (busy)
      throw refusal(`${busy} is already in progress\nhint: try "git ${busy} (--continue | --skip | --abort | --quit)"`);
    // A series that could not even begin would otherwise have to be given up.
    if (!settings.noCommit) yield* requireUnsigned(this.#repository, settings.noSign);
    yield* this.#folder.write("head", `${(yield* this.#repository.refs.resolve("HEAD")) ?? noId}\n`);
    yield* this.#folder.write("opts", formatSettings(settings));
    yield* this.#markSafe();
    return yield* this.#run(commits, settings);
  }

  *resume(noSign: boolean): Task<number> {
    const repository = this.#repository;
    const action = yield* sequencedAction(repository);
    if (action && action !== this.#action) throw refusal(`cannot ${this.#action} during a ${action}.`);
    const isStopped = yield* this.#isStopped();
    if (!action && !isStopped) throw refusal("no cherry-pick or revert in progress");
    const rest: Commit[] = [];
    for (const line of (yield* this.#folder.lines("todo")).slice(1)) {
      const id = yield* findCommit(repository, line.split(" ")[1] ?? "");
      if (!id) throw refusal(`unusable instruction sheet: ${line}`);
      rest.push(yield* readCommit(repository, id));
    }
    const settings = { ...parseSettings((yield* this.#folder.read("opts")) ?? ""), noSign };
    const status = isStopped ? yield* makeCommit(repository, { noSign }) : 0;
    if (status !== 0 || !action) return status;
    yield* this.#requireNothingStaged(yield* openWorktree(repository));
    return yield* this.#run(rest, settings);
  }

  *skip(noSign: boolean): Task<number> {
    const action = this.#action;
    if (!(yield* this.#state.has(pickHeads[action]))) {
      if ((yield* sequencedAction(this.#repository)) !== action) throw refusal(`no ${action} in progress`);
      if (!(yield* this.#isSafe()))
        throw refusal(
          `there is nothing to skip\nhint: have you committed already?\nhint: try "git ${action} --continue"`,
        );
    }
    yield* this.#giveUp(yield* this.#repository.refs.resolve("HEAD"));
    return (yield* this.#folder.has()) ? yield* this.resume(noSign) : 0;
  }

  *abort(): Task<number> {
    const { refs, process } = this.#repository;
    const start = yield* this.#folder.value("head");
    if (start === undefined && !(yield* this.#isStopped())) throw refusal("no cherry-pick or revert in progress");
    if (start === undefined || (yield* this.#isSafe())) yield* this.#giveUp(start ?? (yield* refs.resolve("HEAD")));
    else yield* process.stderr.write("warning: You seem to have moved HEAD. Not rewinding, check your HEAD!\n");
    yield* this.#folder.removeFolder();
    return 0;
  }

  *quit(): Task<number> {
    yield* this.#folder.removeFolder();
    yield* abandonStep(this.#repository);
    return 0;
  }

  /** One commit, be it in the middle of a series. */
  *pick(commit: Commit, settings: SequenceSettings): Task<number> {
    const repository = this.#repository;
    const { refs, process } = repository;
    const action = this.#action;
    const { noCommit } = settings;
    const worktree = yield* openWorktree(repository);
    if (noCommit && worktree.index.conflicts.size > 0) throw refusal("your index file is unmerged.");
    if (!noCommit) yield* this.#requireNothingStaged(worktree);
    if (settings.fastForwards && parentToCompare(commit, settings.mainline) === (yield* refs.resolve("HEAD"))) {
      yield* fastForward(worktree, commit.id, `${action}: fast-forward`);
      yield* this.#markSafe();
      return 0;
    }
    if (!noCommit) yield* requireUnsigned(repository, settings.noSign);
    yield* this.#markSafe();
    const picked = yield* applyPick(worktree, action, commit, settings);
    const { merge, isEmpty } = picked;
    yield* process.stdout.write(asLines(merge.messages));
    const mayBeEmpty = settings.keepsRedundant || (settings.allowsEmpty && (yield* isEmptyCommit(repository, commit)));
    if (merge.isClean && !noCommit && (!isEmpty || mayBeEmpty)) {
      const id = yield* commitPick(repository, picked, action, action === "revert" ? undefined : commit.author);
      yield* this.#state.remove("CHERRY_PICK_HEAD", "MERGE_MSG");
      yield* this.#markSafe();
      yield* summarizeCommit(repository, id, true);
      return 0;
    }
    yield* this.#state.write("MERGE_MSG", picked.message);
    if (action === "revert" ? noCommit || !merge.isClean : !noCommit) yield* refs.write(pickHeads[action], commit.id);
    // With nothing to commit, `commit` explains.
    if (merge.isClean) return noCommit ? 0 : yield* makeCommit(repository, { noSign: true });
    yield* process.stderr.write(yield* this.#describeConflict(commit, noCommit));
    return 1;
  }

  *#run(commits: readonly Commit[], settings: SequenceSettings): Task<number> {
    const lines: string[] = [];
    for (const commit of commits)
      lines.push(
        `${this.#action.replace("cherry-", "")} ${yield* this.#repository.objects.short(commit.id)} ${firstLineOf(commit)}`,
      );
    for (const [place, commit] of commits.entries()) {
      yield* this.#folder.write("todo", asLines(lines.slice(place)));
      const status = yield* this.pick(commit, settings);
      if (status !== 0) return status;
    }
    yield* this.#folder.removeFolder();
    return 0;
  }

  *#describeConflict(commit: Commit, noCommit: boolean | undefined): Task<string> {
    const action = this.#action;
    const advice = noCommit
      ? ["after resolving the conflicts, mark the corrected paths", "with 'git add <paths>' or 'git rm <paths>'"]
      : [
          "After resolving the conflicts, mark them with",
          '"git add/rm <pathspec>", then run',
          `"git ${action} --continue".`,
          `You can instead skip this commit with "git ${action} --skip".`,
          `To abort and get back to the state before "git ${action}",`,
          `run "git ${action} --abort".`,
        ];
    const name = `${yield* this.#repository.objects.short(commit.id)}... ${firstLineOf(commit)}`;
    return asLines([
      `error: could not ${action === "revert" ? "revert" : "apply"} ${name}`,
      ...advice.map((line) => `hint: ${line}`),
    ]);
  }

  *#requireNothingStaged(worktree: Worktree): Task<void> {
    const action = this.#action;
    if (worktree.index.conflicts.size > 0)
      throw unmergedFailure(action === "revert" ? "Reverting" : "Cherry-picking", `${action} failed`);
    if ((yield* stagedPaths(worktree)).length > 0)
      throw refusal(
        `your local changes would be overwritten by ${action}.\nhint: commit your changes or stash them to proceed.`,
      );
  }

  *#isStopped(): Task<boolean> {
    return (yield* this.#state.has("CHERRY_PICK_HEAD")) || (yield* this.#state.has("REVERT_HEAD"));
  }

  /** Giving up rewinds the branch only if it is still where the series left it. */
  *#markSafe(): Task<void> {
    if (!(yield* this.#folder.has())) return;
    yield* this.#folder.write("abort-safety", `${(yield* this.#repository.refs.resolve("HEAD")) ?? ""}\n`);
  }

  *#isSafe(): Task<boolean> {
    return (
      ((yield* this.#folder.value("abort-safety")) ?? "") === ((yield* this.#repository.refs.resolve("HEAD")) ?? "")
    );
  }

  *#giveUp(id: string | undefined): Task<void> {
    if (id === undefined || id === noId) throw refusal("cannot abort from a branch yet to be born");
    yield* giveUp(this.#repository, id);
  }
}

function formatSettings(settings: SequenceSettings): string {
  const flags = Object.entries(storedFlags).filter(([key]) => settings[key as keyof typeof storedFlags]);
  const values = [
    ...flags.map(([, name]) => [name, "true"]),
    ...(settings.mainline === undefined ? [] : [["mainline", String(settings.mainline)]]),
    ...settings.tuning.map((word) => ["strategy-option", word]),
  ];
  return values.reduce((text, [name, value]) => withAddition(text, "opts", `options.${name}`, value!), "");
}

function parseSettings(text: string): SequenceSettings {
  const items = parseConfig(text, "sequencer/opts");
  const valuesOf = (name: string): string[] =>
    items.filter(({ key }) => key === `options.${name}`).map(({ value }) => value);
  const [strategy = "ort"] = valuesOf("strategy");
  if (!/^(ort|recursive)$/.test(strategy) || valuesOf("gpg-sign").length > 0)
    throw fatal("the series signs its commits or has a strategy of its own, so only real git can go on with it");
  const flags = Object.entries(storedFlags).map(([key, name]) => [key, valuesOf(name).includes("true")]);
  return {
    ...Object.fromEntries(flags),
    mainline: valuesOf("mainline").map(Number)[0],
    tuning: valuesOf("strategy-option"),
  };
}
