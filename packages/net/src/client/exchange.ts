import { awaited, decode, done, encode, type Process, type Task, turn, type Writer } from "@x/kernel";
import { NetworkError } from "../policy/errors.ts";

export type HttpHeader = readonly [name: string, value: string];

export interface HttpRequest {
  readonly url: URL;
  readonly method: string;
  readonly headers: readonly HttpHeader[];
  readonly body?: Uint8Array | undefined;
}

export interface Exchange {
  /** The last request, after any redirects. */
  readonly request: HttpRequest;
  readonly response: Response;
  readonly redirects: number;
}

export interface ExchangeOptions {
  /** `undefined` returns a redirect instead of following it. */
  readonly maxRedirects: number | undefined;
  /** Whether the method stays as it is through a redirect that would make it a GET. */
  readonly keepsMethod?: boolean;
  onRequest?(request: HttpRequest): Task<void>;
  onResponse?(response: Response): Task<void>;
}

/** Sends a request and follows its redirects, each hop through the gate and the allow-list. */
export function* exchange(process: Process, first: HttpRequest, options: ExchangeOptions): Task<Exchange> {
  const { maxRedirects } = options;
  let request = withBasicCredentials(first);
  for (let redirects = 0; ; redirects++) {
    yield* options.onRequest?.(request) ?? done;
    const response = yield* process.fetch({ ...request, url: request.url.href });
    yield* options.onResponse?.(response) ?? done;
    const location = [301, 302, 303, 307, 308].includes(response.status) ? headerOf(response, "location") : undefined;
    if (location === undefined || maxRedirects === undefined) return { request, response, redirects };
    discard(response);
    if (redirects >= maxRedirects) throw new NetworkError("redirects", `Maximum (${maxRedirects}) redirects followed`);
    request = withBasicCredentials(redirected(request, response.status, location, options.keepsMethod ?? false));
  }
}

function redirected(request: HttpRequest, status: number, location: string, keepsMethod: boolean): HttpRequest {
  const url = parseTarget(location, request.url);
  const becomesGet = status === 303 ? request.method !== "HEAD" : status <= 302 && request.method === "POST";
  const dropped = (name: string): boolean =>
    (url.origin !== request.url.origin && /^(authorization|cookie)$/i.test(name)) ||
    (becomesGet && /^content-/i.test(name));
  const headers = request.headers.filter(([name]) => !dropped(name));
  return becomesGet ? { url, method: keepsMethod ? request.method : "GET", headers } : { ...request, url, headers };
}

/** Reads a URL as a person types it, or a `Location` from where it was given. */
export function parseTarget(text: string, base?: URL): URL {
  const absolute = base || /^[a-z][a-z\d+.-]*:\//i.test(text) ? text : `http://${text}`;
  if (!URL.canParse(absolute, base)) throw new NetworkError("url", "URL using bad/illegal format or missing URL");
  const url = new URL(absolute, base);
  url.hash = "";
  return url;
}

/** A header's value is bytes, which `Headers` takes as one character each. */
export function toHeaderValue(text: string): string {
  return Array.from(encode(text), (byte) => String.fromCharCode(byte)).join("");
}

function fromHeaderValue(value: string): string {
  return decode(Uint8Array.from(value, (character) => character.charCodeAt(0)));
}

export function headerOf({ headers }: Response, name: string): string | undefined {
  const value = headers.get(name);
  return value === null ? undefined : fromHeaderValue(value);
}

export function basicAuthorization(credentials: string): HttpHeader {
  return ["Authorization", `Basic ${btoa(toHeaderValue(credentials))}`];
}

function withBasicCredentials(request: HttpRequest): HttpRequest {
  const { username, password } = request.url;
  if (!username && !password) return request;
  const url = Object.assign(new URL(request.url), { username: "", password: "" });
  const given = request.headers.some(([name]) => /^authorization$/i.test(name));
  const added = given ? [] : [basicAuthorization(percentDecode(`${username}:${password}`))];
  return { ...request, url, headers: [...request.headers, ...added] };
}

/** For a part of a `URL`. Unlike `decodeURIComponent`, it takes a stray `%` and bytes that are not UTF-8. */
export function percentDecode(part: string): string {
  return fromHeaderValue(part.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))));
}

/** Streams a body, and returns its size. */
export function* copyBody(process: Process, { body }: Response, writer: Writer): Task<number> {
  const reader = body?.getReader();
  let size = 0;
  while (reader) {
    const { value } = yield* awaited(reader.read());
    if (!value) break;
    size += value.length;
    yield* writer.write(value);
    if (process.budget.tick(value.length >> 6)) yield turn;
  }
  return size;
}

export function discard({ body }: Response): void {
  body?.cancel().catch(() => {});
}

/** The status line and the headers. `fetch` gives their names in lower case and in order of name. */
export function headLines({ status, statusText, headers }: Response): string[] {
  const capitalized = (name: string): string => name.replace(/(^|-)[a-z]/g, (start) => start.toUpperCase());
  return [
    `HTTP/1.1 ${status} ${statusText}`,
    ...[...headers].map(([name, value]) => `${capitalized(name)}: ${fromHeaderValue(value)}`),
  ];
}

export const disabledAdvice =
  "the network is disabled; whoever runs nacre can allow a URL with --allow-url PREFIX, or with the option network: { allow: [PREFIX] }";
