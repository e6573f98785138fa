import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { createShell, readOnlyRules } from "@x/shell";
import { buildSchema, graphql } from "graphql";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { createExecutor } from "../src/index.ts";
import { makeServer } from "./mcp-server.js";
import { listen, reply, runner } from "./services.ts";

describe("inline tools", () => {
  const tools = {
    "math.addUp": {
      description: "Adds",
      input: z.object({ a: z.number().describe("the first"), b: z.number().default(10) }),
      execute: ({ a, b }) => a + b,
    },
    "any.echo": { execute: (args) => args },
    "any.next": { input: { properties: { id: { type: "integer" } } }, execute: ({ id }) => id + 1n },
    "any.text": { execute: () => 'a,"b"' },
    "any.bytes": { execute: () => Uint8Array.of(0, 255) },
    "any.wait": { execute: (_, { signal }) => once(signal, "abort") },
  };

  test.each([
    ["math add-up --a 1 --b=2; math addUp a=1", "3\n11"],
    [`echo '{"a":1,"b":1,"c":1}' | any echo --json '{"a":2,"b":2}' --a 3`, '{"a":3,"b":2,"c":1}'],
    ["any echo --on --id 12345678901234567890 __proto__=x", '{"on":true,"id":"12345678901234567890","__proto__":"x"}'],
    ["printf '1\\n2\\n' | while read n; do math add-up a=$n; done", "11\n12"],
    ["math add-up --help | grep -e --a; math | grep add", "  --a <number>  the first (required)\n  add-up  Adds"],
    ["math add-up a=x; echo $?", "math: add-up: a: Invalid input: expected number, received string\n1"],
    [
      `any echo --json '{"id":-12345678901234567890,"x":[0.12345678901234567890123]}'`,
      '{"id":-12345678901234567890,"x":[0.12345678901234568]}',
    ],
    [
      'any next --id 9007199254740993; any next --json \'{"id":"9007199254740995"}\'',
      "9007199254740994\n9007199254740996",
    ],
    ["any text; any text | wc -l; any bytes | od -An -tx1", 'a,"b"\n1\n 00 ff'],
    ["math times", 'math: there is no subcommand "times"; see math --help'],
  ])("%s", async (script, output) => {
    expect(await (await runner({ tools }))(script)).toBe(output);
  });

  test("text can be printed as JSON", async () => {
    expect(await (await runner({ tools, textResults: "json" }))("any text")).toBe(String.raw`"a,\"b\""`);
  });

  test("approval binds commands and invokeTool alike", async () => {
    const options = {
      tools,
      onToolApproval: ({ args }) => (args.a < 5 ? { approved: true } : { approved: false, reason: "too big" }),
    };
    expect(await (await runner(options))("math add-up a=1; math add-up a=9")).toBe(
      "11\nmath: add-up: the call was not approved: too big",
    );
    await expect((await createExecutor(options)).invokeTool("math.addUp", { a: 9 })).rejects.toThrow("too big");
    await expect((await createExecutor({ tools, onToolApproval: "deny-all" })).invokeTool("any.echo")).rejects.toThrow(
      "not approved",
    );
  });

  test("the permit sees through an alias, and the deadline holds", async () => {
    const deny = [{ action: "deny", match: { kind: "argv-vec", vec: ["math", "add-up"] } }];
    for (const rules of [deny, readOnlyRules]) {
      expect(
        await (await runner({ tools }, { permit: { default: "allow", rules } }))(": && math addUp a=1 2>&-; echo $?"),
      ).toBe("126");
    }
    const { commands } = await createExecutor({ tools });
    expect((await createShell({ commands, limits: { timeoutMs: 50 } }).run("any wait")).limit).toBe("timeoutMs");
  });
});

describe("MCP", () => {
  test("over stdio, with paged lists, errors and elicitation", async () => {
    const sources = [
      {
        kind: "mcp",
        name: "srv",
        command: process.execPath,
        args: [fileURLToPath(new URL("mcp-server.js", import.meta.url))],
        env: { GREETING: "hi" },
      },
    ];
    expect(await (await runner({ sources }))("srv say-back word=1; srv ask; srv fail")).toBe(
      '{"word":"1","env":"hi"}\ndecline\nsrv: fail: broken',
    );
    expect(await (await runner({ sources, onElicitation: () => ({ action: "accept", content: {} }) }))("srv ask")).toBe(
      "accept",
    );
  });

  test("over streamable HTTP, with credentials", async () => {
    const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
    await makeServer().connect(transport);
    const url = await listen((request, response) =>
      request.headers.authorization === "k" ? transport.handleRequest(request, response) : reply(response, {}, 403),
    );
    expect(
      await (await runner({ sources: [{ kind: "mcp", name: "srv", url, headers: { authorization: "k" } }] }))(
        "srv say_back word=a",
      ),
    ).toBe('{"word":"a"}');
  });

  test("falls back on SSE", async () => {
    let events;
    const transport = {
      start: async () => {},
      close: async () => {},
      send: async (message) => events.write(`event: message\ndata: ${JSON.stringify(message)}\n\n`),
    };
    await makeServer().connect(transport);
    const url = await listen(async (request, response) => {
      if (request.method === "GET") {
        events = response.writeHead(200, { "content-type": "text/event-stream" });
        return events.write("event: endpoint\ndata: /messages\n\n");
      }
      if (request.url === "/messages") transport.onmessage(JSON.parse(await text(request)));
      response.writeHead(request.url === "/messages" ? 202 : 405).end();
    });
    expect(await (await runner({ sources: [{ kind: "mcp", name: "srv", url }] }))("srv say_back word=a")).toBe(
      '{"word":"a"}',
    );
  });
});

test("GraphQL, to a set depth or as the caller selects", async () => {
  const schema = buildSchema(
    "type User { id: ID!, boss: User } type Query { user(id: ID!): User } type Mutation { count(by: Int!): Int }",
  );
  const user = ({ id }) => ({ id, boss: () => user({ id: `${id}+` }) });
  const endpoint = await listen(async (request, response) => {
    const { query, variables } = JSON.parse(await text(request));
    reply(
      response,
      await graphql({ schema, source: query, variableValues: variables, rootValue: { user, count: ({ by }) => by } }),
    );
  });
  const run = await runner({ sources: [{ kind: "graphql", name: "gql", endpoint }] });
  expect(await run("gql query.user id=a")).toBe(
    '{"status":200,"data":{"user":{"id":"a","boss":{"id":"a+"}}},"errors":null}',
  );
  expect(await run("gql query user id=a --select 'boss { boss { id } }' | jq -c .data")).toBe(
    '{"user":{"boss":{"boss":{"id":"a++"}}}}',
  );
  expect(await run("gql mutation.count by=2 | jq .data.count")).toBe("2");
  expect(await run("gql query.user id=a --select 'id } mutation { count(by: 1)'")).toContain("one selection");
});

test("GraphQL errors fail the command, which still prints the data", async () => {
  const schema = buildSchema("scalar Long type Query { good: Int, bad: Int, all: Query, echo(n: Long): Long }");
  const rootValue = { good: 1, bad: () => Promise.reject(new Error("no access")), all: () => rootValue };
  const endpoint = await listen(async (request, response) => {
    const body = await text(request);
    const [, digits] = /"n":(\d+)/.exec(body) ?? [];
    if (digits) response.end(`{"data":{"echo":${digits}},"errors":[]}`);
    else reply(response, await graphql({ schema, source: JSON.parse(body).query, rootValue }));
  });
  const run = await runner({ sources: [{ kind: "graphql", name: "gql", endpoint }] });
  expect(await run("gql query.all --select 'good bad' >out; echo $?; jq -c .data out")).toBe(
    'gql: query.all: no access\n1\n{"all":{"good":1,"bad":null}}',
  );
  expect(await run(`gql query.echo --json '{"n":1234567890123456789}' && echo ok`)).toBe(
    '{"status":200,"data":{"echo":1234567890123456789},"errors":[]}\nok',
  );
});
