import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { createShell, readOnlyRules } from "@x/shell";
import { buildSchema, graphql } from "graphql";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { createExecutor } from "../src/index.ts";
import { makeServer } from "./mcp-server.js";

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function runner(options, shellOptions) {
  const executor = await createExecutor(options);
  onTestFinished(executor.close);
  const shell = createShell({ commands: executor.commands, ...shellOptions });
  return async (script) => (await shell.run(`{ ${script}\n} 2>&1`)).stdout.trimEnd();
}

const reply = (response, value, status = 200) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));

describe("inline tools", () => {
  const tools = {
    "math.addUp": {
      description: "Adds",
      input: z.object({ a: z.number().describe("the first"), b: z.number().default(10) }),
      execute: ({ a, b }) => a + b,
    },
    "any.echo": { execute: (args) => args },
    "any.wait": { execute: (_, { signal }) => once(signal, "abort") },
  };

  test.each([
    ["math add-up --a 1 --b=2; math addUp a=1", "3\n11"],
    [`echo '{"a":1,"b":1,"c":1}' | any echo --json '{"a":2,"b":2}' --a 3`, '{"a":3,"b":2,"c":1}'],
    ["any echo --on --id 12345678901234567890 __proto__=x", '{"on":true,"id":"12345678901234567890","__proto__":"x"}'],
    ["printf '1\\n2\\n' | while read n; do math add-up a=$n; done", "11\n12"],
    ["math add-up --help | grep -e --a; math | grep add", "  --a <number>  the first (required)\n  add-up  Adds"],
    ["math add-up a=x; echo $?", "math: add-up: a: Invalid input: expected number, received string\n1"],
    ["math times", 'math: there is no subcommand "times"; see math --help'],
  ])("%s", async (script, output) => {
    expect(await (await runner({ tools }))(script)).toBe(output);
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
      '{"word":"1","env":"hi"}\n"decline"\nsrv: fail: broken',
    );
    expect(await (await runner({ sources, onElicitation: () => ({ action: "accept", content: {} }) }))("srv ask")).toBe(
      '"accept"',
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

describe("OpenAPI", () => {
  const spec = `
openapi: 3.0.0
servers: [{ url: /v1 }]
components: { schemas: { Pet: { type: object, properties: { id: { type: integer }, friend: { $ref: "#/components/schemas/Pet" } } } } }
paths:
  /pets/{id}:
    parameters: [{ name: id, in: path, schema: { type: string } }]
    get: { parameters: [{ name: tag, in: query, schema: { type: array, items: { type: string } } }] }
    put: { operationId: updatePet, requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Pet" } } } } }
`;
  const service = () =>
    listen(async (request, response) => {
      if (request.url === "/spec") return response.end(spec);
      if (request.url.endsWith("/gone")) return reply(response, "no such pet", 404);
      reply(response, [request.method, request.url, await text(request), request.headers["x-key"] === "k"]);
    });

  test("from a URL, with derived names and colliding parameters", async () => {
    const run = await runner({
      sources: [{ kind: "openapi", name: "api", spec: `${await service()}/spec`, headers: { "x-key": "k" } }],
    });
    expect(await run("api pets get-pets-by-id --id 'a/b?c' --tag x --tag y")).toBe(
      '["GET","/v1/pets/a%2Fb%3Fc?tag=x&tag=y","",true]',
    );
    expect(await run("api pets.updatePet path_id=1 --body-id 2")).toBe('["PUT","/v1/pets/1","{\\"id\\":2}",true]');
    expect(await run("for id in .. gone; do api pets.get-pets-by-id id=$id; done; api pets.update-pet")).toMatch(
      /cannot be empty.*\n.*HTTP 404: no such pet\n.*path_id is required/,
    );
  });

  test("Swagger 2, from an object", async () => {
    const parameters = [
      { name: "n", in: "query", type: "array", items: { type: "integer" } },
      { name: "note", in: "formData", type: "string" },
    ];
    const spec = {
      swagger: "2.0",
      schemes: ["http"],
      host: new URL(await service()).host,
      paths: { "/notes": { post: { operationId: "add", parameters } } },
    };
    const { invokeTool } = await createExecutor({ sources: [{ kind: "openapi", name: "api", spec }] });
    expect(await invokeTool("api.notes.add", { n: [1, 2], note: "a&b" })).toEqual([
      "POST",
      "/notes?n=1%2C2",
      "note=a%26b",
      false,
    ]);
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
