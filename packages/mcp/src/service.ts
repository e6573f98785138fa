import type { ProtocolEra, Server } from "@modelcontextprotocol/server";
import type { Programs } from "@x/toolbox";
import { type Offer, serverGuide } from "./guide.ts";
import { DetachedCalls } from "./protocol/detached.ts";
import { ResumableCalls } from "./protocol/exchange.ts";
import { type Admission, makeServer } from "./protocol/server.ts";
import { Session } from "./session/session.ts";
import type { OpenWorkspace } from "./session/workspace.ts";
import { reviewTools } from "./tools/review.ts";
import { shellTools } from "./tools/shell.ts";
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
export interface Client extends Admission {
  makeServer(era: ProtocolEra): Server;
}

/** The tools, prompts and resources, whatever the transport. */
export class Service {
  readonly #options: ServiceOptions;
  readonly #tools: readonly Tool[];

  constructor(options: ServiceOptions) {
    this.#options = options;
    this.#tools = chooseTools(options);
  }

  /** A client that is `roaming` may send each request to another replica. */
  admit(name?: string, roaming = false): Client {
    const session = new Session(this.#options.settings, this.#options.openWorkspace, name);
    const detached = roaming ? new DetachedCalls() : undefined;
    const greeting = { version: this.#options.version, instructions: serverGuide(this.#options) };
    const client: Client = {
      offer: this.#options,
      tools: this.#tools,
      session,
      resumable: new ResumableCalls(),
      detached,
      makeServer(era) {
        const server = makeServer(era, greeting, () => client);
        detached?.listen(server);
        return server;
      },
    };
    return client;
  }
}

function chooseTools(offer: ServiceOptions): Tool[] {
  const { settings } = offer;
  return [
    ...(settings.tools === "typed" ? [] : shellTools(offer)),
    ...(settings.tools === "shell" ? [] : typedTools(settings, offer.toolPrograms)),
    ...(settings.writes === "staged" ? reviewTools : []),
    ...(offer.hasUndo ? undoTools : []),
  ];
}
