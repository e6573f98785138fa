import type { Task } from "@x/kernel";
import { counted } from "@x/utility";
import { findUncommitted } from "../diff/local.ts";
import { quotingOf } from "../diff/pairs.ts";
import { fatal } from "../failure.ts";
import { abandonStep } from "../operations/giving-up.ts";
import type { Repository } from "../repository/repository.ts";
import { asLines } from "../text.ts";
import { resetTo, switchFiles } from "../worktree/checkout.ts";
import { listUnmerged } from "../worktree/merge.ts";
import { openWorktree } from "../worktree/worktree.ts";
import { describeTracking, requireFreeBranch, requireNotElsewhere, trackingOf, trackStart } from "./branches.ts";
import { describeCommit, filesOf, logMove, moveRef, treeOf } from "./commits.ts";
import { findCommit, previousCheckout, tipsUnder } from "./revisions.ts";
import { diverge } from "./walk.ts";

/** Where `checkout` or `switch` is going. */
export interface Destination {
  /** As it was written. The default is to stay on this commit. */
  readonly start: string | undefined;
  /** `undefined` detaches. */
  readonly branch: string | undefined;
  readonly creates?: "new" | "anyway";
}

export interface SwitchSettings {
  readonly create: string | undefined;
  readonly recreate: string | undefined;
  readonly detach: boolean;
  readonly track: boolean;
  readonly noTrack: boolean;
  readonly force: boolean;
  readonly quiet: boolean;
}

/** `undefined` if the word names nothing. A name that exactly one remote has becomes a branch that tracks it. */
export function* findDestination(
  repository: Repository,
  written: string | undefined,
  settings: SwitchSettings,
): Task<Destination | undefined> {
  const { refs } = repository;
  const steps = written === "-" ? "1" : /^@\{-(\d+)\}$/.exec(written ?? "")?.[1];
  const start = steps ? yield* previousCheckout(repository, Number(steps)) : written;
  if (steps && start === undefined) return undefined;
  const created =
    settings.create ??
    settings.recreate ??
    (settings.track ? start?.replace(/^(refs\/)?(remotes\/)?[^/]+\//, "") : undefined);
  const isCommit = start === undefined || (yield* findCommit(repository, start)) !== undefined;
  if (created !== undefined)
    return isCommit ? { start, branch: created, creates: settings.recreate ? "anyway" : "new" } : undefined;
  if (settings.detach) return isCommit ? { start, branch: undefined } : undefined;
  if (start === undefined || start === "HEAD") return { start, branch: (yield* refs.head()).branch };
  if (yield* refs.resolve(`refs/heads/${start}`)) return { start: `refs/heads/${start}`, branch: start };
  if (isCommit) return { start, branch: undefined };
  const remote = (yield* refs.list("refs/remotes/")).filter((ref) => ref.split("/").slice(3).join("/") === start);
  return remote.length === 1 ? { start: remote[0], branch: start, creates: "new" } : undefined;
}

export function* switchTo(repository: Repository, destination: Destination, settings: SwitchSettings): Task<void> {
  const { refs, process } = repository;
  const { start, branch, creates } = destination;
  const ref = `refs/heads/${branch}`;
  const head = yield* refs.head();
  const id = start === undefined ? head.id : yield* findCommit(repository, start);
  const existed = (yield* refs.resolve(ref)) !== undefined;
  if (!id && !creates) throw fatal("You are on a branch yet to be born");
  if (creates) yield* requireFreeBranch(repository, branch!, creates === "anyway");
  if (branch !== undefined) yield* requireNotElsewhere(repository, branch);
  if (start !== undefined || !creates || settings.force) yield* moveFiles(repository, head.id, id, settings);

  const reason = `branch: ${existed ? "Reset to" : "Created from"} ${start ?? "HEAD"}`;
  if (creates && id) yield* moveRef(repository, ref, id, reason);
  if (creates && id && branch === head.branch) yield* logMove(repository, "HEAD", head.id, id, reason);
  if (creates && start !== undefined && !settings.noTrack) yield* trackStart(repository, branch!, start, settings);
  if (branch !== head.branch || (branch === undefined && id !== head.id))
    yield* refs.write("HEAD", branch === undefined ? id! : `ref: ${ref}`);
  const stays = !creates && !settings.detach && (start ?? "HEAD") === "HEAD";
  const isLogged = branch !== undefined || head.branch !== undefined || head.id !== id;
  if (id && isLogged && !stays)
    yield* logMove(
      repository,
      "HEAD",
      head.id,
      id,
      `checkout: moving from ${head.branch ?? head.id} to ${branch ?? start ?? "HEAD"}`,
    );
  yield* abandonStep(repository);
  if (settings.quiet) return;

  if (head.branch === undefined && head.id && head.id !== id)
    yield* process.stderr.write(yield* describeDeparture(repository, head.id));
  if (branch === undefined && !stays) {
    if (head.branch !== undefined && !settings.detach && (yield* repository.config.isOn("advice.detachedHead", true))) {
      yield* process.stderr.write(
        `Note: switching to '${start}'.\n\nYou are in 'detached HEAD' state. To keep commits made here, run: git switch -c <new-branch-name>\n\n`,
      );
    }
    yield* process.stderr.write(`HEAD is now at ${yield* describeCommit(repository, id!)}\n`);
  } else if (!stays) {
    const [same, other] = creates
      ? ["Reset branch", existed ? "Switched to and reset branch" : "Switched to a new branch"]
      : ["Already on", "Switched to branch"];
    yield* process.stderr.write(`${branch === head.branch && id ? same : other} '${branch}'\n`);
  }
  const tracking = existed ? yield* trackingOf(repository, branch) : undefined;
  if (tracking) yield* process.stdout.write(asLines(describeTracking(tracking)));
}

function* moveFiles(
  repository: Repository,
  from: string | undefined,
  to: string | undefined,
  { force, quiet }: SwitchSettings,
): Task<void> {
  const worktree = yield* openWorktree(repository);
  const target = yield* filesOf(repository, to);
  if (force) return yield* resetTo(worktree, from, target, true);
  if (worktree.index.conflicts.size > 0) yield* repository.process.stdout.write(listUnmerged(worktree));
  yield* switchFiles(worktree, yield* filesOf(repository, from), target);
  if (quiet) return;
  const carried = yield* findUncommitted(worktree, yield* treeOf(repository, to), worktree.visibility.inside);
  const quote = yield* quotingOf(repository);
  yield* repository.process.stdout.write(asLines(carried.map(({ status, path }) => `${status}\t${quote(path)}`)));
}

/** Warns of commits that no reference leads to any more. */
function* describeDeparture(repository: Repository, id: string): Task<string> {
  const { size } = (yield* diverge(repository, [id], yield* tipsUnder(repository, "refs/"))).onlyLeft;
  const description = yield* describeCommit(repository, id);
  if (size === 0) return `Previous HEAD position was ${description}\n`;
  const remedy = `git branch <new-branch-name> ${yield* repository.objects.short(id)}`;
  return `Warning: you are leaving ${counted(size, "commit")} behind, not connected to\nany of your branches:\n\n  ${description}\n\nTo keep that work, run: ${remedy}\n\n`;
}
