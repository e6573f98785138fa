/** An origin, and a path under it, that scripts may reach. */
export interface AllowedUrl {
  /** Such as `https://api.example.com/v1`. The origin must be exact, and the path ends on a segment boundary. */
  readonly prefix: string;
  /** Replaces the network's `methods` for this entry. */
  readonly methods?: readonly string[];
  /** Sent with every request under the prefix, in place of the script's own. Scripts never see them. */
  readonly headers?: Readonly<Record<string, string>>;
}

export interface TransportInit {
  readonly method: string;
  readonly headers: Headers;
  readonly body: Uint8Array<ArrayBuffer> | undefined;
  readonly signal: AbortSignal;
  readonly redirect: "manual";
  readonly credentials: "omit";
  /** Set unless the origin or the address itself is listed: a name that resolves to a private address must then be refused. */
  readonly publicOnly: boolean;
  /** Set with `publicOnly` for one of the `hosts`. It tells whether a private address, spelt as in a URL, is listed too. */
  readonly isListed?: ((address: string) => boolean) | undefined;
}

/** Sends one request. The global `fetch` is one. */
export type Transport = (url: string, init: TransportInit) => Promise<Response>;

export interface NetworkOptions {
  readonly allow?: readonly (string | AllowedUrl)[];
  /** `HOST[:PORT]`, with `*.` for subdomains: any request to these. In a workspace, real programs can reach them too. */
  readonly hosts?: readonly string[];
  /** The default is GET and HEAD, or with `fullAccess` any. */
  readonly methods?: readonly string[];
  /** Allows every public address. Private and link-local ones still have to be listed. */
  readonly fullAccess?: boolean;
  /** For one request, with its body. The default is 30 seconds. */
  readonly timeoutMs?: number;
  /** For one body, after decompression. The default is 64 MiB. */
  readonly maxResponseBytes?: number;
  readonly fetch?: Transport;
  /** Takes every request for `localhost` that is not listed, where the shell has a loopback of its own. */
  readonly loopback?: Transport;
}
