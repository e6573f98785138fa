import { buffer, text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { createExecutor } from "../src/index.ts";
import { listen, reply, runner } from "./services.ts";

describe("loading", () => {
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
      "/notes?n=1,2",
      "note=a%26b",
      false,
    ]);
  });
});

/** Serves one operation, `api x.do`, and keeps the requests that it gets. */
async function serve(
  operation,
  { path = "/x", method = "post", document = { openapi: "3.1.0" }, source, shell, respond } = {},
) {
  const requests = [];
  const endpoint = await listen(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    if (respond) respond(response);
    else response.writeHead(200, { "content-type": "text/plain" }).end();
  });
  const spec = { ...document, paths: { [path]: { [method]: { operationId: "do", ...operation } } } };
  const options = { sources: [{ kind: "openapi", name: "api", spec, endpoint, ...source }] };
  const run = await runner(options, shell);
  const send = async (script) => {
    expect(await run(script)).toBe("");
    return requests.at(-1);
  };
  return { run, send, requests, endpoint, options };
}

const bodyOf = (type, schema, encoding) => ({
  requestBody: { required: true, content: { [type]: { schema, encoding } } },
});
const [string, integer] = [{ type: "string" }, { type: "integer" }];

describe("parameters", () => {
  test.each([
    ["path", undefined, undefined, "a%2Cb 1,2 k,v,n,1"],
    ["path", "simple", true, "a%2Cb 1,2 k=v,n=1"],
    ["path", "label", false, ".a%2Cb .1,2 .k,v,n,1"],
    ["path", "label", true, ".a%2Cb .1.2 .k=v.n=1"],
    ["path", "matrix", false, ";p=a%2Cb ;p=1,2 ;p=k,v,n,1"],
    ["path", "matrix", true, ";p=a%2Cb ;p=1;p=2 ;k=v;n=1"],
    ["query", undefined, undefined, "p=a%2Cb p=1&p=2 k=v&n=1"],
    ["query", "form", false, "p=a%2Cb p=1,2 p=k,v,n,1"],
    ["query", "spaceDelimited", undefined, "p=a%2Cb p=1%202 p=k%20v%20n%201"],
    ["query", "pipeDelimited", false, "p=a%2Cb p=1%7C2 p=k%7Cv%7Cn%7C1"],
    ["query", "deepObject", true, "p=a%2Cb p%5B0%5D=1&p%5B1%5D=2 p%5Bk%5D=v&p%5Bn%5D=1"],
    ["header", undefined, undefined, "a,b 1,2 k,v,n,1"],
    ["header", "simple", true, "a,b 1,2 k=v,n=1"],
    ["cookie", undefined, undefined, "p=a%2Cb p=1; p=2 k=v; n=1"],
    ["cookie", "form", false, "p=a%2Cb p=1,2 p=k,v,n,1"],
  ])("in a %s, with the style %s and explode %s", async (place, style, explode, expected) => {
    const parameters = [{ name: "p", in: place, style, explode, schema: {} }];
    const { send, requests } = await serve({ parameters }, { path: place === "path" ? "/x/{p}" : "/x" });
    await send(`for p in a,b '[1,2]' '{"k":"v","n":1}'; do api x.do --p "$p"; done`);
    expect(requests.map(({ url, headers }) => headers.p ?? headers.cookie ?? url.slice(3)).join(" ")).toBe(expected);
  });

  test("with content, with reserved characters, and as null", async () => {
    const content = { "application/json": { schema: { type: "object" } } };
    const parameters = [
      { name: "q", in: "query", content },
      { name: "h", in: "header", content },
      { name: "r", in: "query", allowReserved: true, schema: string },
      { name: "n", in: "query", schema: { ...integer, nullable: true } },
    ];
    const { send } = await serve({ parameters });
    const { url, headers } = await send(`api x.do q='{"a":1}' h='{"b":[2]}' r='/a:b&c=d#e%20' n=null`);
    expect([url, headers.h]).toEqual(["/x?q=%7B%22a%22%3A1%7D&r=/a:b%26c%3Dd%23e%20", '{"b":[2]}']);
  });

  test("the source's own headers and cookies are neither asked for nor replaced", async () => {
    const parameters = [
      { name: "X-Key", in: "header", required: true },
      { name: "Accept", in: "header", required: true },
      { name: "session", in: "cookie", required: true },
      { name: "theme", in: "cookie" },
    ];
    const { send } = await serve({ parameters }, { source: { headers: { "x-key": "k", Cookie: "session=s" } } });
    expect((await send("api x.do")).headers["x-key"]).toBe("k");
    expect((await send("api x.do session=mine theme=dark")).headers.cookie).toBe("session=s; theme=dark");
  });

  test("64-bit integers and long fractions are sent as they were written", async () => {
    const body = bodyOf("application/json", {
      properties: { ids: { type: "array", items: integer }, price: { type: "number" } },
    });
    const { send } = await serve(
      { parameters: [{ name: "id", in: "path", schema: integer }], ...body },
      { path: "/x/{id}" },
    );
    const [id, price] = ["1234567890123456789", "0.12345678901234567891"];
    const json = `{"id":${id},"ids":[${id}],"price":${price}}`;
    for (const script of [
      `api x.do --json '${json}'`,
      `echo '${json}' | api x.do`,
      `api x.do id=${id} ids=${id} price=${price}`,
    ]) {
      const { url, body } = await send(script);
      expect([url, `${body}`]).toEqual([`/x/${id}`, `{"ids":[${id}],"price":${price}}`]);
    }
  });
});

describe("bodies", () => {
  test("allOf joins at any depth, and what is read-only is not required", async () => {
    const base = {
      properties: { id: { allOf: [{ ...integer, readOnly: true }] }, name: string },
      required: ["id", "name"],
    };
    const schema = {
      allOf: [{ allOf: [base] }, { properties: { name: { description: "again" }, zip: { allOf: [string] } } }],
    };
    const { run, send } = await serve(bodyOf("application/json", schema));
    expect(`${(await send("api x.do name=1 zip=2")).body}`).toBe('{"name":"1","zip":"2"}');
    expect(await run("api x.do zip=2")).toContain("name is required");
  });

  test("a form follows its encoding", async () => {
    const schema = { properties: { deep: {}, plain: {}, list: {}, joined: {} } };
    const { send } = await serve(
      bodyOf("application/x-www-form-urlencoded", schema, {
        deep: { style: "deepObject" },
        joined: { explode: false },
      }),
    );
    const { body } = await send(`api x.do deep='{"a":{"b":1}}' plain='{"a":1}' list='[1,2]' joined='[1,2]'`);
    expect(decodeURIComponent(body)).toBe('deep[a][b]=1&plain={"a":1}&list=1&list=2&joined=1,2');
  });

  const binary = { type: "string", format: "binary" };
  const partsOf = async ({ body, headers }) => [...(await new Response(body, { headers }).formData())];

  test("a multipart body has files, with their names, types and bytes", async () => {
    const schema = {
      properties: { one: binary, more: { type: "array", items: binary }, note: string, meta: { type: "object" } },
    };
    const { send } = await serve(bodyOf("multipart/form-data", schema, { one: { contentType: "image/png" } }));
    const request = await send(String.raw`mkdir d; printf '\xff\0' > 'd/a "é".png'
      echo hi | api x.do --one "@$(ls d/a*)" --more '@-;filename=b.txt;type=text/plain' --more text --note $'@d\n' --meta '{"a":1}'`);
    const describePart = async ([name, part]) =>
      part.name ? [name, part.name, part.type, Buffer.from(await part.arrayBuffer()).toString("hex")] : [name, part];
    expect(await Promise.all((await partsOf(request)).map(describePart))).toEqual([
      ["one", 'a "é".png', "image/png", "ff00"],
      ["more", "b.txt", "text/plain", "68690a"],
      ["more", "more", "application/octet-stream", "74657874"],
      ["note", "@d\n"],
      ["meta", '{"a":1}'],
    ]);
    expect(`${request.body}`).toContain('name="meta"\r\nContent-Type: application/json');
  });

  test("Swagger's files, and a File given to invokeTool", async () => {
    const parameters = [{ name: "f", in: "formData", type: "file" }];
    const { options, requests } = await serve({ parameters }, { document: { swagger: "2.0" } });
    await (await createExecutor(options)).invokeTool("api.x.do", { f: new File(["x"], "x.txt") });
    expect((await partsOf(requests[0]))[0][1].name).toBe("x.txt");
  });

  test("a whole body may be a file, which the permit judges", async () => {
    const permit = {
      default: "allow",
      rules: [{ action: "deny", match: { kind: "path", access: "read", glob: "**/secret" } }],
    };
    const shell = { permit, files: { secret: "s", open: Uint8Array.of(255, 0) } };
    const { run, send, requests } = await serve(bodyOf("image/png"), { shell });
    const { body, headers } = await send("api x.do --body @open");
    expect([body.toString("hex"), headers["content-type"]]).toEqual(["ff00", "image/png"]);
    expect(await run("api x.do --body @secret; api x.do --body @none")).toMatch(/secret: .*\n.*none: No such file/s);
    expect(requests).toHaveLength(1);
  });
});

describe("replies", () => {
  const answering = (status, headers, body) =>
    serve({}, { respond: (response) => response.writeHead(status, headers).end(body) });

  test.each([
    ["text/csv; charset=latin1", Buffer.from("a,é", "latin1"), "612ce9", "a,é"],
    ["image/png", Buffer.of(255, 0), "ff00", Uint8Array.of(255, 0)],
    ["application/x-ndjson", "1\n2\n", "310a320a", "1\n2\n"],
    [
      "application/json",
      "[ 9007199254740993,\n1.0 ]",
      Buffer.from("[9007199254740993,1.0]\n").toString("hex"),
      [9007199254740993n, 1],
    ],
  ])("%s is printed unchanged", async (type, body, hex, value) => {
    const { run, options } = await answering(200, { "content-type": type }, body);
    expect(await run("api x.do | xxd -p")).toBe(hex);
    expect(await (await createExecutor(options)).invokeTool("api.x.do")).toEqual(value);
  });

  test("--with-headers gives the headers and the links, but no cookie", async () => {
    const link = '</x?page=2,3>; title="a, rel=b"; rel="next last", </x>; rel=first';
    const { run, endpoint } = await answering(
      200,
      { link, "set-cookie": "s=1", "content-type": "application/json" },
      "[9007199254740993]",
    );
    const output = await run("api x.do --with-headers");
    const next = `${endpoint}/x?page=2,3`;
    expect(JSON.parse(output)).toMatchObject({
      status: 200,
      headers: { link },
      links: { next, last: next, first: `${endpoint}/x` },
    });
    expect(output).toContain('"body":[9007199254740993]');
    expect(output).not.toContain("s=1");
  });

  test("a failure has headers too", async () => {
    const { run } = await answering(429, { "retry-after": "3" }, "slow down");
    expect(await run(`api x.do --with-headers >out; echo $?; jq -r '.headers["retry-after"]' out`)).toBe(
      "api: x.do: HTTP 429: slow down\n1\n3",
    );
  });
});

test("an operation's or a path's own server is used, and gets the headers only if it is trusted", async () => {
  const service = (name) =>
    listen(({ url, headers }, response) => response.writeHead(headers["x-key"] ? 200 : 401).end(`${name} ${url}\n`));
  const [main, uploads, staging] = await Promise.all(["main", "uploads", "staging"].map(service));
  const paths = {
    "/a": { get: { operationId: "do" } },
    "/b": {
      servers: [{ url: `${main}/{api-version}`, variables: { "api-version": { default: "v2" } } }],
      get: { operationId: "do" },
    },
    "/c": { servers: [{ url: main }], get: { operationId: "do", servers: [{ url: uploads }] } },
  };
  const source = {
    kind: "openapi",
    name: "api",
    spec: { openapi: "3.0.3", servers: [{ url: `${main}/v1` }], paths },
    headers: { "x-key": "k" },
  };
  const run = async (more) => (await runner({ sources: [{ ...source, ...more }] }))("api a.do; api b.do; api c.do");
  expect(await run({})).toMatch(/^main \/v1\/a\nmain \/v2\/b\n.*HTTP 401: uploads \/c .*headerOrigins/);
  expect(await run({ endpoint: `${staging}/s`, headerOrigins: [uploads] })).toBe(
    "staging /s/a\nstaging /v2/b\nuploads /c",
  );
});
