import { Budget } from "@x/kernel";
import { Permit } from "@x/permit";
import { counted, escapeControls, gitControls, listChanges } from "@x/review/listing";
import type { ChangeSet } from "@x/shell";
import * as z from "zod";
import type { Form } from "../session/call.ts";
import { cutMiddle, endLine, shorten } from "./output.ts";
import { defineTool, type Tool, type Turn } from "./tool.ts";

const nothingStaged = { text: "No changes are staged." };
/** What a person is shown at most, of the list and of the patch. */
const reviewLines = 8192;

function countOf({ files, git }: ChangeSet): number {
  return files.length + git.length;
}

const changes = defineTool({
  name: "changes",
  description: "Shows the staged changes, which have not reached the disk: a list, and a patch.",
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: { patch: z.boolean().default(true).describe("false gives the list alone") },
  async run({ patch }, turn) {
    const staged = await turn.shell.changes();
    if (countOf(staged) === 0) return nothingStaged;
    return { text: await shorten(listChanges(staged) + (patch ? `\n${await readablePatch(staged, turn)}` : ""), turn) };
  },
});

/** A script may be able to change a file that it may not read, and a patch would show what that file held. */
async function readablePatch(staged: ChangeSet, { policy, shell }: Turn): Promise<string> {
  const permit = new Permit({ ...policy, learnt: shell.learntRules() });
  const mayRead = (path: string): boolean => {
    const effect = { kind: "file", access: "read", operation: "open", path } as const;
    return permit.judge(effect, { budget: new Budget(), site: undefined }).action === "allow";
  };
  const readable = staged.files.filter(({ path, from = path, before }) => !before || mayRead(from));
  const withheld = staged.files.length - readable.length;
  const note = withheld > 0 ? `[the patch leaves out ${counted(withheld, "file")} that you may not read]\n` : "";
  return (await staged.patch(readable)) + note;
}

const apply = defineTool({
  name: "apply",
  description:
    "Shows the user the diff of all staged changes and, if they approve, writes exactly that to the disk. " +
    "Call it once, when the work is done; first `discard` what should not be kept.",
  annotations: { destructiveHint: true, openWorldHint: false },
  input: {},
  async run(_, { shell, caller, workspace }) {
    const staged = await shell.changes();
    if (countOf(staged) === 0) return nothingStaged;
    const amount = counted(countOf(staged), "change");
    const savedAs = await workspace.save?.();
    if (!caller.ask) {
      const advice = savedAs
        ? `The changes are saved. Ask the user to read\n  nacre diff ${savedAs}\nand then to run\n  nacre apply ${savedAs} --id ${staged.id}`
        : "The changes are still staged.";
      return { text: `Not applied: this client cannot ask its user to approve ${amount}. ${advice}`, failed: true };
    }
    const { action, content } = await caller.ask(await formFor(staged, savedAs), caller.signal);
    if (action !== "accept" || content?.decision !== "apply" || caller.signal.aborted) {
      const outcome = action === "cancel" ? "did not answer" : "said no";
      return { text: `Not applied: the user ${outcome}. The changes are still staged.`, failed: true };
    }
    await shell.apply({ id: staged.id });
    return { text: `Applied ${amount}.` };
  },
});

async function formFor(staged: ChangeSet, savedAs: string | undefined): Promise<Form> {
  const fit = (text: string): string => {
    const cut = cutMiddle(text, reviewLines);
    const whole = savedAs ? `; all of it: nacre diff ${savedAs}` : "";
    return cut ? `${endLine(cut.head)}[… TOO LONG: PART OF THIS IS NOT SHOWN${whole} …]\n${cut.tail}` : text;
  };
  const question = `Apply ${counted(countOf(staged), "change")} to ${staged.root}?`;
  const patches = [await staged.patch(gitControls(staged)), await staged.patch()];
  const oneOf = [
    { const: "apply", title: "Apply these changes" },
    { const: "deny", title: "Leave them staged" },
  ];
  return {
    message: escapeControls(`${question}\n\n${fit(listChanges(staged))}\n${patches.map(fit).join("")}`),
    requestedSchema: {
      type: "object",
      properties: { decision: { type: "string", title: "Decision", oneOf } },
      required: ["decision"],
    },
  };
}

const discard = defineTool({
  name: "discard",
  description: "Drops staged changes. The disk is not touched.",
  annotations: { destructiveHint: true, idempotentHint: true, openWorldHint: false },
  input: { paths: z.array(z.string().min(1)).min(1).optional().describe("Only those at or under these paths") },
  async run({ paths }, { shell }) {
    const before = countOf(await shell.changes());
    await shell.discard({ paths });
    const left = countOf(await shell.changes());
    return { text: `Discarded ${counted(before - left, "change")}; ${left} still staged.` };
  },
});

export const reviewTools: readonly Tool[] = [changes, apply, discard];
