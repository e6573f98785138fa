import type { RunOptions, RunResult, Shell } from "@x/shell";
import * as z from "zod";
import type { Room } from "./output/room.ts";
import { type ObjectSchema, portableSchema } from "./schema.ts";

/** What the tools need of a shell. One from `createShell` fits, and so does a workspace's. */
export interface AgentShell extends Pick<Shell, "withFiles" | "restart" | "facts"> {
  run(script: string, options?: RunOptions): Promise<RunResult & { readonly notes?: readonly string[] }>;
}

/** What a tool that works on files has while one call lasts. */
export interface FileCall {
  readonly shell: Pick<AgentShell, "withFiles">;
  /** Where relative paths start, wherever a script has gone with `cd`. */
  readonly root: string;
  readonly room: Room;
  readonly signal?: AbortSignal | undefined;
}

/** What a tool that runs scripts has. */
export interface Call extends FileCall {
  readonly shell: AgentShell;
  /** Aborted when the caller cannot wait much longer. A script then goes on as a job. */
  readonly overdue?: AbortSignal | undefined;
  /** Hears of a script's output as it is written. */
  readonly onOutput?: ((text: string) => void) | undefined;
}

/** What the model is told. */
export interface ToolResult {
  readonly text: string;
  readonly failed?: boolean;
}

export interface Tool<Context = Call> {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: ObjectSchema;
  /** Takes the input as the model sent it. The message of a rejection is meant for the model. */
  readonly run: (input: unknown, context: Context) => Promise<ToolResult>;
}

export interface Declaration<Shape extends z.ZodRawShape, Context> extends Pick<Tool, "name" | "description"> {
  readonly input: Shape;
  run(input: z.infer<z.ZodObject<Shape>>, context: Context): Promise<ToolResult>;
}

export function defineTool<Shape extends z.ZodRawShape, Context = Call>({
  name,
  description,
  input,
  run,
}: Declaration<Shape, Context>): Tool<Context> {
  const schema = z.strictObject(input);
  return {
    name,
    description,
    inputSchema: portableSchema(schema),
    async run(given, context) {
      const { data, error } = schema.safeParse(withoutNulls(given));
      if (error) throw new Error(`wrong arguments\n${z.prettifyError(error)}`);
      return run(data, context);
    },
  };
}

/** Models that were trained on strict schemas send `null` for what they leave out. */
function withoutNulls(input: unknown): unknown {
  if (typeof input !== "object" || input === null) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}

/** What the model is told of a tool that has rejected. */
export function failureOf(name: string, { message }: Error): ToolResult {
  return { text: message.startsWith(`${name}: `) ? message : `${name}: ${message}`, failed: true };
}
