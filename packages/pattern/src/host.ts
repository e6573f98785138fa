/** `HOST[:PORT]`, where the host is a name, an address, `*.` and a domain for all beneath that, or `*` for any name. */
export interface HostPattern {
  /** As `hostOf` spells it, with its star. */
  readonly host: string;
  /** Without one, it matches every port. */
  readonly port: number | undefined;
  /** A star never matches an address. */
  matches(host: string, port: number): boolean;
}

const isAddress = (host: string): boolean => /^\[|^[\d.]+$/.test(host);

/** A URL's host and port in one spelling, whichever of many it was written in. */
export function hostOf({ hostname, port, protocol }: URL): [host: string, port: number] {
  return [hostname.replace(/\.$/, ""), Number(port || (protocol === "https:" ? 443 : 80))];
}

/** Gives `undefined` if the text is no such pattern. */
export function parseHostPattern(text: string): HostPattern | undefined {
  const syntax = /^(?:\*|(\*\.)?(\[[\da-f:.]+\]|[\p{L}\p{N}\p{M}_-]+(?:\.[\p{L}\p{N}\p{M}_-]+)*\.?))(?::(\d+))?$/iu;
  const [whole, star = "", name, digits] = syntax.exec(text) ?? [];
  const port = digits === undefined ? undefined : Number(digits);
  if (!whole || port === 0 || Number(port) > 65_535 || (name && !URL.canParse(`http://${name}`))) return undefined;
  const host = name ? star + hostOf(new URL(`http://${name}`))[0] : "*";
  if (star && isAddress(host.slice(star.length))) return undefined;
  const names = (other: string): boolean =>
    host.startsWith("*") ? !isAddress(other) && other.endsWith(host.slice(1)) : other === host;
  return { host, port, matches: (other, otherPort) => (port ?? otherPort) === otherPort && names(other) };
}
