import type { LookupAddress } from "node:dns";
import type { LookupFunction } from "node:net";
import { isPrivateAddress, privateAddressCode, type Transport } from "@x/net";
import type { Agent } from "undici";

export interface NodeFetchOptions {
  /** Finds a name's addresses. The default is the system's resolver. */
  readonly resolve?: (hostname: string) => Promise<readonly LookupAddress[]>;
}

async function resolveBySystem(hostname: string): Promise<LookupAddress[]> {
  return (await import("node:dns/promises")).lookup(hostname, { all: true });
}

/**
 * A `fetch` for the network option that can keep full access to public addresses. The check is made on the very
 * addresses that the socket connects to, so a name that changes its answer gains nothing.
 */
export function createNodeFetch({ resolve = resolveBySystem }: NodeFetchOptions = {}): Transport {
  // A connection that was opened for a listed origin is never lent to a request that only full access allows.
  const agents = new Map<boolean, Agent>();
  return async (url, { publicOnly, headers, ...init }) => {
    const undici = await import("./undici.ts");
    // An address in the URL itself is never looked up.
    if (publicOnly && isPrivateAddress(new URL(url).hostname)) throw privateAddressError();
    const dispatcher =
      agents.get(publicOnly) ?? new undici.Agent({ connect: { lookup: lookupWith(resolve, publicOnly) } });
    agents.set(publicOnly, dispatcher);
    return (await undici.fetch(url, { ...init, headers: [...headers], dispatcher })) as unknown as Response;
  };
}

function lookupWith(resolve: NonNullable<NodeFetchOptions["resolve"]>, publicOnly: boolean): LookupFunction {
  return (hostname, { all }, callback) => {
    const answer = (addresses: readonly LookupAddress[]): void => {
      const [first] = addresses;
      if (!first) callback(Object.assign(new Error("no address"), { code: "ENOTFOUND" }), "");
      else if (publicOnly && addresses.some(({ address }) => isPrivateAddress(address)))
        callback(privateAddressError(), "");
      else callback(null, all ? [...addresses] : first.address, first.family);
    };
    resolve(hostname).then(answer, (error) => callback(error, ""));
  };
}

function privateAddressError(): Error {
  return Object.assign(new Error("the address is private"), { code: privateAddressCode });
}
