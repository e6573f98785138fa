import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { createAnthropic } from "@ai-sdk/anthropic";
import { startServer } from "./server.ts";

const options = {
  host: { type: "string", default: "127.0.0.1" },
  port: { type: "string", default: "8080" },
  origin: { type: "string", multiple: true },
  model: { type: "string", default: "claude-haiku-5-5" },
} as const;

const usage = "usage: pnpm playground [--port N] [--host ADDRESS] [--origin URL]... [--model NAME]";

try {
  const { host, port, origin, model } = parseArgs({ options }).values;
  if (!/^\d+$/.test(port)) throw new Error(`--port: expected a number, received ${port}`);
  const apiKey = process.env.ANTHROPIC_API_KEY;
  const { url } = await startServer({
    host,
    port: Number(port),
    origins: origin,
    model: apiKey ? createAnthropic({ apiKey })(model) : undefined,
    source: fileURLToPath(new URL("../../../..", import.meta.url)),
  });
  console.log(`The playground is at ${url}`);
  console.log(apiKey ? `\`agent\` asks ${model}.` : "`agent` is off, since ANTHROPIC_API_KEY is not set.");
} catch (error) {
  console.error(`playground: ${(error as Error).message}\n${usage}`);
  process.exitCode = 2;
}
