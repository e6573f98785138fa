/** The IPv4 blocks that are not the public internet. */
// biome-ignore format: a table
const specialBlocks: readonly (readonly [string, number])[] = [
  ["0.0.0.0", 8], ["10.0.0.0", 8], ["100.64.0.0", 10], ["127.0.0.0", 8], ["169.254.0.0", 16], ["172.16.0.0", 12],
  ["192.0.0.0", 24], ["192.168.0.0", 16], ["198.18.0.0", 15], ["224.0.0.0", 3],
];

const toNumber = (dotted: string): number => dotted.split(".").reduce((sum, byte) => sum * 256 + Number(byte), 0);

function isPrivateV4(address: number): boolean {
  return specialBlocks.some(([base, bits]) => address >>> (32 - bits) === toNumber(base) >>> (32 - bits));
}

/** Whether an IP address is anything but a public one. A name is not an address, and gives `false`. */
export function isPrivateAddress(host: string): boolean {
  if (/^\d+\.\d+\.\d+\.\d+$/.test(host)) return isPrivateV4(toNumber(host));
  if (!host.includes(":")) return false;
  const url = `http://[${host.replace(/^\[|\]$/g, "")}]`;
  if (!URL.canParse(url)) return true;
  const [head = [], tail = []] = new URL(url).hostname
    .slice(1, -1)
    .split("::")
    .map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail].map((group) =>
    Number.parseInt(group, 16),
  );
  const [first = 0, second = 0] = groups;
  const embedded = (at: number): boolean => isPrivateV4(groups[at]! * 65_536 + groups[at + 1]!);
  // NAT64 and 6to4 lead to the IPv4 address inside them; of the rest only global unicast, less Teredo, is public.
  if (first === 0x64 && second === 0xff9b && groups[2] === 0) return embedded(6);
  if (first === 0x2002) return embedded(1);
  return first >> 13 !== 1 || (first === 0x2001 && second === 0);
}
