import { createHash, createHmac } from "node:crypto";
import type { JSValueHandle } from "quickjs-wasi";
import { urlParts } from "../natives.ts";

export type Native = (...args: JSValueHandle[]) => unknown;

export function optionalBytes(value: JSValueHandle | undefined): Uint8Array | undefined {
  return value?.isObject ? value.toUint8Array() : undefined;
}

function partsOf(url: URL): object {
  return Object.fromEntries(urlParts.map((part) => [part, url[part]]));
}

/** Computations that the worker does better than QuickJS. They have no effects. */
export const pureNatives = {
  transform(code, kind) {
    const sucrase: typeof import("sucrase") = require("sucrase");
    const transforms = [String(kind) === "imports" ? ("imports" as const) : ("typescript" as const)];
    return sucrase.transform(String(code), { transforms, disableESTransforms: true, preserveDynamicImport: true }).code;
  },
  digest(algorithm, data, key) {
    const secret = optionalBytes(key);
    const hash = secret ? createHmac(String(algorithm), secret) : createHash(String(algorithm));
    return new Uint8Array(hash.update(data.toUint8Array()).digest());
  },
  parseUrl(input, base) {
    const from = base.isString ? String(base) : undefined;
    return URL.canParse(String(input), from) ? partsOf(new URL(String(input), from)) : undefined;
  },
  changeUrl(href, name, value) {
    const url = new URL(String(href));
    const part = urlParts.find((part) => part === String(name));
    if (part && part !== "origin") url[part] = String(value);
    return partsOf(url);
  },
  parseQuery: (query) => [...new URLSearchParams(String(query))],
} satisfies Record<string, Native>;
