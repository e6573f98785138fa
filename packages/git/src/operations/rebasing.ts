import type { Task } from "@x/kernel";
import { fatal, GitFailure, orFatally, refusal } from "../failure.ts";
import { type Commit, filesOf, firstLineOf, moveRef, pointHead } from "../history/commits.ts";
import { tidyMessage } from "../history/messages.ts";
import type { Repository } from "../repository/repository.ts";
import { differingPaths } from "../repository/trees.ts";
import { asLines } from "../text.ts";
import { refuseLoss, resetTo } from "../worktree/checkout.ts";
import { checkOutResult, hasUnstaged, listUnmerged, requireChangeable, stagedPaths } from "../worktree/merge.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";
import { endAutostash } from "./autostash.ts";
import { makeCommit, requireUnsigned } from "./committing.ts";
import { abandonStep } from "./giving-up.ts";
import { applyPick, commitPick, fastForward, isEmptyCommit } from "./picking.ts";
import { formatAuthor, formatSettings, parseAuthor, type RebaseSettings, readSettings } from "./rebase-files.ts";
import { type Instruction, type Route, readInstructions } from "./rebase-plan.ts";
import { StateFiles } from "./state.ts";

export interface Departure extends Route {
  /** The full name of the branch, or `detached HEAD`. */
  readonly headName: string;
  /** `onto`, as it was written. */
  readonly ontoName: string;
}

const advice = [
  "Resolve all conflicts manually, mark them as resolved with",
  '"git add/rm <conflicted_files>", then run "git rebase --continue".',
  'You can instead skip this commit: run "git rebase --skip".',
  'To abort and get back to the state before "git rebase", run "git rebase --abort".',
];

/** A rebase, kept in `rebase-merge` as real git keeps it. Its tasks give the status. */
export class Rebase {
  readonly #repository: Repository;
  readonly #state: StateFiles;
  readonly #folder: StateFiles;

  constructor(repository: Repository) {
    this.#repository = repository;
    this.#state = new StateFiles(repository);
    this.#folder = new StateFiles(repository, "rebase-merge");
  }

  *start(departure: Departure, lines: readonly string[], settings: RebaseSettings): Task<number> {
    const repository = this.#repository;
    const { head, onto, headName, ontoName } = departure;
    const todo = yield* readInstructions(repository, lines.length > 0 ? lines : ["noop"]);
    let [base, kept] = [onto, 0];
    for (const step of settings.force ? [] : todo) {
      if (!("commit" in step) || step.commit.parents[0] !== base) break;
      [base, kept] = [step.commit.id, kept + 1];
    }
    const worktree = yield* openWorktree(repository);
    yield* checkOutResult(worktree, worktree.index.snapshot(), { files: yield* filesOf(repository, base) }, "checkout");
    const files = {
      "head-name": `${headName}\n`,
      onto: `${onto}\n`,
      "orig-head": `${head}\n`,
      interactive: "",
      end: `${todo.length}\n`,
      done: asLines(lines.slice(0, kept)),
      "git-rebase-todo": asLines(lines.slice(kept)),
      ...formatSettings(settings),
    };
    for (const [name, text] of Object.entries(files)) yield* this.#folder.write(name, text);
    yield* repository.refs.write("ORIG_HEAD", head);
    yield* pointHead(repository, undefined, base, `rebase (start): checkout ${ontoName}`);
    return yield* this.#run(todo.slice(kept), settings);
  }

  *resume(noSign: boolean): Task<number> {
    const repository = this.#repository;
    const worktree = yield* openWorktree(repository);
    if (yield* hasUnstaged(worktree)) {
      const complaint = "You must edit all merge conflicts and then\nmark them as resolved using git add\n";
      yield* repository.process.stdout.write(listUnmerged(worktree) + complaint);
      return 1;
    }
    const { todo, settings } = yield* this.#load(noSign);
    const status = (yield* stagedPaths(worktree)).length > 0 ? yield* this.#commitStaged() : 0;
    return status === 0 ? yield* this.#run(todo, settings) : status;
  }

  *skip(noSign: boolean): Task<number> {
    const { todo, settings } = yield* this.#load(noSign);
    yield* this.#discardFor((yield* this.#repository.refs.resolve("HEAD"))!);
    return yield* this.#run(todo, settings);
  }

  *abort(): Task<number> {
    const [name, original] = [yield* this.#require("head-name"), yield* this.#require("orig-head")];
    const isBranch = name.startsWith("refs/");
    // Commits that the branch has gained meanwhile stay on it.
    const id = (isBranch ? yield* this.#repository.refs.resolve(name) : undefined) ?? original;
    const reason = `rebase (abort): returning to ${isBranch ? name : id}`;
    yield* this.#discardFor(id);
    if (isBranch) yield* moveRef(this.#repository, name, id, reason);
    yield* pointHead(this.#repository, isBranch ? name : undefined, id, reason);
    return yield* this.end(true);
  }

  quit(): Task<number> {
    return this.end(false);
  }

  /** Forgets the rebase, and brings back or lists what was stashed for it. */
  *end(appliesStash: boolean): Task<number> {
    yield* endAutostash(this.#repository, "rebase-merge/autostash", appliesStash);
    yield* this.#state.remove("REBASE_HEAD", "AUTO_MERGE");
    yield* this.#folder.removeFolder();
    return 0;
  }

  *#run(todo: readonly Instruction[], settings: RebaseSettings): Task<number> {
    const folder = this.#folder;
    const worktree = yield* openWorktree(this.#repository);
    const lines = [...(yield* folder.lines("done")), ...todo.map(({ line }) => line)];
    function* advanceTo(count: number): Task<void> {
      yield* folder.write("done", asLines(lines.slice(0, count)));
      yield* folder.write("git-rebase-todo", asLines(lines.slice(count)));
      yield* folder.write("msgnum", `${count}\n`);
    }
    for (const [place, step] of todo.entries()) {
      const count = lines.length - todo.length + place;
      yield* folder.remove("message", "author-script", "stopped-sha", "amend", "patch");
      yield* this.#state.remove("REBASE_HEAD", "CHERRY_PICK_HEAD", "MERGE_HEAD", "MERGE_MSG");
      // A step that is refused changes nothing, and stays on the list.
      const refused = `hint: Could not execute the todo command\nhint:     ${step.line}\nhint: Once that is mended, run "git rebase --continue".`;
      const isDone =
        "commit" in step ? yield* orFatally(this.#pick(worktree, step.commit, settings), refused, 1) : true;
      yield* advanceTo(count + 1);
      if (!isDone) return 1;
      if (step.verb === "edit" || step.verb === "break") return yield* this.#pause(step);
    }
    return yield* this.#finish(settings);
  }

  /** Gives whether the rebase can go on. */
  *#pick(worktree: Worktree, commit: Commit, settings: RebaseSettings): Task<boolean> {
    const repository = this.#repository;
    const { stdout, stderr } = repository.process;
    if (!settings.force && commit.parents[0] === (yield* repository.refs.resolve("HEAD"))) {
      yield* fastForward(worktree, commit.id, "rebase: fast-forward");
      return true;
    }
    const picked = yield* applyPick(worktree, "cherry-pick", commit, settings);
    const { merge, message } = picked;
    const isRedundant = picked.isEmpty && settings.redundant !== "keep" && !(yield* isEmptyCommit(repository, commit));
    if (merge.isClean && !isRedundant) yield* commitPick(repository, picked, "rebase (pick)", commit.author);
    else if (merge.isClean && settings.redundant === "drop")
      yield* stderr.write(`dropping ${commit.id} ${firstLineOf(commit)} -- patch contents already upstream\n`);
    else {
      yield* this.#state.write("MERGE_MSG", message);
      yield* this.#stopAt(commit, settings.signsOff ? tidyMessage(message, true) : commit.message);
      const name = `${yield* repository.objects.short(commit.id)}... ${firstLineOf(commit)}`;
      const problem = merge.isClean ? `${name} has become empty` : `could not apply ${name}`;
      yield* stdout.write(asLines(merge.messages));
      yield* stderr.write(
        asLines([`error: ${problem}`, ...advice.map((line) => `hint: ${line}`), `Could not apply ${name}`]),
      );
      return false;
    }
    return true;
  }

  *#stopAt({ id, author }: Commit, message: string): Task<void> {
    yield* this.#folder.write("message", `${message}\n`);
    yield* this.#folder.write("author-script", formatAuthor(author));
    yield* this.#folder.write("stopped-sha", `${id}\n`);
    yield* this.#repository.refs.write("REBASE_HEAD", id);
  }

  *#pause(step: Instruction): Task<number> {
    const { refs, process } = this.#repository;
    if ("commit" in step) {
      yield* this.#stopAt(step.commit, step.commit.message);
      yield* this.#folder.write("amend", `${yield* refs.resolve("HEAD")}\n`);
    }
    yield* process.stderr.write(`Stopped at: ${step.line}\nTo go on, run: git rebase --continue\n`);
    return 0;
  }

  *#commitStaged(): Task<number> {
    const folder = this.#folder;
    const [message, script, amended] = [
      yield* folder.read("message"),
      yield* folder.read("author-script"),
      yield* folder.value("amend"),
    ];
    const isMoved = amended !== undefined && amended !== (yield* this.#repository.refs.resolve("HEAD"));
    if (message === undefined || script === undefined || isMoved)
      throw refusal("you have staged changes in your working tree\nCommit them, and then run: git rebase --continue");
    const author = amended ? undefined : parseAuthor(script);
    const tidied = tidyMessage(message, true);
    if (tidied === "")
      throw new GitFailure(
        "Aborting commit due to empty commit message.\nerror: could not commit staged changes.\n" +
          "hint: Lines that start with '#' count as comments. To keep them, run\n" +
          `hint: "git commit ${amended ? "--amend " : ""}-C REBASE_HEAD", and then "git rebase --continue".`,
        1,
      );
    const settings = { messages: [tidied], amend: amended !== undefined, noSign: true };
    return yield* makeCommit(this.#repository, settings, [], { author, reason: "rebase (continue)" });
  }

  *#finish({ quiet }: RebaseSettings): Task<number> {
    const repository = this.#repository;
    const { refs, process } = repository;
    const [name, id] = [yield* this.#require("head-name"), (yield* refs.resolve("HEAD"))!];
    if (name.startsWith("refs/")) {
      if ((yield* refs.resolve(name)) !== (yield* this.#require("orig-head")))
        throw refusal(
          `${name} has moved since the rebase began, and stays there. HEAD has the rebased commits; end with git rebase --quit`,
        );
      yield* moveRef(repository, name, id, `rebase (finish): ${name} onto ${yield* this.#require("onto")}`);
      yield* pointHead(repository, name, id, `rebase (finish): returning to ${name}`);
    }
    yield* this.#state.remove("CHERRY_PICK_HEAD", "MERGE_MSG");
    yield* this.end(true);
    if (!quiet) yield* process.stderr.write(`Successfully rebased and updated ${name}.\n`);
    return 0;
  }

  /** Throws away the changes to tracked files. Untracked ones are never overwritten. */
  *#discardFor(id: string): Task<void> {
    const repository = this.#repository;
    const worktree = yield* openWorktree(repository);
    const { index } = worktree;
    const [staged, target] = [index.snapshot(), yield* filesOf(repository, id)];
    const changed = differingPaths(staged, target);
    requireChangeable(worktree, changed);
    const arriving = changed.filter((path) => !index.has(path));
    yield* orFatally(refuseLoss(worktree, arriving, staged, target, "checkout"), `fatal: could not move back to ${id}`);
    yield* resetTo(worktree, yield* repository.refs.resolve("HEAD"), target, true);
    yield* abandonStep(repository);
  }

  *#require(name: string): Task<string> {
    const value = yield* this.#folder.value(name);
    if (!value) throw fatal(`could not read .git/rebase-merge/${name}; end the rebase with git rebase --quit`);
    return value;
  }

  *#load(noSign: boolean): Task<{ todo: Instruction[]; settings: RebaseSettings }> {
    const folder = this.#folder;
    yield* requireUnsigned(this.#repository, noSign);
    const settings = yield* readSettings(folder);
    return { todo: yield* readInstructions(this.#repository, yield* folder.lines("git-rebase-todo")), settings };
  }
}
