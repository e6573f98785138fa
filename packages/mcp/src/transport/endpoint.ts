import { randomUUID } from "node:crypto";
import {
  WebStandardStreamableHTTPServerTransport as Connection,
  createMcpHandler,
  isLegacyRequest,
  type McpHttpHandler,
} from "@modelcontextprotocol/server";
import type { Client } from "../service.ts";
import { sessionEnded } from "./refusal.ts";

/** Clients that use one name share a workspace. Past this many, the oldest must shake hands again. */
const maxConnections = 8;

/** Answers the HTTP requests for one workspace, in either protocol. */
export class Endpoint {
  readonly client: Client;
  readonly #roaming: boolean;
  readonly #stateless: McpHttpHandler;
  /** In the protocol of 2025 a question and its answer need a connection that outlasts a request. */
  readonly #connections = new Map<string, Connection>();
  #requests = 0;

  constructor(client: Client, roaming: boolean) {
    this.client = client;
    this.#roaming = roaming;
    this.#stateless = createMcpHandler(({ era }) => client.makeServer(era));
  }

  get busy(): boolean {
    return this.#requests > 0 || this.client.session.busy;
  }

  /** If the request is a handshake, `newId` becomes its session id. */
  async fetch(request: Request, newId: string = randomUUID()): Promise<Response> {
    this.#requests++;
    try {
      if (this.#roaming || !(await isLegacyRequest(request))) return await this.#stateless.fetch(request);
      const id = request.headers.get("mcp-session-id");
      const connection = id === null ? await this.#connect(newId) : this.#connections.get(id);
      return (await connection?.handleRequest(request)) ?? sessionEnded();
    } finally {
      this.#requests--;
    }
  }

  async close(): Promise<void> {
    try {
      await this.client.session.close();
    } finally {
      await Promise.all([this.#stateless, ...this.#connections.values()].map((part) => part.close()));
    }
  }

  async #connect(id: string): Promise<Connection> {
    const connection: Connection = new Connection({
      sessionIdGenerator: () => id,
      onsessionclosed: () => void this.#connections.delete(id),
      onsessioninitialized: async () => {
        this.#connections.set(id, connection);
        if (this.#connections.size <= maxConnections) return;
        const [oldestId, oldest] = this.#connections.entries().next().value!;
        this.#connections.delete(oldestId);
        await oldest.close();
      },
    });
    await this.client.makeServer("legacy").connect(connection);
    return connection;
  }
}
