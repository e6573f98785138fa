import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import { policyFiles } from "@x/workspace";
import { type Offer, projectWorkflow, serverGuide } from "../guide.ts";
import type { Session } from "../session/session.ts";
import type { Admission } from "./server.ts";

const mimeType = "application/json";

const prompts = [
  { name: "ServerGuide", description: "What this server's tools can and cannot do", write: serverGuide },
  { name: "ProjectWorkflow", description: "The steps of a change to this project", write: projectWorkflow },
];

const resources = [
  { uri: "project://config", name: "config", description: "The configuration in force", read: describeConfig },
  { uri: "policy://sandbox", name: "sandbox", description: "What commands can reach", read: describePolicy },
  {
    uri: "history://calls",
    name: "history",
    description: "This session's recent calls, oldest first",
    read: (_: Offer, session: Session) => session.history,
  },
];

function describeConfig({ settings }: Offer): unknown {
  const { root, ecosystems, tools, timeoutSecs, maxOutputLines, historySize, writes, rtk, trusted, ignored } = settings;
  return {
    server: {
      timeout_secs: timeoutSecs,
      max_output_lines: maxOutputLines,
      max_output_chars: settings.maxOutputChars,
      client_timeout_secs: settings.clientTimeoutSecs,
      history_size: historySize,
      tools,
      write_through: writes === "direct",
      rtk,
    },
    project: { root, ecosystems },
    sandbox: { default_level: settings.sandbox, path_blocklist: settings.blocklist },
    trusted,
    ignored,
  };
}

function describePolicy({ settings, programs = [], confinement, urls = [] }: Offer, session: Session): unknown {
  const { sandbox, writes, blocklist, unblocked, rules } = settings;
  return {
    level: sandbox,
    writes,
    path_blocklist: blocklist,
    unblocked,
    unchangeable: policyFiles,
    programs,
    confinement,
    urls,
    rules,
    approved: session.approved,
  };
}

/** Serves the prompts and the resources. */
export function serveDocuments(server: Server, admitted: () => Admission | Promise<Admission>): void {
  server.setRequestHandler("prompts/list", () => ({ prompts: prompts.map(({ write: _, ...listing }) => listing) }));
  server.setRequestHandler("prompts/get", async ({ params: { name } }) => {
    const prompt = prompts.find((candidate) => candidate.name === name);
    if (!prompt) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `there is no prompt named ${name}`);
    return { messages: [{ role: "user", content: { type: "text", text: prompt.write((await admitted()).offer) } }] };
  });
  server.setRequestHandler("resources/list", () => ({
    resources: resources.map(({ read: _, ...listing }) => ({ ...listing, mimeType })),
  }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const resource = resources.find((candidate) => candidate.uri === uri);
    if (!resource) throw new ResourceNotFoundError(uri);
    const { offer, session } = await admitted();
    return { contents: [{ uri, mimeType, text: JSON.stringify(resource.read(offer, session), null, 2) }] };
  });
}
