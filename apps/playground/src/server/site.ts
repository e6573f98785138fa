import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { Refusal } from "./request.ts";

const directory = new URL("../../dist/site/", import.meta.url);

const types: ReadonlyMap<string, string> = new Map([
  ["index.html", "text/html"],
  ["page.js", "text/javascript"],
  ["style.css", "text/css"],
  ["icon.svg", "image/svg+xml"],
]);

export async function sendSiteFile({ method, url = "/" }: IncomingMessage, response: ServerResponse): Promise<void> {
  const name = url.split("?")[0]!.slice(1) || "index.html";
  const type = types.get(name);
  if (type === undefined) throw new Refusal(404, "there is no such file");
  if (method !== "GET" && method !== "HEAD") throw new Refusal(405, "files are only read", { allow: "GET, HEAD" });
  const content = await readFile(new URL(name, directory));
  // The page carries the rest of its policy itself, but cannot carry this part.
  response.setHeader("content-security-policy", "frame-ancestors 'none'");
  response.writeHead(200, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" }).end(content);
}
