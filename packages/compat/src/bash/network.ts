import type { Network } from "@x/kernel";
import { createNetwork, type AllowedUrl as NativeUrl, NetworkError, type Transport } from "@x/net";
import { z } from "@x/schema";
import { toOutput } from "../bytes.ts";
import { amount, fields, texts } from "../check.ts";

export interface RequestTransform {
  headers: Record<string, string>;
}

export interface AllowedUrl {
  url: string;
  transform?: RequestTransform[];
}

export type AllowedUrlEntry = string | AllowedUrl;

export interface NetworkConfig {
  allowedUrlPrefixes?: AllowedUrlEntry[];
  allowedMethods?: ("GET" | "HEAD" | "POST" | "PUT" | "DELETE" | "PATCH" | "OPTIONS")[];
  /** Every address, private ones too unless `denyPrivateRanges` is set, and every method. */
  dangerouslyAllowFullInternetAccess?: boolean;
  maxRedirects?: number;
  timeoutMs?: number;
  maxResponseSize?: number;
  denyPrivateRanges?: boolean;
}

export interface SecureFetchOptions {
  method?: string;
  headers?: Headers | Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
  followRedirects?: boolean;
  timeoutMs?: number;
  maxRedirects?: number;
  signal?: AbortSignal;
}

export interface FetchResult {
  status: number;
  statusText: string;
  headers: Record<string, string>;
  body: Uint8Array;
  url: string;
}

export type SecureFetch = (url: string, options?: SecureFetchOptions) => Promise<FetchResult>;

const entrySchema = z.pipe(
  z.transform((entry) => (typeof entry === "string" ? { url: entry } : entry)),
  z.strictObject({ url: z.string(), transform: z.optional(z.array(z.strictObject({ headers: texts }))) }),
);

export const networkSchema: z.ZodMiniType = fields({
  allowedUrlPrefixes: z.array(entrySchema),
  allowedMethods: z.array(z.enum(["GET", "HEAD", "POST", "PUT", "DELETE", "PATCH", "OPTIONS"])),
  dangerouslyAllowFullInternetAccess: z.boolean(),
  maxRedirects: amount,
  timeoutMs: amount,
  maxResponseSize: amount,
  denyPrivateRanges: z.boolean(),
});

/** `checkedFetch` makes a transport that can tell where a name leads. */
export function networkOf(config: NetworkConfig, checkedFetch: (() => Transport) | undefined): Network {
  const { timeoutMs, maxResponseSize: maxResponseBytes = 10 * 2 ** 20, allowedMethods: methods } = config;
  if (config.denyPrivateRanges && !checkedFetch)
    throw new TypeError("Bash: options.network.denyPrivateRanges: a browser cannot tell where a name leads");
  const checked = config.denyPrivateRanges ? checkedFetch!() : undefined;
  const fetch: Transport | undefined = checked && ((url, init) => checked(url, { ...init, publicOnly: true }));
  const allow = config.allowedUrlPrefixes?.map(toNativeUrl) ?? [];
  const listed = createNetwork({ allow, methods, timeoutMs, maxResponseBytes, fetch });
  if (!config.dangerouslyAllowFullInternetAccess) return withRedirectLimit(listed, config.maxRedirects ?? 20);
  // nacre's own full access leaves out private addresses, so each request is given an entry of its own.
  const open: Network = (request) => {
    const own = /^https?:/i.test(request.url) && URL.canParse(request.url) ? [new URL(request.url).origin] : [];
    return createNetwork({ allow: [...allow, ...own], methods: [request.method], timeoutMs, maxResponseBytes, fetch })(
      request,
    );
  };
  return withRedirectLimit(open, config.maxRedirects ?? 20);
}

function toNativeUrl(entry: AllowedUrlEntry): NativeUrl {
  if (typeof entry === "string") return { prefix: entry };
  return {
    prefix: entry.url,
    headers: Object.fromEntries(entry.transform?.flatMap(({ headers }) => Object.entries(headers)) ?? []),
  };
}

/** Commands follow redirects themselves, so a chain is known by its process, whose signal each request carries. */
function withRedirectLimit(network: Network, maxRedirects: number): Network {
  const chains = new WeakMap<AbortSignal, { readonly next: string; readonly length: number }>();
  return async (request) => {
    const chain = chains.get(request.signal);
    const length = chain?.next === request.url ? chain.length : 0;
    chains.delete(request.signal);
    if (length > maxRedirects) throw new NetworkError("redirects", `Maximum (${maxRedirects}) redirects followed`);
    const response = await network(request);
    const location = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
    if (location !== null && URL.canParse(location, request.url))
      chains.set(request.signal, { next: new URL(location, request.url).href.replace(/#.*/s, ""), length: length + 1 });
    return response;
  };
}

/** The embedder's function is the whole policy. It is asked for one hop at a time. */
export function networkOfFetch(fetch: SecureFetch): Network {
  return async ({ url, method, headers, body, signal }) => {
    let result: FetchResult;
    try {
      const sent = new Headers(headers.map(([name, value]): [string, string] => [name, value]));
      result = await fetch(url, { method, headers: sent, body: body && toBody(body), followRedirects: false, signal });
    } catch (error) {
      throw new NetworkError("connect", error instanceof Error ? error.message : String(error));
    }
    const content = typeof result.body === "string" ? result.body : new Uint8Array(result.body);
    return new Response([204, 205, 304].includes(result.status) ? null : content, result);
  };
}

function toBody(bytes: Uint8Array): string | Uint8Array<ArrayBuffer> {
  const { stdout, stdoutKind } = toOutput(bytes);
  return stdoutKind === "bytes" ? new Uint8Array(bytes) : stdout;
}
