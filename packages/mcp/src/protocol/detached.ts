import type { RequestId, Server, ServerContext } from "@modelcontextprotocol/server";
import { callInOneRequest, type Response, type Start } from "./exchange.ts";
import type { Peer } from "./peer.ts";

/**
 * The calls of a client whose requests have nothing in common but their workspace. Nobody is asked anything, since the
 * answer could reach another replica, and for the same reason nothing becomes a job. A cancellation works if it happens to come here.
 */
export class DetachedCalls {
  readonly #running = new Map<RequestId, AbortController>();

  listen(server: Server): void {
    server.setNotificationHandler("notifications/cancelled", ({ params: { requestId } }) => {
      if (requestId !== undefined) this.#running.get(requestId)?.abort();
    });
  }

  serve(start: Start, context: ServerContext, { room }: Peer): Promise<Response> {
    const { id, signal } = context.mcpReq;
    const cancel = new AbortController();
    this.#running.set(id, cancel);
    const cancellable: Start = (caller) => start({ ...caller, signal: AbortSignal.any([signal, cancel.signal]) });
    const peer = { room, choices: undefined, timeoutMs: Infinity };
    return callInOneRequest(cancellable, context, peer).finally(() => this.#running.delete(id));
  }
}
