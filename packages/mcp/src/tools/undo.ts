import { counted, listChanges } from "@x/review/listing";
import type { ApplyError } from "@x/shell";
import { formatLog } from "@x/workspace";
import * as z from "zod";
import { shorten } from "./output.ts";
import { pathsInput, reviewText } from "./review.ts";
import { defineTool, type Tool } from "./tool.ts";

const id = z
  .union([z.string().min(1), z.number()])
  .transform(String)
  .optional();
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

const changes = defineTool({
  name: "changes",
  description: "Shows what calls have changed on the disk since the user last reviewed them, as the user will see it.",
  annotations: { readOnlyHint: true, openWorldHint: false },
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

const discard = defineTool({
  name: "discard",
  description:
    "Takes changes back on the disk, whether a command or a program made them. With no arguments, that is all that " +
    "`changes` shows, which may include earlier sessions' work. The user's own edits are kept.",
  annotations: { destructiveHint: true, openWorldHint: false },
  input: choiceInput,
  run: (choice, { reviewer }) =>
    reviewer
      .discard(choice)
      .then((count) => ({
        text: `Discarded ${counted(count, "change")}. The user can run \`nacre redo\` to get them back.`,
      }))
      .catch(withRemedy),
});

/** For a server whose writes go straight to the disk. */
export const undoTools: readonly Tool[] = [changes, discard];
