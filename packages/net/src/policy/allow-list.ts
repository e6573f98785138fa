import { isPrivateAddress } from "./addresses.ts";
import type { AllowedUrl, NetworkOptions } from "./options.ts";

interface Entry {
  readonly origin: string;
  /** Without a final slash. */
  readonly path: string;
  readonly methods: readonly string[] | undefined;
  readonly headers: Headers;
}

/** Either why a request is refused, or how it is to be sent. */
export type Admission = { readonly refusal: string } | { readonly headers: Headers; readonly listed: boolean };

/** What a server might read as a way out of a prefix, though a URL parser does not. */
const disguisedStep = /%2f|%5c|%00|%25(2[ef5]|5c)|(\.|%2e){2}(;|%3b)/i;

export class AllowList {
  /** Longest path first. */
  readonly #entries: readonly Entry[];
  readonly #methods: readonly string[] | undefined;
  readonly #fullAccess: boolean;

  /** Throws a `TypeError` that names the entry if one is wrong. */
  constructor({ allow = [], methods, fullAccess = false }: NetworkOptions) {
    this.#methods = upperCased(methods) ?? (fullAccess ? undefined : ["GET", "HEAD"]);
    this.#fullAccess = fullAccess;
    this.#entries = allow
      .map((entry, index) => toEntry(typeof entry === "string" ? { prefix: entry } : entry, index))
      .sort((a, b) => b.path.length - a.path.length);
  }

  admit(url: URL, method: string): Admission {
    const entries = this.#entries.filter((entry) => covers(entry, url));
    const allows = (methods: readonly string[] | undefined): boolean => methods?.includes(method) ?? true;
    const entry = entries.find(({ methods = this.#methods }) => allows(methods));
    if (entry) return { headers: entry.headers, listed: true };
    const [nearest] = entries;
    if (nearest || (this.#fullAccess && !allows(this.#methods))) {
      return { refusal: `the network allows only ${(nearest?.methods ?? this.#methods)!.join(", ")} here` };
    }
    if (!this.#fullAccess) {
      const listed = this.#entries.map(({ origin, path }) => origin + path).join(", ") || "nothing";
      return { refusal: `the network's allow-list has only ${listed}` };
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
