import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Tool } from "../tools/tool.ts";
import type { Caller, ToolResult } from "./call.ts";

/** Time for a call that has not started to say so itself. */
const leewayMs = 200;

interface Unanswered {
  readonly tool: Tool;
  readonly input: unknown;
  readonly result: Promise<ToolResult>;
  readonly cancel: AbortController;
  ended?: ToolResult;
}

/**
 * A call that is no script cannot become a job. If its client cannot wait for it, it keeps its turn, and the model gets
 * the result by making the same call again.
 */
export class Overrun {
  #call: Unanswered | undefined;

  async serve(
    tool: Tool,
    input: unknown,
    caller: Caller,
    start: (caller: Caller) => Promise<ToolResult>,
  ): Promise<ToolResult> {
    const earlier = this.#call;
    if (earlier?.tool === tool && isDeepStrictEqual(earlier.input, input)) return this.#await(earlier, caller);
    if (tool.read) return start(caller);
    if (earlier && !earlier.ended) return { text: `Not run: ${stillRunning(earlier)}`, failed: true };
    this.#call = undefined;
    const cancel = new AbortController();
    const result = await (tool.detaches || !caller.overdue
      ? start(caller)
      : this.#await({ tool, input, cancel, result: start({ ...caller, signal: cancel.signal }) }, caller));
    if (!earlier) return result;
    return {
      ...result,
      text: `${result.text}\n[the earlier call of ${earlier.tool.name} has ended:]\n${earlier.ended!.text}`,
    };
  }

  async #await(call: Unanswered, { signal, overdue }: Caller): Promise<ToolResult> {
    const cancel = (): void => call.cancel.abort();
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    const ending = call.result.then((result) => (call.ended = result));
    await Promise.race([ending, ...(overdue ? [once(overdue, "abort").then(() => sleep(leewayMs))] : [])]);
    signal.removeEventListener("abort", cancel);
    if (!call.ended) this.#call = call;
    else if (this.#call === call) this.#call = undefined;
    return call.ended ?? { text: `[${stillRunning(call)}]` };
  }
}

function stillRunning({ tool }: Unanswered): string {
  return `the call of ${tool.name} is still running; make it again, with the same arguments, to wait for its result`;
}
