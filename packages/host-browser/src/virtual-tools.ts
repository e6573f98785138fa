import { type Command, defineCommand } from "@x/shell";
import type { VirtualTools } from "./types.ts";

/** Makes commands of plain functions, for a shell on the same thread. */
export function virtualTools(tools: VirtualTools): Command[] {
  return Object.entries(tools).map(([name, tool]) =>
    defineCommand(name, (context) => tool([name, ...context.args], context)),
  );
}
