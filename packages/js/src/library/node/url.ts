import { resolve } from "node:path";

export function fileURLToPath(url: string | URL): string {
  const { protocol, pathname } = new URL(url);
  if (protocol !== "file:") throw new TypeError("The URL must be of scheme file");
  return decodeURIComponent(pathname);
}

export function pathToFileURL(path: string): URL {
  const escaped = resolve(path).replace(/[%?#\\\n\r\t]/g, encodeURIComponent);
  return new URL(`file://${escaped}${path.endsWith("/") && escaped !== "/" ? "/" : ""}`);
}
