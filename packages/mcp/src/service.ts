import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type ProtocolEra,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Programs } from "@x/toolbox";
import { nearest } from "./config/nearest.ts";
import { type Offer, serverGuide } from "./guide.ts";
import { DetachedCalls } from "./protocol/detached.ts";
import { serveDocuments } from "./protocol/documents.ts";
import { callInOneRequest, ResumableCalls } from "./protocol/exchange.ts";
import type { Caller } from "./session/call.ts";
import { Session } from "./session/session.ts";
import type { OpenWorkspace } from "./session/workspace.ts";
import { bashTool } from "./tools/bash.ts";
import { readFileTool, writeFileTool } from "./tools/files.ts";
import { reviewTools } from "./tools/review.ts";
import type { Tool } from "./tools/tool.ts";
import { typedTools } from "./tools/typed.ts";
import { undoTools } from "./tools/undo.ts";

export interface ServiceOptions extends Offer {
  readonly version: string;
  readonly openWorkspace: OpenWorkspace;
  /** What typed tools run. Without it, only those on nacre's own utilities are offered. */
  readonly toolPrograms?: Programs | undefined;
  /** Hears of what goes wrong where no client can be told. */
  readonly onError: (error: Error) => void;
}

/** What the server keeps for one client. A transport may make a new `Server` from it for every request. */
export interface Client {
  readonly session: Session;
  makeServer(era: ProtocolEra): Server;
}

/** The tools, prompts and resources, whatever the transport. */
export class Service {
  readonly #options: ServiceOptions;
  readonly #tools: ReadonlyMap<string, Tool>;

  constructor(options: ServiceOptions) {
    this.#options = options;
    this.#tools = new Map(chooseTools(options).map((tool) => [tool.name, tool]));
  }

  /** A client that is `roaming` may send each request to another replica. */
  admit(name?: string, roaming = false): Client {
    const session = new Session(this.#options.settings, this.#options.openWorkspace, name);
    const resumable = new ResumableCalls();
    const detached = roaming ? new DetachedCalls() : undefined;
    const makeServer = (era: ProtocolEra): Server => {
      const server = this.#makeServer(session);
      detached?.listen(server);
      server.setRequestHandler("tools/call", ({ params }, context) => {
        const tool = this.#find(params.name);
        const start = (caller: Caller) => session.call(tool, params.arguments ?? {}, caller);
        if (detached) return detached.serve(start, context);
        const canAsk = showsForms(server, context);
        return era === "modern" ? resumable.serve(start, context, canAsk) : callInOneRequest(start, context, canAsk);
      });
      return server;
    };
    return { session, makeServer };
  }

  #makeServer(session: Session): Server {
    const server = new Server(
      { name: "nacre", version: this.#options.version },
      { capabilities: { tools: {}, prompts: {}, resources: {} }, instructions: serverGuide(this.#options) },
    );
    serveDocuments(server, this.#options, session);
    server.setRequestHandler("tools/list", () => ({
      tools: [...this.#tools.values()].map(({ run: _, hasPrograms: __, ...listing }) => listing),
    }));
    return server;
  }

  #find(name: string): Tool {
    const tool = this.#tools.get(name);
    if (tool) return tool;
    const guess = nearest(name.slice(0, 64), [...this.#tools.keys()]);
    const hint = guess ? `; did you mean ${guess}?` : "";
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `there is no tool named ${name}${hint}`);
  }
}

function chooseTools(offer: ServiceOptions): Tool[] {
  const { settings } = offer;
  const writers = settings.writes === "refused" ? [] : [writeFileTool(settings)];
  return [
    ...(settings.tools === "typed" ? [] : [bashTool(offer), readFileTool(settings), ...writers]),
    ...(settings.tools === "shell" ? [] : typedTools(settings, offer.toolPrograms)),
    ...(settings.writes === "staged" ? reviewTools : []),
    ...(offer.hasUndo ? undoTools : []),
  ];
}

/** A client that names no mode of elicitation has forms. */
function showsForms(server: Server, { mcpReq }: ServerContext): boolean {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  const { elicitation } = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}
