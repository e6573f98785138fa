import type { Tool as Listing } from "@modelcontextprotocol/server";
import type { CallOptions, Reviewer, Undoer } from "@x/workspace";
import * as z from "zod";
import type { Approvals } from "../approval/typed-calls.ts";
import type { Settings } from "../config/settings.ts";
import type { Caller, ToolResult } from "../session/call.ts";
import type { EquippedShell } from "../session/equip.ts";

/** What a workspace lends for one call. */
export interface Loan extends EquippedShell {
  readonly reviewer: Reviewer;
  /** Only a project's workspace has one. */
  readonly undoer?: Undoer;
  /** The file in which the changes are saved, if they are. */
  readonly session: string | undefined;
}

/** What a tool has while its call lasts. */
export interface Turn extends Loan {
  readonly caller: Caller;
  readonly settings: Settings;
  readonly approvals: Approvals;
  /** Lines for the model, to follow the result. */
  readonly notes: Set<string>;
}

export interface Tool extends Pick<Listing, "name" | "description" | "inputSchema" | "annotations"> {
  /** The input is as the client sent it. */
  run(input: unknown, turn: Turn): Promise<ToolResult>;
  /** Set if it can change files with a real program that is not the shell's. */
  readonly hasPrograms?: boolean;
}

/** A call as `nacre log` will show it. What is written to a file is left out, since its diff has that. */
export function describeCall({ name, hasPrograms }: Tool, input: unknown): CallOptions {
  const { command, content: _, ...rest } = Object(input) as Record<string, unknown>;
  return { script: name === "bash" ? String(command) : `${name} ${JSON.stringify({ command, ...rest })}`, hasPrograms };
}

interface Declaration<Shape extends z.ZodRawShape> extends Pick<Listing, "name" | "description" | "annotations"> {
  readonly input: Shape;
  run(input: z.infer<z.ZodObject<Shape>>, turn: Turn): Promise<ToolResult>;
}

export function defineTool<Shape extends z.ZodRawShape>({ input, run, ...listing }: Declaration<Shape>): Tool {
  const schema = z.strictObject(input);
  return {
    ...listing,
    inputSchema: z.toJSONSchema(schema, { io: "input" }) as Listing["inputSchema"],
    async run(given, turn) {
      const { data, error } = schema.safeParse(given);
      if (error) throw new Error(`wrong arguments\n${z.prettifyError(error)}`);
      return run(data, turn);
    },
  };
}
