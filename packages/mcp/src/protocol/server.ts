import { type ProtocolEra, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { nearest } from "../config/nearest.ts";
import type { Offer } from "../guide.ts";
import type { Caller } from "../session/call.ts";
import type { Session } from "../session/session.ts";
import { listingOf, type Tool } from "../tools/tool.ts";
import type { DetachedCalls } from "./detached.ts";
import { serveDocuments } from "./documents.ts";
import { callInOneRequest, type ResumableCalls } from "./exchange.ts";
import { peerOf } from "./peer.ts";

/** All that one client's requests are answered from. */
export interface Admission {
  readonly offer: Offer;
  readonly tools: readonly Tool[];
  readonly session: Session;
  readonly resumable: ResumableCalls;
  readonly detached: DetachedCalls | undefined;
}

/** The handshake needs no admission, so that the project can be learnt from the client after it. */
export function makeServer(
  era: ProtocolEra,
  { version, instructions }: { readonly version: string; readonly instructions: string },
  admitted: () => Admission | Promise<Admission>,
): Server {
  const server = new Server(
    { name: "nacre", version },
    { capabilities: { tools: {}, prompts: {}, resources: {} }, instructions },
  );
  serveDocuments(server, admitted);
  server.setRequestHandler("tools/list", async () => ({ tools: (await admitted()).tools.map(listingOf) }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const { offer, tools, session, resumable, detached } = await admitted();
    const tool = find(params.name, tools);
    const start = (caller: Caller) => session.call(tool, params.arguments ?? {}, caller);
    const peer = peerOf(server, context, offer.settings);
    if (detached) return detached.serve(start, context, peer);
    return era === "modern" ? resumable.serve(start, context, peer) : callInOneRequest(start, context, peer);
  });
  return server;
}

function find(name: string, tools: readonly Tool[]): Tool {
  const tool = tools.find((candidate) => candidate.name === name);
  if (tool) return tool;
  const guess = nearest(
    name.slice(0, 64),
    tools.map((candidate) => candidate.name),
  );
  const hint = guess ? `; did you mean ${guess}?` : "";
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, `there is no tool named ${name}${hint}`);
}
