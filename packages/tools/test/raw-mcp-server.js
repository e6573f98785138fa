// An MCP server that works on the text of its messages, so that it rounds nothing. Run on its own, it serves stdio.
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const object = { type: "object", properties: { id: { type: "integer" } } };
const contents = {
  csv: [{ type: "text", text: "a,b\n1,2\n" }],
  image: [{ type: "image", mimeType: "image/png", data: "AP8=" }],
  blob: [{ type: "resource", resource: { uri: "file:///a", blob: "/wA=" } }],
};

function resultFor({ method, params }, line) {
  if (method === "initialize") {
    const { protocolVersion } = params;
    return JSON.stringify({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "raw", version: "1" } });
  }
  if (method === "tools/list") {
    const tools = [...Object.keys(contents), "text"].map((name) => ({ name, inputSchema: object }));
    return JSON.stringify({ tools: [...tools, { name: "structured", inputSchema: object, outputSchema: object }] });
  }
  const [, given] = /"arguments":(\{.*?\})/.exec(line);
  if (params.name === "structured") return `{"content":[],"structuredContent":${given}}`;
  return JSON.stringify({ content: contents[params.name] ?? [{ type: "text", text: given }] });
}

export function answer(line) {
  const message = JSON.parse(line);
  return message.id === undefined
    ? undefined
    : `{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},"result":${resultFor(message, line)}}`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for await (const line of createInterface(process.stdin)) if (answer(line)) console.log(answer(line));
}
