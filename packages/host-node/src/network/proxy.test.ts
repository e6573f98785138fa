import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { createShell } from "@x/shell";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { proxyFor, proxyFromEnvironment } from "./proxy-settings.ts";

// One loopback address plays a public one, so that nothing here can leave the machine.
vi.resetModules();
vi.doMock("@x/net", async (original) => {
  const net = await original();
  return { ...net, isPrivateAddress: (host) => host !== "127.0.0.2" && net.isPrivateAddress(host) };
});
const { createNodeFetch } = await import("./node-fetch.ts");
// Other files share this one's modules.
vi.doUnmock("@x/net");
vi.resetModules();

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterAll(() => server.close().closeAllConnections());
  return [server, server.address().port];
}

const asked = [];
let verdict;
beforeEach(() => {
  asked.length = 0;
  verdict = 200;
});
const note = ({ method, url, headers }) =>
  asked.push([method, url, headers["proxy-authorization"]].filter(Boolean).join(" "));

const [, port] = await listen(({ headers }, response) =>
  response.end(`site ${headers.host} ${headers["proxy-authorization"]}`),
);
const [proxyServer, proxyPort] = await listen((request, response) => {
  note(request);
  const location = new URL(request.url).searchParams.get("to");
  response.writeHead(location ? 302 : verdict, location ? { location } : {}).end("proxied");
});
proxyServer.on("connect", (request, client) => {
  note(request);
  client.on("error", () => {}).write(`HTTP/1.1 ${verdict} Verdict\r\n\r\n`);
  if (verdict === 200) client.pipe(connect(port, "127.0.0.1").on("error", () => {})).pipe(client);
  else client.end();
});
const proxy = `http://127.0.0.1:${proxyPort}`;
const site = `site.test:${port}`;

const addresses = { "site.test": "127.0.0.1", "public.test": "127.0.0.2" };
const resolve = async (name) => (addresses[name] ? [{ address: addresses[name], family: 4 }] : []);
const run = (script, setting = proxy, network = { allow: [`http://${site}`, `https://${site}`] }) =>
  createShell({ network: { ...network, fetch: createNodeFetch({ proxy: setting, resolve }) } }).run(script);

test("a listed host is given to the proxy by name, with the proxy's password", async () => {
  const settings = proxyFromEnvironment({ ALL_PROXY: `me:p%40ss@127.0.0.1:${proxyPort}` });
  const { stdout, stderr } = await run(
    `curl -v http://${site}/a; wget -qO- http://${site}/b; curl https://${site}`,
    settings,
  );
  const password = `Basic ${btoa("me:p@ss")}`;
  expect(stdout).toBe("proxiedproxied");
  expect(asked).toEqual(
    [`GET http://${site}/a`, `GET http://${site}/b`, `CONNECT ${site}`].map((line) => `${line} ${password}`),
  );
  expect(stderr).not.toContain(btoa("me:p@ss"));
});

test("a script can neither choose a proxy nor leave it", async () => {
  const chosen = await run(`http_proxy=${proxy} curl http://${site}; curl -x ${proxy} http://${site}`, {});
  expect([chosen.stdout, chosen.exitCode, asked]).toEqual([`site ${site} undefined`, 2, []]);
  expect((await run(`no_proxy='*' curl http://${site}`)).stdout).toBe("proxied");
  expect((await run(`curl http://${site}`, { http: proxy, bypass: ["test"] })).stdout).toContain("site");
});

test("the allow-list judges each request and redirect before the proxy hears of it", async () => {
  const { denials } = await run(`curl ${proxy}; curl -L http://${site}/?to=${proxy}`);
  expect([denials.length, asked.length]).toEqual([2, 1]);
});

test("under full access the proxy gets only an address that was checked", async () => {
  const full = (url) => run(`curl ${url}`, `http://me@127.0.0.1:${proxyPort}`, { fullAccess: true });
  for (const url of [`http://${site}`, `https://${site}`, proxy])
    expect((await full(url)).stderr).toContain("a private address");
  expect(await full(`http://unknown.test:${port}`)).toMatchObject({
    exitCode: 6,
    stderr: expect.stringContaining("allow-list"),
  });
  expect(asked).toEqual([]);
  expect((await full(`http://public.test:${port}`)).stdout).toBe(`site public.test:${port} undefined`);
  expect(asked).toEqual([`CONNECT 127.0.0.2:${port} Basic ${btoa("me:")}`]);
});

test("a proxy that fails is named as the cause, and is never gone around", async () => {
  const [closed, closedPort] = await listen();
  await once(closed.close(), "close");
  verdict = 407;
  for (const [scheme, setting, message] of [
    ["https", proxy, "(56) CONNECT tunnel failed, response 407"],
    ["http", proxy, "(56) the host's proxy asks for a password"],
    ["http", `127.0.0.1:${closedPort}`, "(7) Failed to connect to the host's proxy"],
    ["https", `127.0.0.1:${closedPort}`, "(7) Failed to connect to the host's proxy"],
    ["http", `socks5://127.0.0.1:${proxyPort}`, "no other kind is supported"],
  ]) {
    expect(await run(`curl ${scheme}://${site}`, setting)).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  }
});

test("the usual variables choose the route", () => {
  const route = (url, env) => proxyFor(new URL(url), proxyFromEnvironment(env));
  const env = { http_proxy: "small", HTTP_PROXY: "capital", HTTPS_PROXY: "secure" };
  expect([
    route("http://a.test", env),
    route("https://a.test", env),
    route("https://a.test", { http_proxy: "x" }),
  ]).toEqual(["small", "secure", undefined]);
  expect(route("http://a.test", { HTTP_PROXY: "header", REQUEST_METHOD: "GET" })).toBeUndefined();
  const NO_PROXY = "A.test, .b.test *.c.test,d.test:81,127.1.0.0/16,127.0.0.3,::1,bad/99";
  const direct = ["a.test", "x.a.test.", "b.test", "x.c.test", "d.test:81", "127.1.2.3", "127.0.0.3:8", "[::1]"];
  const others = ["nota.test", "d.test", "127.2.0.1", "127.0.0.30"];
  expect([...direct, ...others].filter((host) => route(`http://${host}`, { ...env, NO_PROXY }))).toEqual(others);
  expect(route("http://a.test", { ...env, no_proxy: "*" })).toBeUndefined();
});
