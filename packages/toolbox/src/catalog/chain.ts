import * as z from "zod";
import type { TypedTool } from "../declare/tool.ts";

export const chainSchema = z.strictObject({
  steps: z
    .array(
      z.strictObject({
        tool: z.string().describe("The name of another tool"),
        input: z.record(z.string(), z.unknown()).default({}).describe("That tool's input"),
        join: z
          .enum(["pipe", "and"])
          .optional()
          .describe("How this step follows the one before, if not as `join` says"),
      }),
    )
    .min(1)
    .max(32)
    .describe("The calls, in order"),
  join: z
    .enum(["pipe", "and"])
    .default("and")
    .describe("pipe: a step reads the output of the one before; and: it runs if that succeeded"),
});

export const runChain: TypedTool = {
  name: "RunChain",
  description: 'Run several tools, joined by pipe or by "and". Every step is validated before the first one starts.',
  domain: "chain",
  program: undefined,
  schema: chainSchema,
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  mutates: true,
  needs: [],
};
