import { once } from "node:events";
import type { Answer, Question } from "@x/shell";
import type { ToolResult } from "../session/call.ts";
import { askInTerminal, giveUp, type Hearing, putQuestion, type Request, requestFor } from "./approve.ts";

/**
 * Brings a shell's questions to the person. A job's can outlast a call, or come when there is none. It then waits in
 * `nacre review`, and is put again in each call that follows. Only a call that has lasted through the wait refuses it.
 */
export class Questions {
  /** Lines for the model, until a call takes them. */
  readonly notes = new Set<string>();
  readonly #closing: AbortSignal;
  readonly #pending = new Set<Request>();
  /** Those of the calls that run, oldest first. */
  #hearings: readonly Hearing[] = [];
  #latest: Hearing | undefined;
  #nextCall = new AbortController();

  constructor(closing: AbortSignal) {
    this.#closing = closing;
  }

  /** Has questions put through this call while its work lasts, and tells of them in its result. */
  async during(call: Omit<Hearing, "ended">, work: () => Promise<ToolResult>): Promise<ToolResult> {
    const end = new AbortController();
    const hearing = { ...call, ended: end.signal };
    this.#hearings = [...this.#hearings, hearing];
    this.#latest = hearing;
    this.#nextCall.abort();
    this.#nextCall = new AbortController();
    try {
      const result = await work();
      return { ...result, text: [result.text, ...this.#takeNotes()].join("\n") };
    } finally {
      this.#hearings = this.#hearings.filter((other) => other !== hearing);
      end.abort();
    }
  }

  readonly prompt = async (question: Question): Promise<Answer> => {
    const signal = AbortSignal.any([this.#closing, ...(question.signal ? [question.signal] : [])]);
    const request = { ...requestFor(question), signal };
    this.#pending.add(request);
    try {
      while (!signal.aborted && this.#latest) {
        const [hearing] = this.#hearings;
        const answer = await (hearing ? putQuestion(request, hearing) : this.#askUntilNextCall(request, this.#latest));
        if (answer) return answer;
        if (hearing && this.#hearings.includes(hearing)) return giveUp(request, hearing);
      }
      return "deny-once";
    } finally {
      this.#pending.delete(request);
    }
  };

  /** What became of questions since the last call, and which still wait. */
  #takeNotes(): string[] {
    const advice = this.#latest?.board ? "Ask them to answer with `nacre review`, or" : "To ask them,";
    const waiting = [...this.#pending]
      .filter(({ signal }) => !signal?.aborted)
      .map(({ summary }) => `[a command waits for the user to approve: ${summary}. ${advice} \`wait\` in bash.]`);
    const notes = [...this.notes, ...waiting];
    this.notes.clear();
    return notes;
  }

  async #askUntilNextCall(request: Request & { signal: AbortSignal }, last: Hearing): Promise<Answer | undefined> {
    const ended = AbortSignal.any([request.signal, this.#nextCall.signal]);
    if (last.board) return askInTerminal(request, { ...last, ended }, Infinity);
    await once(ended, "abort");
    return undefined;
  }
}
