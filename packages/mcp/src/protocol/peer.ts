import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { defaultRoom, type Room } from "@x/agents/internal";
import type { Settings } from "../config/settings.ts";

/** What the client of one request can take. */
export interface Peer {
  /** How its forms offer a choice. Without this, it shows none. */
  readonly choices: "oneOf" | "enum" | undefined;
  /** How long it waits for a result. */
  readonly timeoutMs: number;
  readonly room: Room;
  /** Set if it reads text as JSON unless a result has structured content, and then rejects `42` or `[]`. */
  readonly guessesStructure?: boolean | undefined;
}

interface Habits extends Partial<Room>, Pick<Peer, "guessesStructure"> {
  readonly timeoutSecs?: number;
  readonly readsOnlyEnum?: boolean;
}

/** The protocol's own libraries wait this long, and so do clients that leave them as they are. */
const usualTimeoutSecs = 60;

/** By the name that a client gives itself, as it comes from its maker. */
const knownClients: readonly (readonly [name: RegExp, Habits])[] = [
  // It counts tokens, of which it takes 25,000.
  [/^claude-code/, { timeoutSecs: Infinity, bytes: 50_000 }],
  [/^codex/, { timeoutSecs: 120, bytes: 9500 }],
  [/^gemini-cli/, { timeoutSecs: 600, guessesStructure: true }],
  // Each report of progress starts its timer again.
  [/^opencode/, { timeoutSecs: Infinity, lines: 1900, bytes: 50_000 }],
  [/^goose/, { timeoutSecs: 300, readsOnlyEnum: true }],
  [/^Visual Studio Code/, { timeoutSecs: Infinity }],
];

/** What the person has set counts for more than what is known of the client. */
export function peerOf(server: Server, { mcpReq }: ServerContext, settings: Settings): Peer {
  const envelope = (mcpReq.envelope ?? {}) as Record<string, unknown>;
  const { name = "" } = (envelope[CLIENT_INFO_META_KEY] as Implementation) ?? server.getClientVersion() ?? {};
  const { elicitation } =
    (envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities) ?? server.getClientCapabilities() ?? {};
  const habits = knownClients.find(([pattern]) => pattern.test(name))?.[1] ?? {};
  const { timeoutSecs = usualTimeoutSecs, lines = Infinity, bytes = Infinity } = habits;
  const { maxOutputChars, maxOutputLines, clientTimeoutSecs = timeoutSecs } = settings;
  // A client that names no mode of elicitation has forms.
  const hasForms = elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
  const hasTitles = (server.getNegotiatedProtocolVersion() ?? "") >= "2025-11-25" && !habits.readsOnlyEnum;
  return {
    choices: hasForms ? (hasTitles ? "oneOf" : "enum") : undefined,
    timeoutMs: 1000 * clientTimeoutSecs,
    guessesStructure: habits.guessesStructure,
    room:
      maxOutputChars === undefined
        ? { characters: defaultRoom.characters, lines: Math.min(lines, maxOutputLines), bytes }
        : { characters: maxOutputChars, lines: maxOutputLines, bytes: Infinity },
  };
}
