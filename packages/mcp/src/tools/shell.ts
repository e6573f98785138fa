import { bashTool, editFileTool, globTool, grepTool, readFileTool, writeFileTool } from "@x/agents/internal";
import { describeShell, type Offer } from "../guide.ts";
import { asReader, type Tool } from "./tool.ts";

/** Claude Code otherwise hides a tool from the model until it searches for one. */
const _meta = { "anthropic/alwaysLoad": true };

/** `bash`, and the tools that work on its files. */
export function shellTools(offer: Offer): Tool[] {
  const { writes, longestSecs } = offer.settings;
  const bash: Tool = {
    ...bashTool({ description: describeShell(offer), maxTimeoutMs: 1000 * longestSecs }),
    annotations: { destructiveHint: writes === "direct", openWorldHint: Boolean(offer.urls?.length) },
    detaches: true,
  };
  const readers = [readFileTool, grepTool, globTool].map(asReader);
  const writers = (writes === "refused" ? [] : [writeFileTool, editFileTool]).map(
    (tool): Tool => ({
      ...tool,
      description: tool.description + (writes === "staged" ? " The write is staged until `apply`." : ""),
      annotations: {
        destructiveHint: writes !== "staged",
        idempotentHint: tool === writeFileTool,
        openWorldHint: false,
      },
    }),
  );
  return [bash, ...readers, ...writers].map((tool) => ({ ...tool, _meta }));
}
