import type { Tool as Listing } from "@modelcontextprotocol/server";
import type { Tool as AgentTool } from "@x/agents";
import { type Call, type Declaration, defineTool as defineAgentTool, type FileCall } from "@x/agents/internal";
import type { CallOptions, Reviewer, Undoer } from "@x/workspace";
import type { SharedSandbox } from "@x/workspace/internal";
import type { QuestionBoard } from "@x/workspace/sessions";
import type * as z from "zod";
import type { Approvals } from "../approval/typed-calls.ts";
import type { Settings } from "../config/settings.ts";
import type { Caller } from "../session/call.ts";
import type { EquippedShell } from "../session/equip.ts";

/** What a workspace lends for one call. */
export interface Loan extends EquippedShell {
  readonly reviewer: Reviewer;
  /** Only a project's workspace has one. */
  readonly undoer?: Undoer;
  readonly sandbox?: SharedSandbox | undefined;
  /** Where questions wait that the client cannot show. Only a project's workspace has one. */
  readonly board?: QuestionBoard;
  /** The file in which the changes are saved, if they are. */
  readonly session: string | undefined;
}

/** What a tool has while its call lasts. */
export interface Turn extends Loan, Omit<Call, "shell"> {
  readonly caller: Caller;
  readonly settings: Settings;
  readonly approvals: Approvals;
  /** Lines for the model, to follow the result. */
  readonly notes: Set<string>;
}

/** What a tool that only reads has. It can be had while another call runs. */
export interface Glance extends FileCall, Pick<Loan, "reviewer" | "undoer"> {}

export interface Tool extends AgentTool<Turn>, Pick<Listing, "annotations" | "_meta"> {
  /** Set if it can change files with a real program that is not the shell's. */
  readonly hasPrograms?: boolean;
  /** Runs it beside another call. Only a tool that only reads has this. */
  readonly read?: AgentTool<Glance>["run"];
  /** Set if it answers by itself once its caller is `overdue`. */
  readonly detaches?: boolean;
}

export function listingOf({ name, description, inputSchema, annotations, _meta }: Tool): Listing {
  return { name, description, inputSchema: inputSchema as Listing["inputSchema"], annotations, _meta };
}

/** A call as `nacre log` will show it. What is written to a file is left out, since its diff has that. */
export function describeCall({ name, hasPrograms }: Tool, input: unknown): CallOptions {
  const { command = "", content, old_string, new_string, ...rest } = Object(input) as Record<string, unknown>;
  const shown = { command: command || undefined, ...rest };
  return { script: name === "bash" ? String(command) : `${name} ${JSON.stringify(shown)}`, hasPrograms };
}

export function defineTool<Shape extends z.ZodRawShape>(
  declaration: Declaration<Shape, Turn> & Pick<Listing, "annotations">,
): Tool {
  return { ...defineAgentTool(declaration), annotations: declaration.annotations };
}

export function asReader(tool: AgentTool<Glance>): Tool {
  return { ...tool, annotations: { readOnlyHint: true, openWorldHint: false }, read: tool.run };
}

export function defineReader<Shape extends z.ZodRawShape>(declaration: Declaration<Shape, Glance>): Tool {
  return asReader(defineAgentTool(declaration));
}
