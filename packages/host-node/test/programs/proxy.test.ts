import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect, createServer as createSocketServer } from "node:net";
import { awaited } from "@x/kernel";
import { createShell } from "@x/shell";
import { expect, onTestFinished, test } from "vitest";
import { createNodeFetch } from "../../src/index.ts";
import { openReach } from "../../src/programs/reach/reach.ts";

async function listen(server, address = "127.0.0.1") {
  await once(server.listen(0, address), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

const site = () =>
  listen(
    createServer(({ headers }, response) => response.end(`site ${headers.host}\n`)),
    "127.0.0.2",
  );
const rule = (action, host) => ({ action, match: { kind: "host", host, methods: ["CONNECT"] } });

/** `get` is the real curl, bare, with the proxy for its way out. Every name resolves to the site. */
async function shellWith(hosts, { upstream = {}, answer, rules = [] } = {}) {
  const [lookups, questions, notes] = [[], [], []];
  const resolve = async (name) => {
    lookups.push(name);
    if (name.startsWith("unknown.")) throw new Error("no such name");
    return [{ address: "127.0.0.2", family: 4 }];
  };
  const reach = openReach({ hosts, resolve, upstream, tell: (note) => notes.push(note) });
  onTestFinished(() => reach.close());
  const port = await listen(createSocketServer(reach.relays[0].accept));
  function* curl(process) {
    const args = ["-qs", "-x", `127.0.0.1:${port}`, "--noproxy", "", ...process.argv.slice(1)];
    const output = new Promise((done) => execFile("curl", args, (_, stdout) => done(stdout)));
    yield* process.stdout.write(yield* awaited(output));
    yield* process.stderr.write(notes.splice(0).join("\n"));
    return 0;
  }
  const prompter = answer && (({ summary }) => questions.push(summary) && answer);
  const rulesets = [[rule("ask", "*")], hosts.map((host) => rule("allow", host)), rules];
  const shell = createShell({
    commands: [{ name: "get", run: (process) => reach.attend(process, curl(process)) }],
    permit: { default: "allow", rulesets, ...(prompter && { prompter }) },
    network: { hosts, fetch: createNodeFetch({ resolve, proxy: upstream }) },
  });
  return Object.assign(shell, { lookups, questions });
}

test("a listed host is reached by a request and by a tunnel, under its own name only", async () => {
  const port = await site();
  const shell = await shellWith([`127.0.0.2:${port}`]);
  const url = `http://127.0.0.2:${port}/`;
  const { stdout, stderr } = await shell.run(
    `get ${url}; get -p ${url}; get -H 'Host: other.test' ${url}; curl -sd x ${url}`,
  );
  expect([stdout, stderr]).toEqual([`site 127.0.0.2:${port}\n`.repeat(4), ""]);
});

test("a malformed request gets an answer, and does this process no harm", async () => {
  const host = `127.0.0.2:${await site()}`;
  const shell = await shellWith([host]);
  const targets = [`http://%zz@${host}/`, `http://${host}/\u00e9\t`, "/", `ftp://${host}`];
  const requests = [...targets.map((target) => `--request-target '${target}'`), "-H 'Trailer: a'", "-H 'Expect: a'"];
  const { stdout } = await shell.run(
    requests.map((given) => `get -o /dev/null -w '%{http_code} ' ${given} ${host}`).join(";"),
  );
  expect(stdout).toBe("200 400 400 400 200 417 ");
});

test("another host is refused by name with the flag, and is never looked up", async () => {
  const port = await site();
  const shell = await shellWith([`127.0.0.2:${port}`]);
  const { stdout, stderr, denials } = await shell.run(`get -p http://site.test:${port}/{a,b}`);
  expect(stdout).toBe("");
  expect(stderr).toMatch(new RegExp(`^get: connecting to site.test:${port}: .* --allow-host site.test:${port}$`));
  expect([denials.length, shell.lookups]).toEqual([1, []]);
});

test.each([
  ["allow-once", 2, 4],
  ["allow-always", 1, 4],
  ["deny-once", 2, 0],
])("%s holds for all of a program's connections", async (answer, questions, pages) => {
  const port = await site();
  const shell = await shellWith([], { answer });
  const { stdout } = await shell.run(`for _ in 1 2; do get -Z http://127.0.0.2:${port}/{a,b}; done`);
  expect(shell.questions).toEqual(Array(questions).fill(`connecting to 127.0.0.2:${port}`));
  expect(stdout.match(/^site/gm) ?? []).toHaveLength(pages);
});

test("the host's own loopback is not even asked about", async () => {
  const port = await listen(createServer((_, response) => response.end("private")));
  const shell = await shellWith([], { answer: "allow-once" });
  const { stdout, stderr } = await shell.run(`get http://127.0.0.1:${port}; get -p http://localhost:${port}`);
  expect([stdout.includes("private"), shell.questions]).toEqual([false, []]);
  expect(stderr).toContain(`--allow-host localhost:${port}`);
});

test("a name that resolves to a private address needs that address listed, for curl too", async () => {
  const port = await site();
  const script = `get -p http://a.site.test:${port}; curl -s http://a.site.test:${port}`;
  const refused = await (await shellWith(["*.site.test"])).run(script);
  expect([refused.stdout, refused.denials.length]).toEqual(["", 2]);
  expect(refused.stderr).toContain(`--allow-host 127.0.0.2:${port}`);
  const allowed = await (await shellWith(["*.site.test", "127.0.0.2"])).run(script);
  expect(allowed.stdout).toBe(`site a.site.test:${port}\n`.repeat(2));
});

test("a rule that denies part of a site closes the tunnel to all of it, and one that allows a URL opens none", async () => {
  const port = await site();
  const url = `http://127.0.0.2:${port}`;
  const on = (action, prefix) => ({ rules: [{ action, match: { kind: "url", prefix } }] });
  for (const shell of [
    await shellWith(["127.0.0.2"], on("deny", `${url}/admin`)),
    await shellWith([], on("allow", url)),
  ])
    expect(await shell.run(`get -p ${url}/admin`)).toMatchObject({ stdout: "", denials: [{ command: "get" }] });
});

test("the host's proxy gets its password and the name, which need not resolve here", async () => {
  const port = await site();
  const seen = [];
  const note = ({ method, url, headers }) => seen.push(`${method} ${url} ${headers["proxy-authorization"]}`);
  const server = createServer((request, response) => note(request) && response.end("proxied\n"));
  server.on("connect", (request, client) => {
    note(request);
    client.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(connect(port, "127.0.0.2").on("error", () => {})).pipe(client);
  });
  const proxy = `name:word@127.0.0.1:${await listen(server)}`;
  const shell = await shellWith(["*.test"], { upstream: { http: proxy, https: proxy } });
  const { stdout } = await shell.run("get http://unknown.test; get -p http://unknown.test; get -p http://private.test");
  expect(stdout).toBe("proxied\nsite unknown.test\n");
  const password = `Basic ${btoa("name:word")}`;
  expect(seen).toEqual([`GET http://unknown.test/ ${password}`, `CONNECT unknown.test:80 ${password}`]);
});
