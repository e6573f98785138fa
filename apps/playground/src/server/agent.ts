import { type AiTools, createAiTools } from "@x/agents/ai";
import { type LanguageModel, stepCountIs, type TextStreamPart, ToolLoopAgent } from "ai";
import type { AgentEvent } from "../agent-events.ts";
import { openSourceShell } from "./source.ts";

export interface AgentSettings {
  readonly model: LanguageModel;
  readonly source: string;
  readonly signal: AbortSignal;
}

type Part = TextStreamPart<Pick<AiTools, "bash" | "read_file">>;

const maxSteps = 20;
const maxOutputTokens = 2048;
const timeoutMs = 300_000;

/** The page is not told why, since a provider's words may be private. */
const failure: AgentEvent = { type: "error", message: "the model gave no answer; the server's log says why" };

const instructions = `You answer questions about nacre, a bash for AI agents, from its source in the current directory.
Look before you answer: docs/ is the manual, and packages/*/src is the code. Name the files that you relied on.
Your answer is shown in a terminal, so keep it short and write plain text, not Markdown.`;

/** Has the model answer one question, in a shell of its own. */
export async function* answer(question: string, settings: AgentSettings): AsyncGenerator<AgentEvent> {
  const { model, source, signal } = settings;
  const shell = await openSourceShell(source);
  try {
    if (signal.aborted) return;
    const { bash, read_file } = createAiTools(shell, { maxOutputLength: 12_000 });
    const stopWhen = stepCountIs(maxSteps);
    const agent = new ToolLoopAgent({ model, instructions, tools: { bash, read_file }, stopWhen, maxOutputTokens });
    const { fullStream } = await agent.stream({ prompt: question, abortSignal: signal, timeout: timeoutMs });
    for await (const part of fullStream) {
      const event = eventOf(part);
      if (event) yield event;
      if (event?.type === "error") return;
    }
  } catch (error) {
    if (signal.aborted) return;
    console.error(error);
    yield failure;
  } finally {
    shell.dispose();
  }
}

function eventOf(part: Part): AgentEvent | undefined {
  switch (part.type) {
    case "text-delta":
      return { type: "text", text: part.text };
    case "tool-call": {
      const { command, path } = Object(part.input);
      return { type: "call", tool: part.toolName, input: String(command ?? path ?? JSON.stringify(part.input)) };
    }
    case "tool-result":
      return part.dynamic
        ? undefined
        : { type: "result", output: part.output.text, failed: part.output.failed ?? false };
    case "tool-error":
      return {
        type: "result",
        output: part.error instanceof Error ? part.error.message : `${part.error}`,
        failed: true,
      };
    // The SDK logs it.
    case "error":
      return failure;
    case "abort":
      return { type: "error", message: `stopped after ${timeoutMs / 60_000} minutes` };
    case "finish":
      if (part.finishReason === "stop") return { type: "done" };
      if (part.finishReason === "tool-calls") return { type: "error", message: `stopped after ${maxSteps} steps` };
      return { type: "error", message: `the answer was cut short (${part.finishReason})` };
    default:
      return undefined;
  }
}
