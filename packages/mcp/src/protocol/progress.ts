import type { ServerContext } from "@modelcontextprotocol/server";

const intervalMs = 200;
/** A quiet call reports this often, so that a client whose timeout restarts on progress keeps waiting. */
const heartbeatMs = 5000;

/** Sends the latest line of a call's output, a few times a second, to a client that asked for progress. */
export class Progress {
  #latest: string | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor({ mcpReq }: ServerContext) {
    const progressToken = mcpReq._meta?.progressToken;
    if (progressToken === undefined) return;
    let progress = 0;
    let lastSent = Date.now();
    this.#timer = setInterval(() => {
      if (this.#latest === undefined && Date.now() - lastSent < heartbeatMs) return;
      const params = { progressToken, progress: ++progress, message: this.#latest ?? "still running" };
      this.#latest = undefined;
      lastSent = Date.now();
      // A client that has gone is noticed by the call itself.
      mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
    }, intervalMs);
  }

  report(line: string): void {
    this.#latest = line;
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
