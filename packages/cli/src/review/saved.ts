import { resolve } from "node:path";
import { shellWord } from "@x/workspace";
import { findStagedWork, openStagedWork, type StagedWork } from "@x/workspace/sessions";
import { Failure } from "../failure.ts";
import { type FlagValues, text, toggle } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { tell } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { workspaceFlags } from "../workspace/flags.ts";
import { findDirectory } from "../workspace/layout.ts";
import { explain } from "../workspace/open.ts";
import { reportApplied } from "./conclude.ts";
import { presentationFor, print } from "./show.ts";

const sessionFlags = {
  session: text(["--session"], "FILE", "the session; the default is what nacre mcp has staged for this project"),
  root: workspaceFlags.root,
};

/** Does something with the session that the flags name, or with the one that has changes to the project. */
async function withWork(
  flags: FlagValues<typeof sessionFlags>,
  launch: Launch,
  isReview: boolean,
  act: (work: StagedWork, file: string) => Promise<void>,
): Promise<number> {
  const root = findDirectory("--root ", flags.root ?? ".", launch.cwd);
  const file =
    flags.session === undefined ? await findOnly(root, launch, isReview) : resolve(launch.cwd, flags.session);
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
  usage: ["diff [--session FILE] [FLAG...]"],
  description: `Shows the staged changes: on a terminal as a review, and in a pipe as a patch that \`git apply\` accepts.
After it, a plain \`nacre apply\` refuses any change that was not there.`,
  flags: {
    ...sessionFlags,
    all: toggle(["--all"], "cut and fold nothing"),
    list: toggle(["--list"], "print one line for each change instead"),
    json: toggle(["--json"], "print the changes, their id and the patch as JSON"),
  },

  async run(flags, operands, launch) {
    if (operands.length > 0) throw new Failure(`diff: unexpected ${operands[0]}; see nacre diff --help`);
    return withWork(flags, launch, true, async (work, file) => {
      const usual = presentationFor(launch, file, flags.all);
      const presentation = { ...usual, format: flags.json ? "json" : flags.list ? "list" : usual.format } as const;
      await print(await work.show(presentation), presentation, launch);
    });
  },
});

export const apply = defineSubcommand({
  usage: ["apply [--session FILE] [FLAG...] [PATH...]"],
  description: `Writes the staged changes to the disk: all, or those at or under each PATH of the project.
What has changed on the disk is merged. If that clashes, nothing is written and the status is 1.`,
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
    return withWork(flags, launch, false, async (work) => {
      if (discard) await work.discard({ paths });
      else await reportApplied(work.apply({ paths, id, force }), true, launch);
    });
  },
});
