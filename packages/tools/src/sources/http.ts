import { concatBytes } from "@x/kernel";
import { compactJson, tryParseJson } from "../json.ts";
import type { Result } from "../result.ts";

export const maxResponseBytes = 64 * 2 ** 20;
const setUpMs = 30_000;

export interface Reply {
  readonly status: number;
  readonly ok: boolean;
  readonly headers: Headers;
  readonly bytes: Uint8Array;
}

/** One request to a service. A redirect is not followed, since it would take the credentials along. */
export async function send(
  url: string | URL,
  init: RequestInit,
  credentials: Readonly<Record<string, string>> = {},
): Promise<Reply> {
  const headers = new Headers(init.headers);
  const { origin } = new URL(url);
  let response: Response;
  try {
    for (const [name, value] of Object.entries(credentials)) {
      const others = /^cookie$/i.test(name) && headers.get(name);
      headers.set(name, others ? `${value}; ${others}` : value);
    }
    response = await fetch(url, { signal: AbortSignal.timeout(setUpMs), ...init, headers, redirect: "manual" });
  } catch (cause) {
    // The cause's own message may quote a header.
    throw new Error(`the request to ${origin} failed`, { cause });
  }
  return { status: response.status, ok: response.ok, headers: response.headers, bytes: await readBounded(response) };
}

async function readBounded({ body }: Response): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxResponseBytes) throw new Error(`the response is larger than ${maxResponseBytes} bytes`);
    chunks.push(chunk);
  }
  return concatBytes(chunks);
}

export function isJsonType(mediaType: string): boolean {
  return /^[^;]*[/+]json\s*(;|$)|^[^;]*-json-[\d.]+\s*(;|$)/i.test(mediaType);
}

export function textOf({ bytes }: Reply): string {
  return new TextDecoder().decode(bytes);
}

/** Parsed if it is JSON, a string if it is UTF-8 text, and otherwise bytes. Where there is no body, it is `null`. */
export function bodyOf(reply: Reply, options?: { readonly decimals: boolean }): unknown {
  const type = reply.headers.get("content-type") ?? "";
  if (reply.bytes.length === 0) return null;
  const parsed = isJsonType(type) ? tryParseJson(textOf(reply), options) : undefined;
  if (parsed !== undefined) return parsed;
  if (!/^$|^text\/|json|[/+]xml|yaml|javascript|urlencoded|charset=/i.test(type)) return reply.bytes;
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(type)?.[1], { fatal: true }).decode(reply.bytes);
  } catch {
    return reply.bytes;
  }
}

/** The command prints JSON as one line, and any other body byte for byte. */
export function bodyResult(reply: Reply): Result {
  const type = reply.headers.get("content-type");
  const output = (): string | Uint8Array => {
    if (type !== null && !isJsonType(type) && reply.status !== 204) return reply.bytes;
    if (reply.bytes.length === 0) return "null\n";
    const text = textOf(reply);
    return type !== null && tryParseJson(text) !== undefined ? `${compactJson(text)}\n` : reply.bytes;
  };
  return { output, value: () => bodyOf(reply) };
}

export function failureOf(reply: Reply): Error {
  const location = reply.headers.get("location");
  const redirect = location && reply.status < 400 ? `redirects to ${location}, which is not followed. ` : "";
  const body = bodyOf(reply);
  const text = typeof body === "string" ? body : textOf(reply);
  return new Error(`HTTP ${reply.status}: ${redirect}${text.slice(0, 2000)}`.trimEnd());
}
