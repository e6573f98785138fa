import { decode, nameOf, type Process, type Task } from "@x/kernel";
import { Failure } from "@x/utility";
import {
  basicAuthorization,
  type HttpHeader,
  type HttpRequest,
  parseTarget,
  toHeaderValue,
} from "../client/exchange.ts";
import { type Body, readData } from "./body.ts";
import type { CurlOptions } from "./options.ts";

export function* buildRequest(
  process: Process,
  options: CurlOptions,
  target: string,
  data: Body | undefined,
): Task<HttpRequest> {
  if (!options.globOff && /\{[^}]*,[^}]*\}|\[\w+-\w+(:\d+)?\]/.test(target)) {
    throw new Failure("(3) {} and [] lists in a URL are not supported; let the shell expand them, or pass -g", 3);
  }
  const url = parseTarget(target);
  const { upload, get, head } = options;
  if (get && data) url.search = [url.search.slice(1), decode(data.bytes)].filter(Boolean).join("&");
  if (upload !== undefined && upload !== "-" && url.pathname.endsWith("/"))
    url.pathname += encodeURIComponent(nameOf(upload));
  const body =
    upload === undefined ? (get ? undefined : data) : { bytes: yield* readData(process, upload), type: undefined };
  const method = options.method ?? (head ? "HEAD" : upload !== undefined ? "PUT" : body ? "POST" : "GET");
  return { url, method, headers: yield* buildHeaders(process, options, url, body), body: body?.bytes };
}

function* buildHeaders(process: Process, options: CurlOptions, url: URL, body: Body | undefined): Task<HttpHeader[]> {
  const { user, bearer, userAgent, range, referer, compressed, json } = options;
  const implied: (readonly [string, string | undefined])[] = [
    user === undefined
      ? ["Authorization", bearer && `Bearer ${bearer}`]
      : basicAuthorization(user.includes(":") ? user : `${user}:`),
    ["Range", range && `bytes=${range}`],
    ["User-Agent", userAgent],
    ["Accept", json.length > 0 ? "application/json" : "*/*"],
    ["Accept-Encoding", compressed ? "deflate, gzip, br" : "identity"],
    ["Referer", referer],
    ["Cookie", yield* gatherCookies(process, options.cookies, url)],
    ["Content-Type", body?.type],
  ];
  const own: (readonly [string, string | undefined])[] = [];
  for (const argument of options.headers) {
    for (const line of argument.startsWith("@")
      ? decode(yield* readData(process, argument.slice(1))).split(/\r?\n/)
      : [argument]) {
      const [, name, separator, value = ""] = /^([^:;]+)([:;])[ \t]*(.*)$/s.exec(line) ?? [];
      if (name !== undefined) own.push([name, separator === ":" && value === "" ? undefined : value]);
    }
  }
  const kept = implied.filter(
    ([name, value]) => value && !own.some(([other]) => other.toLowerCase() === name.toLowerCase()),
  );
  return [...kept, ...own].flatMap(([name, value]) =>
    value === undefined ? [] : [[name, toHeaderValue(value)] as const],
  );
}

function* gatherCookies(process: Process, sources: readonly string[], url: URL): Task<string> {
  const cookies: string[] = [];
  for (const source of sources) {
    if (source.includes("=")) cookies.push(source);
    else if (yield* process.files.probe(source))
      cookies.push(...cookiesFor(url, decode(yield* readData(process, source)), process.now()));
  }
  return cookies.join("; ");
}

function cookiesFor({ hostname, pathname, protocol }: URL, jar: string, now: number): string[] {
  return jar.split(/\r?\n/).flatMap((line) => {
    const [domain = "", subdomains, path = "", secure, expires, name, value = ""] = line
      .replace(/^#HttpOnly_/, "")
      .split("\t");
    const host = domain.replace(/^\./, "");
    const forHost = hostname === host || (subdomains === "TRUE" && hostname.endsWith(`.${host}`));
    const fresh = expires === "0" || Number(expires) * 1000 > now;
    return forHost && fresh && pathname.startsWith(path) && (secure !== "TRUE" || protocol === "https:")
      ? [`${name}=${value}`]
      : [];
  });
}
