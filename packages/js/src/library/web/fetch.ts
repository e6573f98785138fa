import { askLater } from "../loop.ts";
import { Buffer, toBytes } from "../node/buffer.ts";

interface Head {
  readonly url?: string;
  readonly status?: number;
  readonly statusText?: string;
  readonly headers?: HeadersInit;
  readonly redirected?: boolean;
}

/** A response whose body has arrived whole. */
export class Response {
  readonly status: number;
  readonly statusText: string;
  readonly headers: Headers;
  readonly ok: boolean;
  readonly redirected: boolean;
  readonly url: string;
  bodyUsed = false;
  readonly #body: Uint8Array;

  constructor(body?: string | Uint8Array | null, head: Head = {}) {
    this.#body = toBytes(body ?? "");
    this.status = head.status ?? 200;
    this.statusText = head.statusText ?? "";
    this.headers = new Headers(head.headers);
    this.ok = this.status >= 200 && this.status < 300;
    this.redirected = head.redirected ?? false;
    this.url = head.url ?? "";
  }

  async bytes(): Promise<Uint8Array> {
    if (this.bodyUsed) throw new TypeError("Body is unusable: Body has already been read");
    this.bodyUsed = true;
    return new Uint8Array(this.#body);
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return (await this.bytes()).buffer;
  }

  async text(): Promise<string> {
    return new TextDecoder().decode(await this.bytes());
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }

  clone(): Response {
    return new Response(this.#body, this);
  }
}

export async function fetch(resource: string | URL, init: RequestInit = {}): Promise<Response> {
  const { body, method = "GET", redirect = "follow", signal } = init;
  const headers = new Headers(init.headers);
  const sent = body === undefined || body === null ? undefined : encodeBody(body, headers);
  const args = [new URL(resource).href, method.toUpperCase(), [...headers], redirect === "follow", sent !== undefined];
  const { value, bytes, error } = await askLater<Head>("fetch", args, sent, signal);
  if (error) throw new TypeError(`fetch failed: ${error.message}`, { cause: new Error(error.message) });
  const response = new Response(bytes, value);
  if (redirect === "error" && [301, 302, 303, 307, 308].includes(response.status)) {
    throw new TypeError("fetch failed: unexpected redirect");
  }
  return response;
}

function encodeBody(body: BodyInit, headers: Headers): Uint8Array {
  if (body instanceof ArrayBuffer) return Buffer.from(body);
  if (ArrayBuffer.isView(body)) return toBytes(body);
  const type = body instanceof URLSearchParams ? "application/x-www-form-urlencoded" : "text/plain";
  if (!headers.has("content-type")) headers.set("content-type", `${type};charset=UTF-8`);
  return toBytes(String(body));
}
