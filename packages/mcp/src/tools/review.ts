import { beforeRemarks, fits, shorten } from "@x/agents/internal";
import { counted, listChanges } from "@x/review/listing";
import type { ApplyError } from "@x/shell";
import type { Review } from "@x/workspace";
import { shellWord } from "@x/workspace/internal";
import * as z from "zod";
import { askClient } from "../approval/ask-client.ts";
import type { Form, ToolResult } from "../session/call.ts";
import { defineReader, defineTool, type Glance, type Tool, type Turn } from "./tool.ts";

const nothingStaged = { text: "No changes are staged." };
export const pathsInput = z.array(z.string().min(1)).min(1).optional().describe("Only those at or under these paths");

/** What would work instead, for the model. */
const remedies: Partial<Record<ApplyError["code"], string>> = {
  conflict: "Edit those files to take in what the disk has, or `discard` them; or apply the others, with `paths`.",
  outdated: "Call `apply` again, so that the user sees the changes as they are now.",
  "unknown-path": "`changes` lists what is staged.",
};

function notApplied(why: string): ToolResult {
  return { text: `Not applied: ${why}`, failed: true };
}

function refusalFor(error: Error): ToolResult {
  if (error.name !== "ApplyError") throw error;
  const why = error.message.replace(/^nothing was applied,? (because )?/, "");
  return notApplied(`${why}. ${remedies[(error as ApplyError).code] ?? "The changes are still staged."}`);
}

/** Each file is cut by itself, which leaves nothing for a cut in the middle. */
export async function reviewText(review: Review, { room }: Glance): Promise<string> {
  for (let maxLines = Math.floor(0.9 * room.lines); ; maxLines = Math.floor(maxLines / 2)) {
    const text = await review.text({ maxLines });
    if (maxLines < 100 || fits(text, beforeRemarks(room))) return text;
  }
}

const changes = defineReader({
  name: "changes",
  description: "Shows the staged changes, which have not reached the disk, as the user will see them.",
  input: { patch: z.boolean().default(true).describe("false gives a list alone"), paths: pathsInput },
  async run({ patch, paths }, turn) {
    const review = await turn.reviewer.review({ paths, forModel: true });
    if (review.count === 0) return nothingStaged;
    return { text: await shorten(patch ? await reviewText(review, turn) : listChanges(review.changes), turn) };
  },
});

const apply = defineTool({
  name: "apply",
  description:
    "Shows the user the staged changes and, if they approve, writes exactly those to the disk. " +
    "Call it once, when the work is done; first `discard` what should not be kept.",
  annotations: { destructiveHint: true, openWorldHint: false },
  input: { paths: pathsInput },
  run: ({ paths }, turn) => askAndApply(paths, turn).catch(refusalFor),
});

async function askAndApply(paths: readonly string[] | undefined, turn: Turn): Promise<ToolResult> {
  const { shell, caller, reviewer, session } = turn;
  const review = await reviewer.review({ paths });
  if (review.count === 0) return nothingStaged;
  if (review.obstacle) throw review.obstacle;
  // A server never ends. If it changes a file while the user reads, the id no longer matches and nothing is applied.
  const jobs = turn.settings.programs.length > 0 ? 0 : shell.countJobs();
  if (jobs > 0)
    return notApplied(
      `${counted(jobs, "job")} may still change files. In bash, \`wait\` for them or \`kill\` them, and apply again.`,
    );

  const { id } = review.changes;
  const flag = session && `--session ${shellWord(session)}`;
  const operands = (paths ?? []).map((path) => ` ${shellWord(path.replace(/^-/, "./-"))}`).join("");
  const byHand =
    flag &&
    `to run \`nacre review\`, or to read\n  nacre diff ${flag}\nand then to run\n  nacre apply ${flag} --id ${id}${operands}`;
  const reply = await askClient(caller, await formFor(review, flag && `nacre diff --all ${flag}`), caller.signal);
  if (!reply) return leaveToTerminal(review, byHand, turn);
  if (reply.action !== "accept" || reply.content?.decision !== "apply" || caller.signal.aborted) {
    const advice = byHand ? ` If the user wants them after all, or was never asked, tell them ${byHand}` : "";
    return notApplied(
      `the user ${reply.action === "cancel" ? "did not answer" : "said no"}. The changes are still staged.${advice}`,
    );
  }
  await reviewer.apply({ id, paths });
  return { text: `Applied ${counted(review.count, "change")}.` };
}

/** Staged changes wait anyway, so the call does only if the person is in `nacre review` already. */
async function leaveToTerminal({ count }: Review, byHand: string | undefined, turn: Turn): Promise<ToolResult> {
  const { board, caller, reviewer, session } = turn;
  const response = session && (await board?.ask({ kind: "apply", session }, { graceMs: 0, signal: caller.signal }));
  if (response && "applied" in response) {
    const { applied, dropped } = response;
    const left = (await reviewer.review()).count;
    const text = `The user applied ${counted(applied, "change")} and dropped ${dropped}; ${left} still staged.`;
    return { text, failed: applied === 0 };
  }
  const advice = byHand ? `The changes are saved. Ask the user ${byHand}` : "The changes are still staged.";
  return notApplied(`this client cannot ask its user to approve ${counted(count, "change")}. ${advice}`);
}

/** All that the agent wrote lies inside the fence, where a client that renders Markdown leaves it as it is. */
async function formFor(review: Review, command: string | undefined): Promise<Form> {
  const text = await review.text({ command });
  const fence = "`".repeat((text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  const oneOf = [
    { const: "deny", title: "Leave them staged" },
    { const: "apply", title: "Apply these changes" },
  ];
  return {
    message: `Apply these changes to ${review.changes.root}?\n\n${fence}diff\n${text}${fence}\n`,
    requestedSchema: {
      type: "object",
      properties: { decision: { type: "string", title: "Decision", oneOf, default: "deny" } },
      required: ["decision"],
    },
  };
}

const discard = defineTool({
  name: "discard",
  description: "Drops staged changes. The disk is not touched.",
  annotations: { destructiveHint: true, idempotentHint: true, openWorldHint: false },
  input: { paths: pathsInput },
  async run({ paths }, { reviewer }) {
    const count = await reviewer.discard({ paths });
    return { text: `Discarded ${counted(count, "change")}; ${(await reviewer.review()).count} still staged.` };
  },
});

export const reviewTools: readonly Tool[] = [changes, apply, discard];
