import { hostOf } from "@x/pattern";

/** Which requests go through a proxy. Each is a URL such as `http://name:password@proxy.example.com:3128`. */
export interface ProxySettings {
  /** For `http:` URLs. */
  readonly http?: string | undefined;
  /** For `https:` URLs. */
  readonly https?: string | undefined;
  /** What is reached directly: `*`, a domain with all under it, or an address, each with a port or not; or a CIDR block. */
  readonly bypass?: readonly string[] | undefined;
}

/** Reads `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy`, or failing each the same name in capitals. */
export function proxyFromEnvironment(env: Readonly<Record<string, string | undefined>>): ProxySettings {
  const read = (name: string): string | undefined => (env[name] || env[name.toUpperCase()])?.trim() || undefined;
  // Under CGI, a request's `Proxy` header arrives as `HTTP_PROXY`.
  const http = env.REQUEST_METHOD ? env.http_proxy || undefined : read("http_proxy");
  const all = read("all_proxy");
  return { http: http ?? all, https: read("https_proxy") ?? all, bypass: read("no_proxy")?.match(/[^\s,]+/g) ?? [] };
}

/** The proxy for a URL, as it was given, or `undefined` if the URL is reached directly. */
export function proxyFor(url: URL, { http, https, bypass = [] }: ProxySettings): string | undefined {
  const proxy = url.protocol === "https:" ? https : http;
  return proxy && !bypass.some((entry) => covers(entry.toLowerCase(), url)) ? proxy : undefined;
}

export function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, "$1");
}

export function withBrackets(address: string): string {
  return address.includes(":") ? `[${address}]` : address;
}

function covers(entry: string, url: URL): boolean {
  if (entry === "*") return true;
  const [, pattern = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  const [spelt, wanted] = hostOf(url);
  if (port !== undefined && Number(port) !== wanted) return false;
  const host = withoutBrackets(spelt);
  if (net().isIP(host)) return holdsAddress(pattern, host);
  return `.${host}`.endsWith(`.${pattern.replace(/^\*?\.|\.$/g, "")}`);
}

/** The module is asked for here, since to import it would slow every start. */
function net(): typeof import("node:net") {
  return process.getBuiltinModule("node:net");
}

function holdsAddress(block: string, address: string): boolean {
  const { BlockList, isIP } = net();
  const [base = "", bits] = block.split("/").map(withoutBrackets);
  const [family, width] = isIP(address) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  if (isIP(base) !== isIP(address) || !/^\d+$/.test(bits ?? "0") || Number(bits) > width) return false;
  const list = new BlockList();
  list.addSubnet(base, Number(bits ?? width), family);
  return list.check(address, family);
}

export function withScheme(proxy: string): string {
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}
