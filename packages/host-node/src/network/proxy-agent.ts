import { unescape as percentDecode } from "node:querystring";
import { NetworkError } from "@x/net";
import { type Dispatcher, Pool, ProxyAgent } from "undici";
import { withBrackets, withoutBrackets, withScheme } from "./proxy-settings.ts";

/** Gives the address that a name has been checked to have, or rejects. */
type Pin = (hostname: string) => Promise<string>;

/**
 * Sends requests through a proxy. With `pin`, the proxy is never told a name, which it might resolve to something
 * else: it is asked for a tunnel to the address that was checked. No message shows the proxy's URL or password.
 */
export function proxyAgent(proxy: string, pin: Pin | undefined): Dispatcher {
  const text = withScheme(proxy);
  if (!/^https?:/i.test(text) || !URL.canParse(text))
    throw new NetworkError("connect", "the host's proxy is not an HTTP or HTTPS URL, and no other kind is supported");
  const { origin, username, password } = new URL(text);
  const credentials = Buffer.from(percentDecode(`${username}:${password}`)).toString("base64");
  return new ProxyAgent({
    uri: origin,
    token: username ? `Basic ${credentials}` : undefined,
    proxyTunnel: pin !== undefined,
    clientFactory: (url, options) => tunnelsOf(new Pool(url, options), pin),
  });
}

type TunnelRequest = Omit<Dispatcher.ConnectOptions, "origin">;

function tunnelsOf(pool: Pool, pin: Pin | undefined): Dispatcher {
  const open = pool.connect.bind(pool);
  const connect = async (request: TunnelRequest): Promise<Dispatcher.ConnectData> => {
    const [, name = "", port] = /^(.*):(\d+)$/.exec(request.path)!;
    const address = await pin?.(withoutBrackets(name));
    const path = address === undefined ? request.path : `${withBrackets(address)}:${port}`;
    const tunnel = await open({ ...request, path, headers: { ...request.headers, host: path } });
    if (tunnel.statusCode === 200) return tunnel;
    tunnel.socket.on("error", () => {}).destroy();
    const advice = pin ? "; only a host on the network's allow-list is given to the proxy by name" : "";
    throw new Error("no tunnel", {
      cause: new NetworkError("receive", `CONNECT tunnel failed, response ${tunnel.statusCode}${advice}`),
    });
  };
  return Object.assign(pool, { connect });
}
