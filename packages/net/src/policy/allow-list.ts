import { type HostPattern, hostOf, parseHostPattern } from "@x/pattern";
import { isPrivateAddress } from "./addresses.ts";
import type { AllowedUrl, NetworkOptions, TransportInit } from "./options.ts";

interface Entry {
  readonly origin: string;
  /** Without a final slash. */
  readonly path: string;
  readonly methods: readonly string[] | undefined;
  readonly headers: Headers;
}

/** Either why a request is refused, or how it is to be sent. */
export type Admission =
  | { readonly refusal: string }
  | ({ readonly headers: Headers; readonly listed: boolean } & Pick<TransportInit, "isListed">);

/** What a server might read as a way out of a prefix, though a URL parser does not. */
const disguisedStep = /%2f|%5c|%00|%25(2[ef5]|5c)|(\.|%2e){2}(;|%3b)/i;

export class AllowList {
  /** Longest path first. */
  readonly #entries: readonly Entry[];
  readonly #hosts: readonly HostPattern[];
  readonly #methods: readonly string[] | undefined;
  readonly #fullAccess: boolean;
  readonly #hasLoopback: boolean;

  /** Throws a `TypeError` that names the entry if one is wrong. */
  constructor({ allow = [], hosts = [], methods, fullAccess = false, loopback }: NetworkOptions) {
    this.#hasLoopback = loopback !== undefined;
    this.#methods = upperCased(methods) ?? (fullAccess ? undefined : ["GET", "HEAD"]);
    this.#fullAccess = fullAccess;
    this.#hosts = hosts.map(toHost);
    this.#entries = allow
      .map((entry, index) => toEntry(typeof entry === "string" ? { prefix: entry } : entry, index))
      .sort((a, b) => b.path.length - a.path.length);
  }

  admit(url: URL, method: string): Admission {
    const entries = this.#entries.filter((entry) => covers(entry, url));
    const allows = (methods: readonly string[] | undefined): boolean => methods?.includes(method) ?? true;
    const entry = entries.find(({ methods = this.#methods }) => allows(methods));
    if (entry) return { headers: entry.headers, listed: true };
    const [host, port] = hostOf(url);
    const isListed = (name: string): boolean => this.#hosts.some((pattern) => pattern.matches(name, port));
    if (isListed(host)) {
      const isOwnAddress = isPrivateAddress(host) || this.#hosts.some((pattern) => isLocalhost(pattern, host, port));
      return { headers: new Headers(), listed: isOwnAddress, isListed };
    }
    const [nearest] = entries;
    if (nearest || (this.#fullAccess && !allows(this.#methods))) {
      return { refusal: `the network allows only ${(nearest?.methods ?? this.#methods)!.join(", ")} here` };
    }
    if (!this.#fullAccess) {
      const hosts = this.#hosts.map(({ host, port }) => (port ? `${host}:${port}` : host));
      const listed =
        [...this.#entries.map(({ origin, path }) => origin + path), ...hosts].join(", ") ||
        (this.#hasLoopback ? "localhost" : "nothing");
      const advice =
        hosts.length > 0 || this.#hasLoopback ? `; whoever runs nacre can add --allow-host ${url.host}` : "";
      return { refusal: `the network's allow-list has only ${listed}${advice}` };
    }
    const local = isPrivateAddress(url.hostname) || /(^|\.)localhost\.?$/.test(url.hostname);
    return local ? { refusal: privateRefusal } : { headers: new Headers(), listed: false };
  }
}

export const privateRefusal = "a private address must be on the network's allow-list";

function covers({ origin, path }: Entry, url: URL): boolean {
  if (url.origin !== origin) return false;
  return (
    path === "" || (`${url.pathname}/`.startsWith(`${path}/`) && !disguisedStep.test(url.pathname.slice(path.length)))
  );
}

/** That name is as good as an address. */
function isLocalhost(pattern: HostPattern, host: string, port: number): boolean {
  return pattern.host === "localhost" && pattern.matches(host, port);
}

function toHost(text: string, index: number): HostPattern {
  const pattern = parseHostPattern(text);
  if (!pattern) throw new TypeError(`network.hosts[${index}]: expected HOST[:PORT], such as *.example.com:443`);
  return pattern;
}

function upperCased(methods: readonly string[] | undefined): string[] | undefined {
  return methods?.map((method) => method.toUpperCase());
}

function toEntry({ prefix, methods, headers }: AllowedUrl, index: number): Entry {
  const field = `network.allow[${index}]`;
  if (!/^https?:\/\/[^/?#@*]+(\/[^?#*]*)?$/i.test(prefix) || !URL.canParse(prefix)) {
    throw new TypeError(`${field}: expected an HTTP or HTTPS origin and a path, such as https://example.com/api`);
  }
  const { origin, pathname } = new URL(prefix);
  try {
    return { origin, path: pathname.replace(/\/$/, ""), methods: upperCased(methods), headers: new Headers(headers) };
  } catch {
    throw new TypeError(`${field}.headers: a name or a value is not valid in HTTP`);
  }
}
