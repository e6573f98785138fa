import { type Network, type NetworkRequest, Refused } from "@x/kernel";
import { AllowList, privateRefusal } from "./allow-list.ts";
import { codeOf, describeFailure, NetworkError, privateAddressCode } from "./errors.ts";
import type { NetworkOptions } from "./options.ts";

/** A script could use these to reach another host, path or method than the one that was judged. */
const steeringHeaders =
  /^(host|x-forwarded-host|x-(original|rewrite)-url|x-http-method(-override)?|x-method-override)$/i;
/** The transport works these out. */
const framingHeaders = /^(connection|content-length|expect|keep-alive|te|transfer-encoding|upgrade)$/i;

const loopbackNames = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"];

/** A kernel's network that keeps to an allow-list. Each request is judged alone, so each redirect is judged again. */
export function createNetwork(options: NetworkOptions): Network {
  const {
    timeoutMs = 30_000,
    maxResponseBytes = 64 * 2 ** 20,
    fetch: transport = (url, init) => fetch(url, init),
  } = options;
  const list = new AllowList(options);
  const unlisted = options.fullAccess ? "fullAccess" : options.hosts?.length ? "hosts" : undefined;
  if (unlisted && !options.fetch && "process" in globalThis) {
    throw new TypeError(
      `network.${unlisted} needs a fetch that checks where names lead: pass createNodeFetch() from @x/host-node`,
    );
  }
  return async (request) => {
    const url = parseUrl(request.url);
    const method = request.method.toUpperCase();
    const listing = list.admit(url, method);
    const loopback = "refusal" in listing && loopbackNames.includes(url.hostname) ? options.loopback : undefined;
    const admission = loopback ? { headers: [], listed: true } : listing;
    if ("refusal" in admission) throw refuse(request, admission.refusal);
    const headers = scriptHeaders(request);
    for (const [name, value] of admission.headers) headers.set(name, value);
    if (request.body && (method === "GET" || method === "HEAD"))
      throw new NetworkError("protocol", `a ${method} with a body is not supported`);

    const deadline = AbortSignal.timeout(Math.min(Math.ceil(timeoutMs), 2 ** 31 - 1));
    const explain = (error: unknown): unknown => {
      if (deadline.aborted)
        return new NetworkError("timeout", `Operation timed out at the limit network.timeoutMs (${timeoutMs})`);
      if (error instanceof NetworkError) return error;
      return codeOf(error) === privateAddressCode ? refuse(request, privateRefusal) : describeFailure(error, url);
    };
    const signal = AbortSignal.any([request.signal, deadline]);
    const body = request.body && new Uint8Array(request.body);
    let response: Response;
    try {
      response = await (loopback ?? transport)(url.href, {
        method,
        headers,
        body,
        signal,
        redirect: "manual",
        credentials: "omit",
        publicOnly: !admission.listed,
        ...("isListed" in admission && { isListed: admission.isListed }),
      });
    } catch (error) {
      throw explain(error);
    }
    if (response.status < 200 || response.status > 599 || response.redirected) {
      throw new NetworkError("redirects", "this host hides where a redirect leads, so it cannot be checked");
    }
    return new Response(response.body && bounded(response.body, maxResponseBytes, explain), response);
  };
}

/** An absolute HTTP or HTTPS URL without credentials. */
function parseUrl(text: string): URL {
  if (!URL.canParse(text)) throw new NetworkError("url", "URL using bad/illegal format or missing URL");
  const url = new URL(text);
  if (!/^https?:$/.test(url.protocol))
    throw new NetworkError("protocol", `Protocol "${url.protocol.slice(0, -1)}" not supported`);
  if (url.username || url.password) throw new NetworkError("url", "credentials belong in a header, not in the URL");
  return url;
}

function scriptHeaders(request: NetworkRequest): Headers {
  const headers = new Headers();
  for (const [name, value] of request.headers) {
    if (steeringHeaders.test(name)) throw refuse(request, `a script may not set the header ${name}`);
    try {
      if (!framingHeaders.test(name)) headers.append(name, value);
    } catch {
      throw new NetworkError("url", `the header ${JSON.stringify(name)} is not valid in HTTP`);
    }
  }
  return headers;
}

function refuse({ method, url, command }: NetworkRequest, explanation: string): Refused {
  const effect = { kind: "request", method, url } as const;
  return new Refused({ effect, command, message: `${method} ${url}: ${explanation}`, explanation, source: "network" });
}

function bounded(
  body: ReadableStream<Uint8Array>,
  maxBytes: number,
  explain: (error: unknown) => unknown,
): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  let size = 0;
  return new ReadableStream({
    async pull(controller) {
      const { value } = await reader.read().catch((error) => Promise.reject(explain(error)));
      if (!value) return controller.close();
      size += value.length;
      if (size <= maxBytes) return controller.enqueue(value);
      await reader.cancel();
      throw new NetworkError("size", `the response is larger than the limit network.maxResponseBytes (${maxBytes})`);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}
