import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { createNodeFetch } from "@x/host-node";
import { isPrivateAddress } from "@x/net";
import { createShell } from "@x/shell";
import { afterAll, describe, expect, test } from "vitest";

const seen = [];
let flaky = 0;
const server = createServer(async (request, response) => {
  const url = new URL(request.url, "http://localhost");
  const body = (await buffer(request)).toString();
  seen.push({ path: url.pathname, headers: request.headers });
  const name = url.pathname.split("/").at(-1);
  if (name === "go")
    response
      .writeHead(Number(url.searchParams.get("status") ?? 302), { location: url.searchParams.get("to") ?? request.url })
      .end();
  else if (name === "bomb") response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(1e6)));
  else if (name === "accent") response.writeHead(302, { location: Buffer.from("/?é").toString("latin1") }).end();
  else if (name === "missing") response.writeHead(404).end("none\n");
  else if (name === "flaky") response.writeHead(flaky++ === 0 ? 503 : 200).end();
  else if (name === "header") response.end(request.headers[url.search.slice(1)]);
  else if (name !== "slow") response.end(`${request.method} ${url.search} ${body}\n`);
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => server.close().closeAllConnections());
const { port } = server.address();
const origin = `http://127.0.0.1:${port}`;

const run = (script, network = { allow: [origin], methods: ["GET", "HEAD", "POST", "PUT"] }, more = {}) =>
  createShell({ network, env: { U: origin }, files: { "a.txt": "one\ntwo\n" }, ...more }).run(script);

describe("curl and wget", () => {
  test.each([
    ["curl $U/?a=1", "GET ?a=1 \n"],
    ["curl -d a=1 -d @a.txt --data-urlencode 'q=x y&' --data-raw @b $U", "POST  a=1&onetwo&q=x+y%26&@b\n"],
    ["echo hi | curl --data-binary @- -X PUT $U", "PUT  hi\n\n"],
    ["curl -G -d a=1 $U/?b=2", "GET ?b=2&a=1 \n"],
    ["curl -T a.txt $U/", "PUT  one\ntwo\n\n"],
    ["curl --json '{}' $U/header?content-type", "application/json"],
    ["curl -u me:pw $U/header?authorization", "Basic bWU6cHc="],
    [
      "curl -A agent $U/header?user-agent; curl -b a=1 -b b=2 $U/header?cookie; curl -H 'X-A: 1' $U/header?x-a",
      "agenta=1; b=21",
    ],
    [
      "curl -F n=v -F f=@a.txt $U | grep -v '^--\\|^POST' | tr -d '\\r'",
      'Content-Disposition: form-data; name="n"\n\nv\nContent-Disposition: form-data; name="f"; filename="a.txt"\nContent-Type: text/plain\n\none\ntwo\n\n\n',
    ],
    [
      "curl -I $U | head -1; curl -i $U/missing | sed -n '1p;$p'",
      "HTTP/1.1 200 OK\r\nHTTP/1.1 404 Not Found\r\nnone\n",
    ],
    ['curl -Lsd x -w \'%{num_redirects}\\n\' "$U/go?to=/"; curl -Lsd x "$U/go?to=/&status=307"', "GET  \n1\nPOST  x\n"],
    ["curl -so out -O $U $U/name -w '%{http_code} '; cat out name", "200 200 GET  \nGET  \n"],
    ["curl --retry 1 --retry-delay 0.01 -w '%{http_code}' $U/flaky", "200"],
    ["curl -o out -w '🙂 %{http_code}' $U", "🙂 200"],
    ["curl -L $U/accent; curl -i $U/accent | grep ^Location", "GET ?%C3%A9 \nLocation: /?é\r\n"],
    [
      "curl $(sed 's,//,//m%C3%A9:p%@,' <<< $U)/header?authorization",
      `Basic ${Buffer.from("mé:p%").toString("base64")}`,
    ],
    ["echo old > o; wget -q -nc -O o $U; echo $?; cat o", "1\nold\n"],
    ['wget -qP d "$U/a%20é%2F%0A?x=%41/"; ls d', "a é%2F%0A?x=A%2F\n"],
    ["curl --compressed $U/bomb | wc -c", "1000000\n"],
    ["echo old > o; wget -qO o $U/missing $U/f $U/f; cat o", "GET  \nGET  \n"],
    ["wget -q $U/f $U/f; wget -qO- --post-data x $U; cat f.1; wget -q $U/missing; echo $?", "POST  x\nGET  \n8\n"],
  ])("%s", async (script, stdout) => {
    expect(await run(script)).toMatchObject({ stdout, stderr: "", exitCode: 0 });
  });

  test.each([
    ["curl -f $U/missing", 22],
    ["curl -m 0.05 $U/slow", 28],
    ["curl -L --max-redirs 2 $U/go", 47],
    ["curl file:///etc/passwd", 1],
    ["curl 'http://['", 3],
    ["curl -o no/such $U", 23],
    ["curl -d @absent $U", 26],
    ["curl -H $'A: b\\r\\nC: d' $U", 3],
  ])("%s gives curl's status %i", async (script, exitCode) => {
    expect(await run(script)).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining(`curl: (${exitCode})`),
      exitCode,
    });
  });

  test("the network is off by default, and curl says how to turn it on", async () => {
    expect((await createShell().run(`curl -s ${origin}`)).stderr).toMatch(/network is disabled.*--allow-url/);
  });
});

describe("the allow-list", () => {
  const api = { allow: [{ prefix: `${origin}/api`, headers: { Authorization: "Bearer hidden" } }, `${origin}/open`] };

  test.each([
    "$U/apix",
    "$U/api/../x",
    "$U/api/%2e%2e/x",
    "$U/api/..%2fx",
    "-d x $U/api",
    "-H 'Host: other' $U/api",
    `localhost:${port}/api`,
  ])("refuses curl %s", async (args) => {
    seen.length = 0;
    expect(await run(`curl -s ${args}`, api)).toMatchObject({
      exitCode: 7,
      denials: [{ source: "network", command: "curl" }],
    });
    expect(seen).toEqual([]);
  });

  test("judges each redirect, and decides its headers again", async () => {
    seen.length = 0;
    const result = await run('curl -vL -H "Authorization: mine" "$U/api/go?to=/open/go?to=/closed"', api, {
      trace: true,
    });
    expect(seen.map(({ path, headers }) => [path, headers.authorization])).toEqual([
      ["/api/go", "Bearer hidden"],
      ["/open/go", "mine"],
    ]);
    expect(result.exitCode).toBe(7);
    expect(JSON.stringify(result)).not.toContain("hidden");
  });

  test("bounds time, and size after decompression", async () => {
    const { stderr } = await run("curl $U/bomb >out; curl $U/slow", {
      allow: [origin],
      maxResponseBytes: 1e5,
      timeoutMs: 1000,
    });
    expect(stderr).toMatch(/\(63\).*maxResponseBytes.*\n.*\(28\).*timeoutMs/);
  });

  test("names a wrong entry", () => {
    expect(() => createShell({ network: { allow: ["example.test"] } })).toThrow("network.allow[0]");
    expect(() => createShell({ network: { fullAccess: true } })).toThrow("createNodeFetch");
  });
});

describe("full access", () => {
  const fetch = createNodeFetch({ resolve: async () => [{ address: "127.0.0.1", family: 4 }] });

  test.each(["127.0.0.1", "0x7f.1", "[::ffff:127.0.0.1]", "localhost", "public.test"])(
    "refuses this machine as %s",
    async (host) => {
      seen.length = 0;
      expect((await run(`curl -g 'http://${host}:${port}'`, { fullAccess: true, fetch })).stderr).toContain(
        "a private address",
      );
      expect(seen).toEqual([]);
    },
  );

  test("reaches a private address that is listed", async () => {
    const url = `http://public.test:${port}`;
    expect((await run(`curl -X DELETE ${url}`, { fullAccess: true, allow: [url], fetch })).stdout).toBe("DELETE  \n");
  });

  test("tells public addresses from the rest", () => {
    const others = [
      "10.1.2.3",
      "172.31.0.1",
      "192.168.0.1",
      "169.254.1.1",
      "100.64.0.1",
      "0.0.0.0",
      "::",
      "::1",
      "fe80::1%eth0",
      "fd00::1",
      "64:ff9b::a00:1",
      "2002:a00:1::",
    ];
    expect(others.filter((address) => !isPrivateAddress(address))).toEqual([]);
    expect(["203.0.113.9", "172.32.0.1", "2001:db8::1", "example.test"].filter(isPrivateAddress)).toEqual([]);
  });
});
