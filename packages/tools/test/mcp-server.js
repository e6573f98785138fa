// An MCP server whose list of tools has two pages. Run on its own, it serves stdio.
import { fileURLToPath } from "node:url";
import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const text = (value) => ({ content: [{ type: "text", text: value }] });

export function makeServer() {
  const server = new Server({ name: "test", version: "1" }, { capabilities: { tools: {} } });
  const tool = (name) => ({ name, inputSchema: { type: "object", properties: { word: { type: "string" } } } });
  server.setRequestHandler("tools/list", ({ params }) =>
    params?.cursor ? { tools: [tool("ask"), tool("fail")] } : { tools: [tool("say_back")], nextCursor: "2" },
  );
  server.setRequestHandler("tools/call", async ({ params }) => {
    if (params.name === "fail") return { ...text("broken"), isError: true };
    if (params.name === "say_back") return text(JSON.stringify({ ...params.arguments, env: process.env.GREETING }));
    const { action } = await server.elicitInput({
      message: "sure?",
      requestedSchema: { type: "object", properties: {} },
    });
    return text(action);
  });
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await makeServer().connect(new StdioServerTransport());
