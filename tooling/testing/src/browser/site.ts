import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";

export interface Site {
  /** An empty page. Each entry is beside it, as `NAME.js`. */
  readonly url: string;
  close(): void;
}

/** No `unsafe-eval`, and nothing from elsewhere. A worker is bound by the header on its own script. */
const contentSecurityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";

/** Bundles modules for a browser, with no polyfill, and serves them on loopback under a strict policy. */
export async function serveBundle(entries: Readonly<Record<string, string>>): Promise<Site> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: entries,
    outdir: "site",
    write: false,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "browser",
  });
  const scripts = new Map(outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]));
  const server = createServer(({ url }, response) => {
    const body = url === "/" ? "<!doctype html><title>test</title>" : scripts.get(url!);
    response.writeHead(body === undefined ? 404 : 200, {
      "content-type": url === "/" ? "text/html" : "text/javascript",
      "content-security-policy": contentSecurityPolicy,
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close: () => void server.close() };
}
