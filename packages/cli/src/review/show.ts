import { encode } from "@x/kernel";
import type { Review } from "@x/workspace";
import { type Presentation, type Shown, shellWord, show } from "@x/workspace/internal";
import type { Launch } from "../launch.ts";
import { directWriter, isTerminal, tell } from "../output.ts";

const colours: Readonly<Record<string, string>> = {
  "+": "32",
  "-": "31",
  "@": "36",
  d: "1",
  c: "33",
  "!": "1;31",
  "[": "1;33",
};

/**
 * A terminal gets the review, and a pipe a patch that `git apply` can take. Without a session, no later command could
 * show what was cut, so nothing is.
 */
export function presentationFor(
  launch: Launch,
  session: string | undefined,
  all = session === undefined,
): Presentation {
  return {
    format: isTerminal(launch, "stdout") ? "text" : "patch",
    all,
    command: session && `nacre diff --all --session ${shellWord(session)}`,
  };
}

/** The remarks come even if the patch's reader has gone away. */
export async function print({ output, remarks }: Shown, { format }: Presentation, launch: Launch): Promise<void> {
  try {
    await directWriter(launch, "stdout")(encode(format === "text" ? coloured(output) : output));
  } finally {
    for (const remark of remarks) await tell(launch, remark);
  }
}

export async function showReview(review: Review, launch: Launch, session?: string): Promise<void> {
  const presentation = presentationFor(launch, session);
  await print(await show(review, presentation), presentation, launch);
}

function coloured(text: string): string {
  if (process.env.NO_COLOR || process.env.TERM === "dumb") return text;
  return text.replace(/^(?:[-+!]|@@|diff |commit |\[…).*/gm, (line) => `\x1b[${colours[line[0]!]}m${line}\x1b[0m`);
}

export async function toJson(review: Review): Promise<object> {
  return JSON.parse((await show(review, { format: "json" })).output);
}
