import type { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { isInitializeRequest, type ProtocolEra, type Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio as serve } from "@modelcontextprotocol/server/stdio";
import { generalGuide } from "../guide.ts";
import { makeServer } from "../protocol/server.ts";
import { type Client, Service, type ServiceOptions } from "../service.ts";

interface Streams {
  readonly stdin: Readable;
  readonly stdout: Writable;
  readonly signal: AbortSignal;
}

export interface StdioOptions extends ServiceOptions, Streams {}

/** For a server that learns its project from the client. */
export interface RootedStdioOptions extends Pick<ServiceOptions, "version" | "onError">, Streams {
  /** Is called once, with the directories that the client has open, or with none if it does not say. */
  serviceFor(roots: readonly string[]): Promise<ServiceOptions>;
}

const rootsTimeoutMs = 5000;

/** Serves one client until it goes or the signal comes, and then closes its workspace. It rejects as `serviceFor` does. */
export async function serveStdio(options: StdioOptions | RootedStdioOptions): Promise<void> {
  const { stdin, stdout, signal, version, onError } = options;
  let end!: () => void;
  const ended = new Promise<void>((resolve) => (end = resolve));
  let admitting: Promise<Client> | undefined;
  /** The first use decides. It asks for roots if it is given a server to ask through. */
  const admit = (asker?: Server): Promise<Client> => (admitting ??= admitWith(options, asker));

  let hasRoots = false;
  /** The caller hears of it by the rejection. */
  let refusal: unknown;
  const makeInstance = async ({ era }: { era: ProtocolEra }): Promise<Server> => {
    if (hasRoots && !admitting) {
      const server: Server = makeServer(era, { version, instructions: generalGuide }, () => admit(server));
      server.oninitialized = () => void admit(server).catch(onError);
      return server;
    }
    admit().catch((error) => {
      refusal = error;
      // The client is told first that its request has failed.
      setImmediate(end);
    });
    return (await admit()).makeServer(era);
  };
  const transport = new StdioServerTransport(stdin, stdout);
  const connection = serve(makeInstance, { transport, onerror: (error) => error !== refusal && onError(error) });
  const { onmessage, onclose } = transport;
  transport.onmessage = (message) => {
    if ("serviceFor" in options && isInitializeRequest(message)) hasRoots = "roots" in message.params.capabilities;
    onmessage?.(message);
  };
  transport.onclose = () => {
    onclose?.();
    end();
  };
  signal.addEventListener("abort", end);
  await ended;
  try {
    await (await admit()).session.close();
  } finally {
    await connection.close();
  }
}

async function admitWith(options: StdioOptions | RootedStdioOptions, asker: Server | undefined): Promise<Client> {
  const service = "serviceFor" in options ? await options.serviceFor(asker ? await rootsOf(asker) : []) : options;
  return new Service(service).admit();
}

/** A client that does not answer is taken to have none. */
async function rootsOf(server: Server): Promise<string[]> {
  const { roots } = await server.listRoots(undefined, { timeout: rootsTimeoutMs }).catch(() => ({ roots: [] }));
  return roots.filter(({ uri }) => uri.startsWith("file:///")).map(({ uri }) => fileURLToPath(uri));
}
