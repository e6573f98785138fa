import { MockLanguageModelV3 } from "ai/test";

const usage = { inputTokens: {}, outputTokens: {} };

/** A step that calls one tool. */
export const call = (toolName, input) => [
  { type: "tool-call", toolCallId: crypto.randomUUID(), toolName, input: JSON.stringify(input) },
  { type: "finish", finishReason: { unified: "tool-calls" }, usage },
];

/** A step that answers. */
export const say = (...pieces) => [
  { type: "text-start", id: "text" },
  ...pieces.map((delta) => ({ type: "text-delta", id: "text", delta })),
  { type: "text-end", id: "text" },
  { type: "finish", finishReason: { unified: "stop" }, usage },
];

/** A model whose steps come from a function of the question, the step's number and the call's signal. */
export function scriptedModel(stepOf) {
  return new MockLanguageModelV3({
    async doStream({ prompt, abortSignal }) {
      const question = prompt.find(({ role }) => role === "user").content[0].text;
      const step = prompt.filter(({ role }) => role === "tool").length;
      return { stream: ReadableStream.from(await stepOf(question, step, abortSignal)) };
    },
  });
}

/** A step that says a word and then waits, and a promise that it has been aborted. */
export function stalling() {
  let hear: () => void;
  const aborted = new Promise<void>((resolve) => {
    hear = resolve;
  });
  async function* step(signal) {
    signal.addEventListener("abort", hear);
    yield* say("Thinking").slice(0, 2);
    await aborted;
    throw signal.reason;
  }
  return { step, aborted };
}
