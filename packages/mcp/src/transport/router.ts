import { randomUUID } from "node:crypto";
import { isInitializeRequest, isLegacyRequest } from "@modelcontextprotocol/server";
import type { Service } from "../service.ts";
import type { SharedWorkspaces } from "../session/workspace.ts";
import { Endpoint } from "./endpoint.ts";
import type { Pool } from "./pool.ts";
import { refusal, sessionEnded } from "./refusal.ts";

/**
 * Finds each request's workspace. At `/mcp` the handshake of 2025 makes one and gives its id. The protocol of 2026 has
 * no sessions, so there a client names its own, at `/mcp/NAME`.
 */
export class Router {
  readonly #service: Service;
  readonly #pool: Pool;
  readonly #shared: SharedWorkspaces | undefined;

  constructor(service: Service, pool: Pool, shared: SharedWorkspaces | undefined) {
    this.#service = service;
    this.#pool = pool;
    this.#shared = shared;
  }

  async fetch(request: Request): Promise<Response> {
    const route = /^\/mcp(?:\/([\w-]{1,64}))?\/?$/.exec(new URL(request.url).pathname);
    if (!route) return refusal(404, "the endpoint is /mcp, or /mcp/NAME with letters, digits, - and _");
    if (route[1] !== undefined) return this.#withEndpoint(route[1], (endpoint) => endpoint.fetch(request));
    const id = request.headers.get("mcp-session-id");
    return id === null ? this.#greet(request) : this.#resume(nameFor(id), request);
  }

  async #greet(request: Request): Promise<Response> {
    if (!(await isHandshake(request)))
      return refusal(400, "/mcp needs a session from the initialize handshake; without one, use /mcp/NAME");
    const id = randomUUID();
    return this.#withEndpoint(nameFor(id), async (endpoint) => {
      const response = await endpoint.fetch(request, id);
      if (!response.ok) await this.#pool.remove(nameFor(id));
      else if (this.#shared) {
        await endpoint.client.session.establish();
        response.headers.set("mcp-session-id", id);
      }
      return response;
    });
  }

  async #resume(name: string, request: Request): Promise<Response> {
    if (!(this.#shared ? await this.#shared.has(name) : this.#pool.get(name))) return sessionEnded();
    if (request.method !== "DELETE") return this.#withEndpoint(name, (endpoint) => endpoint.fetch(request));
    await this.#pool.remove(name);
    await this.#shared?.delete(name);
    return new Response(null);
  }

  async #withEndpoint(name: string, serve: (endpoint: Endpoint) => Promise<Response>): Promise<Response> {
    await this.#pool.vacated(name);
    const known = this.#pool.get(name);
    if (known) return serve(known);
    const roaming = this.#shared !== undefined;
    if (roaming && this.#pool.full) this.#pool.evict();
    if (this.#pool.full)
      return refusal(503, "the server has as many sessions as it allows; end one, or try later", {
        "retry-after": "30",
      });
    return serve(this.#pool.add(name, new Endpoint(this.#service.admit(name, roaming), roaming)));
  }
}

/** No client can choose a name with a dot in it. */
function nameFor(id: string): string {
  return `id.${id}`;
}

/** `isLegacyRequest` comes first, since it bounds the body. */
async function isHandshake(request: Request): Promise<boolean> {
  if (!(await isLegacyRequest(request))) return false;
  return request
    .clone()
    .json()
    .then(isInitializeRequest, () => false);
}
