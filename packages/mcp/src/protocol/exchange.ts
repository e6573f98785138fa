import { randomUUID } from "node:crypto";
import {
  type CallToolResult,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { wellFormed } from "@x/agents/internal";
import type { Caller, Form, Reply, ToolResult } from "../session/call.ts";
import { Deadline } from "./deadline.ts";
import { formFor } from "./forms.ts";
import type { Peer } from "./peer.ts";
import { Progress } from "./progress.ts";

/** How long a person has to answer. */
const patienceMs = 10 * 60_000;
const unanswered: Reply = { action: "cancel" };

export type Start = (caller: Caller) => Promise<ToolResult>;
/** The part of a caller that differs from one protocol to the other. */
type Line = Pick<Caller, "signal" | "report"> & { readonly ask: NonNullable<Caller["ask"]> };
export type Response = CallToolResult | InputRequiredResult;

function toResponse({ text, failed = false }: ToolResult, { guessesStructure }: Peer): CallToolResult {
  const structure = guessesStructure && { structuredContent: {} };
  return { content: [{ type: "text", text: wellFormed(text) }], isError: failed, ...structure };
}

/** Makes the call in the way that this client can take. */
async function callFor(peer: Peer, start: Start, { ask, ...line }: Line): Promise<CallToolResult> {
  const deadline = new Deadline(peer.timeoutMs);
  const caller: Caller = {
    ...line,
    ask: peer.choices && ((form, signal) => deadline.after(ask(formFor(peer, form), signal))),
    room: peer.room,
    overdue: deadline.overdue,
  };
  return toResponse(await start(caller).finally(() => deadline.stop()), peer);
}

/** A call in the protocol of 2025, where the server sends its questions while the request stays open. */
export async function callInOneRequest(start: Start, context: ServerContext, peer: Peer): Promise<Response> {
  const { signal, send } = context.mcpReq;
  const progress = new Progress(context);
  const ask = (params: Form, asker = signal): Promise<Reply> =>
    send(
      { method: "elicitation/create", params },
      { signal: AbortSignal.any([signal, asker]), timeout: patienceMs },
    ).catch(() => unanswered);
  try {
    return await callFor(peer, start, { signal, ask, report: (line) => progress.report(line) });
  } finally {
    progress.stop();
  }
}

/**
 * Calls in the protocol of 2026, where a question ends the request and the client sends it again with the answer.
 * A script cannot start over, so it waits here meanwhile, under a token that is good for one answer.
 */
export class ResumableCalls {
  readonly #waiting = new Map<string, ResumableCall>();

  serve(start: Start, context: ServerContext, peer: Peer): Promise<Response> {
    const token = context.mcpReq.requestState<string>();
    if (token === undefined) return new ResumableCall(this.#waiting).begin(start, context, peer);
    const call = this.#waiting.get(token);
    if (!call) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "that question is no longer open");
    return call.resume(context);
  }
}

class ResumableCall {
  readonly #waiting: Map<string, ResumableCall>;
  readonly #cancel = new AbortController();
  /** The request that is open, if one is. */
  #request: { readonly progress: Progress; respond(response: Response): void } | undefined;
  #answer: ((reply: Reply) => void) | undefined;
  #result: Promise<Response> | undefined;

  constructor(waiting: Map<string, ResumableCall>) {
    this.#waiting = waiting;
  }

  begin(start: Start, context: ServerContext, peer: Peer): Promise<Response> {
    this.#result = callFor(peer, start, {
      signal: this.#cancel.signal,
      ask: (form, signal) => this.#ask(form, signal),
      report: (line) => this.#request?.progress.report(line),
    });
    return this.#attend(context);
  }

  resume(context: ServerContext): Promise<Response> {
    const response = this.#attend(context);
    const reply = inputResponse(context.mcpReq.inputResponses, "approval");
    this.#answer!(reply.kind === "elicit" ? reply : unanswered);
    return response;
  }

  /** Settles with the next question, or else the result. */
  async #attend(context: ServerContext): Promise<Response> {
    const { signal } = context.mcpReq;
    const cancel = (): void => this.#cancel.abort();
    const progress = new Progress(context);
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    const question = new Promise<Response>((respond) => {
      this.#request = { progress, respond };
    });
    try {
      return await Promise.race([question, this.#result!]);
    } finally {
      this.#request = undefined;
      signal.removeEventListener("abort", cancel);
      progress.stop();
    }
  }

  #ask(form: Form, asker: AbortSignal | undefined): Promise<Reply> {
    const request = this.#request;
    if (!request || asker?.aborted) return Promise.resolve(unanswered);
    const token = randomUUID();
    return new Promise((resolve) => {
      const giveUp = (): void => answer(unanswered);
      const timer = setTimeout(giveUp, patienceMs).unref();
      const answer = (reply: Reply): void => {
        clearTimeout(timer);
        asker?.removeEventListener("abort", giveUp);
        this.#waiting.delete(token);
        resolve(reply);
      };
      asker?.addEventListener("abort", giveUp);
      this.#answer = answer;
      this.#waiting.set(token, this);
      request.respond(inputRequired({ inputRequests: { approval: inputRequired.elicit(form) }, requestState: token }));
    });
  }
}
