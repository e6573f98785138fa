import { resolve } from "node:path";
import { counted } from "@x/review/listing";
import { type Presentation, shellWord } from "@x/workspace/internal";
import { findStagedWork, openStagedWork, type RecordedWork, type StagedWork } from "@x/workspace/sessions";
import { Failure } from "../failure.ts";
import { type FlagValues, text, toggle } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { tell } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { workspaceFlags } from "../workspace/flags.ts";
import { findRoot } from "../workspace/layout.ts";
import { explain } from "../workspace/open.ts";
import { reportApplied } from "./conclude.ts";
import { presentationFor, print } from "./show.ts";
import { findCalls, refusalOf, requireCalls, since } from "./undo.ts";

const sessionFlags = {
  session: text(["--session"], "FILE", "the session; the default is what nacre mcp has staged for this project"),
  root: workspaceFlags.root,
};

/** Does something with the session that the flags name, with the one that has changes to the project, or else with its calls. */
async function withWork(
  flags: FlagValues<typeof sessionFlags>,
  launch: Launch,
  isReview: boolean,
  act: (work: StagedWork, file: string) => Promise<void>,
  actOnCalls: (work: RecordedWork) => Promise<void>,
): Promise<number> {
  const root = findRoot(flags.root, launch.cwd);
  const file =
    flags.session === undefined ? await findOnly(root, launch, isReview) : resolve(launch.cwd, flags.session);
  const calls = flags.session === undefined ? await findCalls(flags.root, launch) : undefined;
  if (calls && file === undefined) return actOnCalls(calls).then(() => 0, refusalOf);
  if (calls?.count)
    await tell(
      launch,
      "calls under --write have changed this directory too; see nacre log. This is about the staged changes",
    );
  if (file === undefined) {
    await tell(launch, "nacre mcp has no changes staged for this directory; for a run's, give --session FILE");
    return 0;
  }
  const work = openStagedWork(file, (message) => void tell(launch, message));
  try {
    const isOfRoot =
      flags.session === undefined ||
      flags.root === undefined ||
      (await work.describe()).layout.mounts.some(({ host }) => host === root);
    if (!isOfRoot)
      throw new Failure(`--session ${flags.session}: it was saved with other directories than --root ${flags.root}`);
    await act(work, file);
    return 0;
  } catch (error) {
    throw explain(error, flags.session ?? file);
  }
}

async function findOnly(root: string, launch: Launch, isReview: boolean): Promise<string | undefined> {
  const found = await findStagedWork(root, isReview);
  const sound = found.filter(({ fault }) => fault === undefined);
  for (const { file, fault } of sound.length > 0 ? found : found.slice(1))
    if (fault) await tell(launch, `--session ${file}: ${fault}`);
  if (sound.length <= 1) return (sound[0] ?? found[0])?.file;
  const choices = sound.map(
    ({ file, savedAt, isLive }) => `\n  --session ${shellWord(file)} (${isLive ? "running" : savedAt?.toISOString()})`,
  );
  throw new Failure(`which session? several have changes to this directory:${choices.join("")}`);
}

export const diff = defineSubcommand({
  usage: ["diff [--session FILE] [FLAG...]", "diff [FLAG...] CALL"],
  description: `Shows the staged changes: on a terminal as a review, and in a pipe as a patch that \`git apply\` accepts.
After it, a plain \`nacre apply\` refuses any change that was not there.
Under --write, it shows what calls have changed since the last \`nacre apply\`, or what one CALL of \`nacre log\` did.`,
  flags: {
    ...sessionFlags,
    since,
    all: toggle(["--all"], "cut and fold nothing"),
    list: toggle(["--list"], "print one line for each change instead"),
    json: toggle(["--json"], "print the changes, their id and the patch as JSON"),
  },

  async run(flags, [call, extra], launch) {
    const isOfCalls = (call ?? flags.since) !== undefined;
    const isWrong = call !== undefined && (!/^[a-z]*\d+$/.test(call) || (flags.since ?? flags.session) !== undefined);
    if (isWrong || extra !== undefined)
      throw new Failure(`diff: unexpected ${isWrong ? call : extra}; see nacre diff --help`);
    const presentationOf = (usual: Presentation): Presentation => ({
      ...usual,
      format: flags.json ? "json" : flags.list ? "list" : usual.format,
    });
    const showCalls = async (work: RecordedWork): Promise<void> => {
      const command = ["nacre diff --all", flags.since && `--since ${flags.since}`, call].filter(Boolean).join(" ");
      const presentation = presentationOf({ ...presentationFor(launch, undefined, flags.all), command });
      await print(await work.show({ ...presentation, call, since: flags.since }), presentation, launch);
    };
    if (isOfCalls) return showCalls(await requireCalls(flags.root, launch)).then(() => 0, refusalOf);
    const showStaged = async (work: StagedWork, file: string): Promise<void> => {
      const presentation = presentationOf(presentationFor(launch, file, flags.all));
      await print(await work.show(presentation), presentation, launch);
    };
    return withWork(flags, launch, true, showStaged, showCalls);
  },
});

export const apply = defineSubcommand({
  usage: ["apply [--session FILE] [FLAG...] [PATH...]"],
  description: `Writes the staged changes to the disk: all, or those at or under each PATH of the project.
What has changed on the disk is merged. If that clashes, nothing is written and the status is 1.
Under --write the changes are on the disk already, so it marks them as reviewed, and --discard undoes them.`,
  flags: {
    ...sessionFlags,
    id: text(["--id"], "ID", "only if the changes are still those that `nacre diff --json` gave this id"),
    force: toggle(["--force"], "overwrite files whose changes on the disk clash; never a commit"),
    discard: toggle(["--discard"], "drop the changes instead"),
  },

  async run(flags, operands, launch) {
    const { id, force, discard } = flags;
    if (discard && (id !== undefined || force)) throw new Failure("--discard cannot go with --id or --force");
    const paths = operands.length > 0 ? operands : undefined;
    const settleStaged = async (work: StagedWork): Promise<void> => {
      if (discard) await work.discard({ paths });
      else await reportApplied(work.apply({ paths, id, force }), true, launch);
    };
    const settleCalls = async (work: RecordedWork): Promise<void> => {
      const count = await (discard ? work.discard({ paths }) : work.apply({ paths, id }));
      if (count === 0) return tell(launch, "nothing is staged, and no call under --write waits for review");
      const changes = counted(count, "change");
      await tell(launch, discard ? `undid ${changes}; nacre redo brings them back` : `marked ${changes} as reviewed`);
    };
    return withWork(flags, launch, false, settleStaged, settleCalls);
  },
});
