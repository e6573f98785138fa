import { counted } from "@x/review/listing";
import type { Replayed } from "@x/workspace";
import { formatLog } from "@x/workspace/internal";
import { findRecordedWork, type RecordedWork } from "@x/workspace/sessions";
import { Failure } from "../failure.ts";
import { list, text, toggle } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { tell, write } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { workspaceFlags } from "../workspace/flags.ts";
import { findRoot } from "../workspace/layout.ts";
import { refusing } from "./conclude.ts";

const { root } = workspaceFlags;
const skip = list(["--skip"], "PATH", "leave this path of the project as it is; it can be given many times");
export const since = text(["--since"], "CALL", "this call of `nacre log`, and all after it");

export function findCalls(directory: string | undefined, launch: Launch): Promise<RecordedWork | undefined> {
  return findRecordedWork(findRoot(directory, launch.cwd), (fault) => void tell(launch, fault));
}

export async function requireCalls(directory: string | undefined, launch: Launch): Promise<RecordedWork> {
  const work = await findCalls(directory, launch);
  if (!work) throw new Failure("no call has been recorded for this directory; only those under --write are", 1);
  return work;
}

export const refusalOf = refusing({
  conflict: "; undo any later call that did that first, or give nacre undo --skip PATH to leave a path as it is",
  outdated: "; read nacre diff, and apply again",
  "unknown-path": "; see nacre log",
});

async function report(verb: string, replaying: Promise<Replayed>, launch: Launch): Promise<number> {
  const { calls, count } = await replaying.catch(refusalOf);
  await write(launch.streams.stdout, formatLog(calls));
  await tell(launch, `${verb} ${counted(calls.length, "call")}, and changed ${counted(count, "path")}`);
  return 0;
}

/** The person may have meant a later call than the one that was undone. */
async function tellOfPassedOver(work: RecordedWork, { calls: [undone] }: Replayed, launch: Launch): Promise<void> {
  const later = (await work.log()).filter(({ time }) => time > undone!.time);
  const ids = later.filter(({ changes, lost }) => changes.length === 0 && lost.length > 0).map(({ id }) => id);
  if (ids.length > 0) await tell(launch, `passed over call ${ids.join(", ")}, of which nothing can be restored`);
}

export const log = defineSubcommand({
  usage: ["log [FLAG...]"],
  description: "Lists the calls that have changed this project under --write, newest first.",
  flags: {
    root,
    all: toggle(["--all"], "cut no script and no list of changes"),
    json: toggle(["--json"], "print the calls as JSON"),
  },
  operands: "none",

  async run(flags, _, launch) {
    const calls = (await (await findCalls(flags.root, launch))?.log()) ?? [];
    if (calls.length === 0) await tell(launch, "no call has been recorded for this directory");
    await write(
      launch.streams.stdout,
      flags.json ? `${JSON.stringify(calls.toReversed())}\n` : formatLog(calls, flags.all),
    );
    return 0;
  },
});

export const undo = defineSubcommand({
  usage: ["undo [FLAG...] [CALL]"],
  description: `Takes back the last call that changed this project under --write, or the CALL of \`nacre log\`.
What has changed on the disk since is merged. If that clashes, nothing is written and the status is 1.`,
  flags: { root, since, skip },

  async run(flags, [call, extra], launch) {
    if (extra !== undefined) throw new Failure(`undo: unexpected ${extra}; flags come first, and then one call`);
    if (call !== undefined && flags.since !== undefined) throw new Failure("--since cannot go with a CALL");
    const work = await requireCalls(flags.root, launch);
    const undoing = work.undo({ call, since: flags.since, skip: flags.skip });
    await report("undid", undoing, launch);
    if ((call ?? flags.since) === undefined) await tellOfPassedOver(work, await undoing, launch);
    return 0;
  },
});

export const redo = defineSubcommand({
  usage: ["redo [FLAG...]"],
  description: "Takes back the last `nacre undo`, or the agent's last `discard` under --write.",
  flags: { root, skip },
  operands: "none",

  async run(flags, _, launch) {
    return report("redid", (await requireCalls(flags.root, launch)).redo({ skip: flags.skip }), launch);
  },
});
