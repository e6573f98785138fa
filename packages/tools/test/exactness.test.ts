import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson, stringifyJson } from "../src/index.ts";
import { compactJson } from "../src/json.ts";
import { answer } from "./raw-mcp-server.js";
import { listen, runner } from "./services.ts";

test("JSON keeps large integers, and is otherwise the platform's", () => {
  const large = fc.bigInt(2n ** 53n, 2n ** 70n);
  const tricky = fc.constantFrom('\\" 12345678901234567890 ', "\\", '"');
  const property = fc.property(fc.jsonValue(), tricky, large, (value, string, integer) => {
    const plain = JSON.stringify([string, value]);
    const json = `[${plain},{"__proto__":-${integer}}]`;
    expect(stringifyJson(parseJson(json))).toBe(json);
    expect(Object.values(parseJson(json)[1])).toEqual([-integer]);
    expect(compactJson(JSON.stringify([string, value], null, 2))).toBe(plain);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(parseJson("[9007199254740993.0, 1.0, 1e21]")).toEqual([9007199254740993n, 1, 1e21]);
  for (const bad of ["{12345678901234567890 :1}", "012345678901234567890", "[12345678901234567890"])
    expect(() => parseJson(bad)).toThrow(SyntaxError);
});

const overHttp = (type, frame) => async () => ({
  url: await listen(async (request, response) => {
    const message = request.method === "POST" ? answer(await text(request)) : undefined;
    if (message) response.writeHead(200, { "content-type": type }).end(frame(message));
    else response.writeHead(request.method === "POST" ? 202 : 405).end();
  }),
});

test.each([
  [
    "stdio",
    () => ({ command: process.execPath, args: [fileURLToPath(new URL("raw-mcp-server.js", import.meta.url))] }),
  ],
  ["HTTP", overHttp("application/json", (message) => message)],
  ["an event stream", overHttp("text/event-stream", (message) => `event: message\r\ndata: ${message}\r\n\r\n`)],
])("MCP over %s changes no number, text or byte", async (_, connection) => {
  const run = await runner({ sources: [{ kind: "mcp", name: "srv", ...(await connection()) }] });
  const json = '{"id":1234567890123456789,"price":0.12345678901234567891,"note":"é"}';
  expect(await run(`srv structured --json '${json}'; srv text --id 9007199254740993`)).toBe(
    `${json}\n{"id":9007199254740993}`,
  );
  expect(await run("srv csv; { srv image; srv blob; } | od -An -tx1")).toBe("a,b\n1,2\n 00 ff ff 00");
});
