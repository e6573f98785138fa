import type { ElicitRequestFormParams, ElicitResult } from "@modelcontextprotocol/server";
import type { Call } from "@x/agents/internal";

export type Form = Pick<ElicitRequestFormParams, "message" | "requestedSchema">;

export interface Reply {
  readonly action: ElicitResult["action"];
  readonly content?: Readonly<Record<string, unknown>> | undefined;
}

/** The client, as one call of a tool sees it. */
export interface Caller extends Pick<Call, "room" | "overdue"> {
  readonly signal: AbortSignal;
  /** Puts a question to the person, if the client can. No answer in time, or none by `signal`, counts as `cancel`. */
  readonly ask: ((form: Form, signal?: AbortSignal) => Promise<Reply>) | undefined;
  report(progress: string): void;
}

export type { ToolResult } from "@x/agents";
