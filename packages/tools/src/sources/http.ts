import { concatBytes } from "@x/kernel";

const maxResponseBytes = 64 * 2 ** 20;
const setUpMs = 30_000;

export interface Reply {
  readonly status: number;
  readonly ok: boolean;
  /** Parsed if it is JSON, and otherwise text. */
  readonly body: unknown;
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
    for (const [name, value] of Object.entries(credentials)) headers.set(name, value);
    response = await fetch(url, { signal: AbortSignal.timeout(setUpMs), ...init, headers, redirect: "manual" });
  } catch (cause) {
    // The cause's own message may quote a header.
    throw new Error(`the request to ${origin} failed`, { cause });
  }
  const text = new TextDecoder().decode(await readBounded(response));
  return {
    status: response.status,
    ok: response.ok,
    body: response.headers.get("content-type")?.includes("json") ? parseOrKeep(text) : text,
  };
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

function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function failureOf({ status, body }: Reply): Error {
  return new Error(`HTTP ${status}: ${(typeof body === "string" ? body : JSON.stringify(body)).slice(0, 2000)}`);
}
