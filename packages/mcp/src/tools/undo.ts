import { shorten } from "@x/agents/internal";
import { counted, listChanges } from "@x/review/listing";
import type { ApplyError } from "@x/shell";
import type { LoggedCall } from "@x/workspace";
import { formatLog } from "@x/workspace/internal";
import * as z from "zod";
import { pathsInput, reviewText } from "./review.ts";
import { defineReader, defineTool, type Tool } from "./tool.ts";

const id = z.coerce.string().min(1).optional();
const choiceInput = {
  call: id.describe("Only those of the call with this id"),
  since: id.describe("Only those of the call with this id and of all after it"),
  paths: pathsInput,
};

/** What would work instead, for the model. */
const remedies: Partial<Record<ApplyError["code"], string>> = {
  conflict: "Edit those files instead, or discard the others, with `paths`.",
  "unknown-path": "`changes` with `log` lists the calls and their changes.",
};

function withRemedy(error: ApplyError): never {
  const remedy = remedies[error.code];
  throw remedy ? new Error(`${error.message}. ${remedy}`) : error;
}

const changes = defineReader({
  name: "changes",
  description: "Shows what calls have changed on the disk since the user last reviewed them, as the user will see it.",
  input: {
    patch: z.boolean().default(true).describe("false gives a list alone"),
    log: z.boolean().default(false).describe("true lists the calls instead, with their ids, newest first"),
    ...choiceInput,
  },
  async run({ patch, log, ...choice }, turn) {
    if (log)
      return {
        text: await shorten(formatLog((await turn.undoer!.log()).slice(-30)) || "No call has changed a file.", turn),
      };
    const review = await turn.reviewer.review({ ...choice, forModel: true }).catch(withRemedy);
    if (review.count === 0) return { text: ["There are no changes.", ...(await review.remarks())].join("\n") };
    return { text: await shorten(patch ? await reviewText(review, turn) : listChanges(review.changes), turn) };
  },
});

/** What a discard has left on the disk, though the model may think it gone. */
function describeRest(before: readonly LoggedCall[], after: readonly LoggedCall[], isBare: boolean): string[] {
  const statuses = new Map(before.map((call) => [call.id, call.status]));
  const touched = after.filter((call) => call.status !== statuses.get(call.id));
  const standing = isBare ? after.filter(({ status }) => status === "new") : [];
  const hollow = standing.filter((call) => call.changes.length === 0);
  const lost = [...new Set([...touched, ...hollow].flatMap((call) => call.lost))];
  const earlier = standing.filter((call) => call.changes.length > 0).map((call) => call.id);
  const some = (names: readonly string[]): string => names.slice(0, 20).join(", ") + (names.length > 20 ? ", …" : "");
  return [
    ...(lost.length > 0 ? [`These were changed too, and cannot be restored: ${some(lost)}`] : []),
    ...(earlier.length > 0 ? [`An earlier session's work stays, in call ${some(earlier)}.`] : []),
  ];
}

const discard = defineTool({
  name: "discard",
  description:
    "Takes changes back on the disk, whether a command or a program made them. With no `call` or `since`, it covers " +
    "this session's calls that the user has not reviewed. The user's own edits are kept.",
  annotations: { destructiveHint: true, openWorldHint: false },
  input: choiceInput,
  async run(choice, { reviewer, undoer }) {
    const before = await undoer!.log();
    const count = await reviewer.discard(choice).catch(withRemedy);
    const isBare = Object.values(choice).every((value) => value === undefined);
    const outcome =
      count > 0
        ? `Discarded ${counted(count, "change")}. The user can run \`nacre redo\` to get them back.`
        : "No file had to be changed.";
    return { text: [outcome, ...describeRest(before, await undoer!.log(), isBare)].join("\n") };
  },
});

/** For a server whose writes go straight to the disk. */
export const undoTools: readonly Tool[] = [changes, discard];
