import { Agent, type IncomingMessage } from "node:http";
import { isIP, type Socket } from "node:net";
import { hostOf, parseHostPattern } from "@x/pattern";
import { type PrepareRequestFunctionOpts, type PrepareRequestFunctionResult, RequestError, Server } from "proxy-chain";
import { addressesOf, lookupWith, PrivateAddress, type Resolve, screenName } from "../../network/addresses.ts";
import { type ProxySettings, proxyFor, withoutBrackets, withScheme } from "../../network/proxy-settings.ts";
import { type Caller, HostRefused } from "./admission.ts";

export interface ProxyParts {
  /** The program in whose name the gate is asked. */
  caller(): Caller | undefined;
  readonly resolve: Resolve;
  /** The host's own proxy. Its name and password are added here, outside the sandbox. */
  readonly upstream: ProxySettings;
}

/** An HTTP proxy that listens nowhere: it is handed the connections that programs make in the sandbox. */
export class ProgramProxy {
  readonly #parts: ProxyParts;
  readonly #server: Server;
  readonly #agent = new Agent({ keepAlive: true });

  constructor(parts: ProxyParts) {
    this.#parts = parts;
    this.#server = new Server({ authRealm: "nacre", prepareRequestFunction: (request) => this.#prepare(request) });
  }

  accept(socket: Socket): void {
    socket.allowHalfOpen = true;
    this.#server.server.emit("connection", socket);
  }

  close(): void {
    this.#agent.destroy();
  }

  async #prepare({
    request,
    hostname,
    port,
    isHttp,
  }: PrepareRequestFunctionOpts): Promise<PrepareRequestFunctionResult> {
    const caller = this.#parts.caller();
    if (!caller) throw failure(403, "only a real program can reach the network");
    if (hostname.includes("*") || !parseHostPattern(`${hostname}:${port}`))
      throw failure(400, "that is no host's name");
    const url = new URL(`${isHttp ? "http" : "https"}://${hostname}:${port}`);
    const [host] = hostOf(url);
    if (isHttp) pinTarget(request, url);
    else request.url = `${host}:${port}`;
    try {
      // Even to look a name up sends it out, so that waits for the gate.
      await caller.admit(host, port);
      return await this.#route(caller, url, isHttp);
    } catch (error) {
      const refusal =
        error instanceof PrivateAddress
          ? caller.refuse(host, port, `it resolves to the private address ${error.address}`, error.address)
          : error;
      if (refusal instanceof HostRefused) throw failure(403, refusal.message);
      throw error instanceof RequestError ? error : failure(502, `could not resolve ${host}`);
    }
  }

  async #route(caller: Caller, url: URL, isHttp: boolean): Promise<PrepareRequestFunctionResult> {
    const { resolve, upstream } = this.#parts;
    const [host, port] = hostOf(url);
    const isAddress = isIP(withoutBrackets(host)) !== 0;
    const admits = (address: string): boolean => host === "localhost" || caller.isListed(address, port);
    const httpAgent = isHttp ? this.#agent : undefined;
    const proxy = proxyFor(url, upstream);
    if (proxy) {
      const upstreamProxyUrl = withScheme(proxy);
      if (!URL.canParse(upstreamProxyUrl)) throw failure(502, "the host's proxy is not a valid URL");
      if (!isAddress) await screenName(resolve, host, admits);
      return { upstreamProxyUrl };
    }
    if (isAddress) return { httpAgent };
    // The addresses that were checked are the ones connected to, so a name that changes its answer gains nothing.
    const addresses = await addressesOf(resolve, host, admits);
    const dnsLookup = lookupWith(async () => addresses) as PrepareRequestFunctionResult["dnsLookup"];
    return { httpAgent, dnsLookup };
  }
}

/** Leaves one spelling of the host that was judged. Another `Host` would reach another site of the same server. */
function pinTarget(request: IncomingMessage, { origin, host }: URL): void {
  const { pathname, search } = new URL(request.url!);
  request.url = origin + pathname + search;
  // The library passes on only the first.
  request.rawHeaders.unshift("Host", host);
}

/** The library knows its error by a name that it takes from the class, and which a minifier changes. */
function failure(status: number, message: string): RequestError {
  return Object.assign(new RequestError(`nacre: ${message}\n`, status), { name: "RequestError" });
}
