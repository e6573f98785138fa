import type { Readable, Writable } from "node:stream";
import { StdioServerTransport, serveStdio as serve } from "@modelcontextprotocol/server/stdio";
import { Service, type ServiceOptions } from "../service.ts";

export interface StdioOptions extends ServiceOptions {
  readonly stdin: Readable;
  readonly stdout: Writable;
  readonly signal: AbortSignal;
}

/** Serves one client until it goes or the signal comes, and then closes its workspace. */
export async function serveStdio({ stdin, stdout, signal, ...options }: StdioOptions): Promise<void> {
  const client = new Service(options).admit();
  const transport = new StdioServerTransport(stdin, stdout);
  const connection = serve(({ era }) => client.makeServer(era), { transport, onerror: options.onError });
  await new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
    signal.addEventListener("abort", () => resolve());
  });
  await client.session.close();
  await connection.close();
}
