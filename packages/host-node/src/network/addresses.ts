import type { LookupAddress } from "node:dns";
import type { LookupFunction } from "node:net";
import { isPrivateAddress, privateAddressCode } from "@x/net";
import { withBrackets } from "./proxy-settings.ts";

export type Resolve = (hostname: string) => Promise<readonly LookupAddress[]>;
/** Whether a private address, spelt as in a URL, may be reached all the same. */
type Admits = (address: string) => boolean;

export class PrivateAddress extends Error {
  readonly code = privateAddressCode;
  readonly address: string;

  constructor(address: string) {
    super("the address is private");
    this.address = address;
  }
}

export async function resolveBySystem(hostname: string): Promise<LookupAddress[]> {
  return (await import("node:dns/promises")).lookup(hostname, { all: true });
}

/** At least one address. It rejects with a `PrivateAddress` if any is private and not admitted. */
export async function addressesOf(resolve: Resolve, hostname: string, admits: Admits): Promise<LookupAddress[]> {
  const addresses = await resolve(hostname);
  if (addresses.length === 0) throw Object.assign(new Error("no address"), { code: "ENOTFOUND" });
  const spelt = addresses.map(({ address }) => withBrackets(address));
  const refused = spelt.find((address) => isPrivateAddress(address) && !admits(address));
  if (refused) throw new PrivateAddress(refused);
  return [...addresses];
}

/** The same check for a name that a proxy will be given, and which need not resolve on this machine. */
export async function screenName(resolve: Resolve, hostname: string, admits: Admits): Promise<void> {
  await addressesOf(resolve, hostname, admits).catch((error: unknown) => {
    if (error instanceof PrivateAddress) throw error;
  });
}

export function lookupWith(find: (hostname: string) => Promise<LookupAddress[]>): LookupFunction {
  return (hostname, { all }, callback) => {
    find(hostname).then(
      (addresses) => callback(null, all ? addresses : addresses[0]!.address, addresses[0]!.family),
      (error) => callback(error, ""),
    );
  };
}
