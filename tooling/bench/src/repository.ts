import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export function inRepository(path = ""): string {
  return resolve(fileURLToPath(new URL("../../..", import.meta.url)), path);
}
