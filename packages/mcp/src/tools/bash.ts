import * as z from "zod";
import { describeShell, type Offer } from "../guide.ts";
import { Transcript } from "./output.ts";
import { defineTool, type Tool } from "./tool.ts";

export function bashTool(offer: Offer): Tool {
  const { writes } = offer.settings;
  return defineTool({
    name: "bash",
    description: describeShell(offer),
    annotations: { destructiveHint: writes === "direct", openWorldHint: Boolean(offer.urls?.length) },
    input: { command: z.string().describe("The script to run") },
    async run({ command }, turn) {
      const transcript = new Transcript(turn);
      const options = { signal: turn.caller.signal, onStdout: transcript.hear, onStderr: transcript.hear };
      return transcript.conclude(await turn.shell.run(command, options));
    },
  });
}
