import type { LookupAddress } from "node:dns";
import { isPrivateAddress, NetworkError, privateAddressCode, type Transport } from "@x/net";
import type { Dispatcher } from "undici";
import { addressesOf, lookupWith, PrivateAddress, type Resolve, resolveBySystem, screenName } from "./addresses.ts";
import { type ProxySettings, proxyFor } from "./proxy-settings.ts";

export interface NodeFetchOptions {
  /** Finds a name's addresses. The default is the system's resolver. */
  readonly resolve?: (hostname: string) => Promise<readonly LookupAddress[]>;
  /** The URL of a proxy for all requests, or settings such as `proxyFromEnvironment` gives. The default is none. */
  readonly proxy?: string | ProxySettings | undefined;
}

/**
 * A `fetch` for the network option that can keep full access to public addresses. The check is made on the very
 * addresses that the socket, or the proxy, connects to, so a name that changes its answer gains nothing.
 */
export function createNodeFetch({ resolve = resolveBySystem, proxy: given = {} }: NodeFetchOptions = {}): Transport {
  const settings = typeof given === "string" ? { http: given, https: given } : given;
  // A connection that was opened for a listed origin is never lent to a request that only full access allows.
  const agents = new Map<string, Dispatcher>();
  return async (url, { publicOnly, isListed, headers, ...init }) => {
    const undici = await import("./undici.ts");
    const target = new URL(url);
    // An address in the URL itself is never looked up.
    if (publicOnly && isPrivateAddress(target.hostname)) throw new PrivateAddress(target.hostname);
    const proxy = proxyFor(target, settings);
    const admits = publicOnly ? (isListed ?? (() => false)) : () => true;
    if (proxy && isListed) await screenName(resolve, target.hostname, admits);
    const pins = publicOnly && !isListed;
    const key = `${publicOnly} ${proxy ?? ""} ${isListed ? target.origin : ""}`;
    const dispatcher =
      agents.get(key) ??
      (proxy
        ? undici.proxyAgent(proxy, pins ? (hostname) => pinAddress(resolve, hostname) : undefined)
        : new undici.Agent({ connect: { lookup: lookupWith((name) => addressesOf(resolve, name, admits)) } }));
    agents.set(key, dispatcher);
    try {
      return (await undici.fetch(url, { ...init, headers: [...headers], dispatcher })) as unknown as Response;
    } catch (error) {
      throw proxy ? blameProxy(error) : error;
    }
  };
}

async function pinAddress(resolve: Resolve, hostname: string): Promise<string> {
  if ((await import("node:net")).isIP(hostname)) return hostname;
  const addresses = await addressesOf(resolve, hostname, () => false).catch((error: NodeJS.ErrnoException) => {
    if (error.code === privateAddressCode) throw error;
    const advice = "only a host on the network's allow-list is left for the proxy to resolve";
    throw new Error("no address", {
      cause: new NetworkError("resolve", `Could not resolve host: ${hostname}; ${advice}`),
    });
  });
  // A proxy is more likely to have a route for IPv4.
  return (addresses.find(({ family }) => family === 4) ?? addresses[0]!).address;
}

/** Behind a proxy, the only machine that is looked up and connected to is the proxy. */
function blameProxy(error: unknown): unknown {
  const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
  // `fetch` passes on only an `Error`, so one of ours travels inside one.
  if (cause?.cause instanceof NetworkError) return cause.cause;
  if (cause?.message?.includes("(407)"))
    return new NetworkError("receive", "the host's proxy asks for a password (407)");
  const unreachable =
    /^(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|E(HOST|NET)UNREACH|ETIMEDOUT|UND_ERR_(CONNECT_TIMEOUT|PRX_CONN))$/;
  return unreachable.test(cause?.code ?? "")
    ? new NetworkError("connect", "Failed to connect to the host's proxy")
    : error;
}
