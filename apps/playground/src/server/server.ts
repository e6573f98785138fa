import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { LanguageModel } from "ai";
import { type AgentEvent, agentPath, agentSetup } from "../agent-events.ts";
import { answer } from "./agent.ts";
import { Quota } from "./quota.ts";
import { Refusal, readQuestion } from "./request.ts";
import { sendSiteFile } from "./site.ts";

export interface ServerOptions {
  readonly host: string;
  readonly port: number;
  /** Where else the page is reached, as behind a proxy. Its own addresses on loopback may always ask. */
  readonly origins?: readonly string[];
  /** Without one, a question is answered with how to set it up. */
  readonly model: LanguageModel | undefined;
  /** The checkout that the agent reads. */
  readonly source: string;
}

export interface Server {
  readonly url: string;
  close(): void;
}

const requestTimeoutMs = 10_000;

/** Serves the site, and answers its `agent` command. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { host, model, source } = options;
  const origins = new Set(options.origins?.map(originOf));
  const quota = new Quota();

  async function ask(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const left = new AbortController();
    response.on("close", () => left.abort());
    const question = await readQuestion(request, origins);
    if (!model) throw new Refusal(503, `the server has no API key.\n${agentSetup}`);
    await quota.spend(request.socket.remoteAddress ?? "", () =>
      stream(response, answer(question, { model, source, signal: left.signal })),
    );
  }

  const timeouts = { requestTimeout: requestTimeoutMs, connectionsCheckingInterval: requestTimeoutMs };
  const server = createServer(timeouts, (request, response) => {
    response.setHeader("x-content-type-options", "nosniff");
    const handle = request.url === `/${agentPath}` ? ask : sendSiteFile;
    handle(request, response).catch((error) => {
      if (!(error instanceof Refusal)) console.error(error);
      refuse(response, error instanceof Refusal ? error : new Refusal(500, "the server failed; its log says why"));
    });
  });
  await once(server.listen(options.port, host), "listening");
  const { port } = server.address() as AddressInfo;
  const own = [host.includes(":") ? `[${host}]` : host, "localhost", "127.0.0.1", "[::1]"];
  for (const name of own) origins.add(originOf(`http://${name}:${port}`));
  return { url: `http://${own[0]}:${port}/`, close: () => server.close().closeAllConnections() };
}

function originOf(url: string): string {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new Error(`expected an origin such as https://example.com, received ${url}`);
  return new URL(url).origin;
}

async function stream(response: ServerResponse, events: AsyncIterable<AgentEvent>): Promise<void> {
  response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" }).flushHeaders();
  for await (const event of events) response.write(`data: ${JSON.stringify(event)}\n\n`);
  response.end();
}

function refuse(response: ServerResponse, { status, message, headers }: Refusal): void {
  if (response.headersSent) response.destroy();
  else {
    response.writeHead(status, { ...headers, "content-type": "application/json", connection: "close" });
    response.end(JSON.stringify({ refusal: message }));
  }
}
