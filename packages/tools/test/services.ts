import { once } from "node:events";
import { createServer } from "node:http";
import { createShell } from "@x/shell";
import { onTestFinished } from "vitest";
import { createExecutor } from "../src/index.ts";

export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function runner(options, shellOptions) {
  const executor = await createExecutor(options);
  onTestFinished(executor.close);
  const shell = createShell({ commands: executor.commands, ...shellOptions });
  return async (script) => (await shell.run(`{ ${script}\n} 2>&1`)).stdout.trimEnd();
}

export const reply = (response, value, status = 200) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
