import { createHash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { type NodeIncomingMessageLike, toNodeHandler } from "@modelcontextprotocol/node";
import { localhostAllowedHostnames, validateHostHeader, validateOriginHeader } from "@modelcontextprotocol/server";
import { Service, type ServiceOptions } from "../service.ts";
import type { SharedWorkspaces } from "../session/workspace.ts";
import { Pool } from "./pool.ts";
import { refusal } from "./refusal.ts";
import { Router } from "./router.ts";

export interface HttpOptions extends ServiceOptions {
  /** What every request must bear. */
  readonly token: string;
  /** The address to listen on. The default is 127.0.0.1. */
  readonly host?: string | undefined;
  /** 0 takes any free one. */
  readonly port: number;
  /** Names that `Host` and `Origin` may have, besides loopback's and `host`. */
  readonly hostNames?: readonly string[] | undefined;
  /** The defaults are 32 sessions and 30 minutes. */
  readonly maxSessions?: number | undefined;
  readonly idleMs?: number | undefined;
  /** With this, any replica serves any request, and those two only bound what is kept in memory. */
  readonly shared?: SharedWorkspaces | undefined;
}

export interface HttpServer {
  readonly url: string;
  /** Stops every call, and closes every workspace. */
  close(): Promise<void>;
}

export async function serveHttp(options: HttpOptions): Promise<HttpServer> {
  const { token, host = "127.0.0.1", port, hostNames = [], maxSessions = 32, idleMs = 30 * 60_000, onError } = options;
  if (!/^[\x21-\x7e]{16,}$/.test(token)) throw new TypeError("the token needs 16 or more visible ASCII characters");
  const ownName = isIPv6(host) ? `[${host}]` : host;
  const names = [...localhostAllowedHostnames(), ownName, ...hostNames].map((name) => name.toLowerCase());
  const pool = new Pool({ maxSessions, idleMs }, onError);
  const handle = toNodeHandler(new Router(new Service(options), pool, options.shared), { onerror: onError });

  // A stranger is turned away before any of the body is read.
  const server = createServer(async (request, response) => {
    const refused = screen(request.headers, names, token);
    if (!refused) return handle(request as NodeIncomingMessageLike, response).catch(onError);
    response.writeHead(refused.status, { ...Object.fromEntries(refused.headers), connection: "close" });
    response.end(await refused.text());
  });
  await once(server.listen(port, host), "listening");
  return {
    url: `http://${ownName}:${(server.address() as AddressInfo).port}/mcp`,
    async close() {
      server.close();
      await pool.close();
      server.closeAllConnections();
    },
  };
}

function screen(headers: IncomingHttpHeaders, names: string[], token: string): Response | undefined {
  for (const verdict of [validateHostHeader(headers.host, names), validateOriginHeader(headers.origin, names)])
    if (!verdict.ok) return refusal(403, verdict.message);
  const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
  if (timingSafeEqual(digest(given), digest(token))) return undefined;
  return refusal(401, "send the server's token, as Authorization: Bearer TOKEN", { "www-authenticate": "Bearer" });
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
