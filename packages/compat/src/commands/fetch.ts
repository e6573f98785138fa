import { concatBytes, done, type Process, type Task, toBytes } from "@x/kernel";
import { copyBody, exchange } from "@x/net";
import { promised } from "@x/shell/adapter";
import type { FetchResult, SecureFetch, SecureFetchOptions } from "../bash/network.ts";

/** A custom command's `fetch`: the shell's network, with redirects followed. */
export function fetchFor(process: Process): SecureFetch {
  return async (url, options = {}) => {
    const { signal, timeoutMs = Infinity } = options;
    signal?.throwIfAborted();
    const signals = [signal, timeoutMs < 2 ** 31 ? AbortSignal.timeout(timeoutMs) : undefined];
    const givingUp = AbortSignal.any(signals.filter((one) => one !== undefined));
    // The request itself is dropped when the command ends.
    return new Promise((resolve, reject) => {
      givingUp.addEventListener("abort", () => reject(givingUp.reason));
      promised(process, request(process, url, options)).then(resolve, reject);
    });
  };
}

function* request(process: Process, url: string, options: SecureFetchOptions): Task<FetchResult> {
  const { method = "GET", body, followRedirects = true, maxRedirects = Infinity } = options;
  const first = {
    url: new URL(url),
    method: method.toUpperCase(),
    headers: [...new Headers(options.headers)],
    body: body === undefined ? undefined : toBytes(body),
  };
  const { request: last, response } = yield* exchange(process, first, {
    maxRedirects: followRedirects ? maxRedirects : undefined,
  });
  const chunks: Uint8Array[] = [];
  yield* copyBody(process, response, {
    write(data) {
      chunks.push(toBytes(data));
      return done;
    },
  });
  const { status, statusText, headers } = response;
  return { status, statusText, headers: Object.fromEntries(headers), body: concatBytes(chunks), url: last.url.href };
}
