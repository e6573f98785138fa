import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A real directory that lasts as long as the test. */
export function project() {
  const root = mkdtempSync(join(tmpdir(), "compat-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "src"));
  writeFileSync(join(root, "package.json"), '{"name":"demo"}\n');
  writeFileSync(join(root, "src/a.ts"), "// TODO one\n");
  symlinkSync("package.json", join(root, "link"));
  return root;
}

/** A server on loopback that tells what it was asked. `/hop/N` redirects N times. */
export async function server() {
  const asked = [];
  const listener = createServer(async (request, response) => {
    const { method, url, headers } = request;
    asked.push(url);
    const hops = Number(/^\/hop\/(\d+)/.exec(url)?.[1]);
    if (hops) return response.writeHead(302, { location: `/hop/${hops - 1}` }).end();
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ method, url, key: headers.authorization, body: await text(request) }));
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => void listener.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${listener.address().port}`, asked };
}
