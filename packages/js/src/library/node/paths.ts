import { withCode } from "../host.ts";
import { asBuffer } from "./buffer.ts";
import { fileURLToPath } from "./url.ts";

export type Path = string | URL | Uint8Array;

export function nameOf(path: Path): string {
  if (typeof path === "string") return path;
  if (path instanceof URL) return fileURLToPath(path);
  if (path instanceof Uint8Array) return asBuffer(path).toString();
  const message = `The "path" argument must be of type string or an instance of Buffer or URL. Received ${path}`;
  throw withCode(new TypeError(message), "ERR_INVALID_ARG_TYPE");
}
