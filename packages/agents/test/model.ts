import { MockLanguageModelV3 } from "ai/test";

/** A model of the AI SDK's kind that makes each call in turn. `told` gives what it heard of each. */
export function scriptedModel(calls) {
  const waiting = [...calls];
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const [toolName, input] = waiting.shift() ?? [];
      const call = { type: "tool-call", toolCallId: `call${waiting.length}`, toolName, input: JSON.stringify(input) };
      return {
        content: [toolName ? call : { type: "text", text: "done" }],
        finishReason: { unified: toolName ? "tool-calls" : "stop" },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
  const last = () => model.doGenerateCalls.at(-1);
  const results = () => last().prompt.flatMap(({ role, content }) => (role === "tool" ? content : []));
  return { model, last, told: () => results().map(({ output }) => output) };
}
