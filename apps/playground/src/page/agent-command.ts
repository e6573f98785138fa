import type { VirtualToolContext } from "@x/host-browser";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { type AgentEvent, agentPath, agentSetup } from "../agent-events.ts";
import { paint } from "./terminal/paint.ts";
import { counted, linesOf, visible } from "./text.ts";

const usage =
  "usage: agent QUESTION\nAsks a model about nacre, which it answers by running bash over nacre's source.\n";
const previewLines = 3;
const previewWidth = 100;

/** The answer goes to stdout, and each tool call to stderr. */
export async function agent([, ...words]: readonly string[], context: VirtualToolContext): Promise<number> {
  const question = words.join(" ").trim();
  if (question === "" || question === "--help") {
    await (question ? context.stdout : context.stderr).write(usage);
    return question ? 0 : 2;
  }
  const events = await send(question, context.signal);
  let midLine = false;
  for (let next = await events.read(); !next.done; next = await events.read()) {
    const event = JSON.parse(next.value.data) as AgentEvent;
    if (event.type === "text") {
      await context.stdout.write(visible(event.text));
      if (event.text !== "") midLine = !event.text.endsWith("\n");
      continue;
    }
    if (midLine) await context.stdout.write("\n");
    midLine = false;
    if (event.type === "done") return 0;
    if (event.type === "error") throw new Error(visible(event.message));
    await context.stderr.write(describeStep(event));
  }
  throw new Error("the connection ended before the answer did");
}

async function send(question: string, signal: AbortSignal): Promise<ReadableStreamDefaultReader<{ data: string }>> {
  const request = { method: "POST", headers: { "content-type": "application/json" }, signal };
  const response = await fetch(agentPath, { ...request, body: JSON.stringify({ question }) }).catch(() => undefined);
  if (response?.body && response.headers.get("content-type")?.startsWith("text/event-stream"))
    return response.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  const refusal: unknown = (await response?.json().catch(() => undefined))?.refusal;
  throw new Error(typeof refusal === "string" ? visible(refusal) : `this page has no server to ask.\n${agentSetup}`);
}

function describeStep(event: Extract<AgentEvent, { type: "call" | "result" }>): string {
  if (event.type === "call")
    return `${paint("magenta", `● ${visible(event.tool)}`)} ${paint("plain", visible(event.input))}\n`;
  const lines = linesOf(event.output);
  const shown = lines.slice(0, previewLines).map((line) => visible(line.slice(0, previewWidth)));
  if (lines.length > previewLines) shown.push(`… ${counted(lines.length - previewLines, "more line")}`);
  return shown.map((line) => `${paint(event.failed ? "red" : "grey", `  ${line}`)}\n`).join("");
}
