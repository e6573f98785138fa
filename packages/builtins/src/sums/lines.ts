import type { Algorithm } from "./algorithms.ts";

/** One line of a list of digests. */
export interface Entry {
  readonly algorithm: Algorithm;
  readonly digest: string;
  readonly name: string;
}

export interface LineStyle {
  readonly tagged: boolean;
  readonly binary: boolean;
  readonly zero: boolean;
}

const escapes: Readonly<Record<string, string>> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r" };
const unescapes = new Map(Object.entries(escapes).map(([character, written]) => [written, character]));

export function escapeName(name: string): string {
  return name.replace(/[\\\n\r]/g, (character) => escapes[character]!);
}

/** A line whose name has escapes starts with a backslash. */
export function formatEntry({ algorithm, digest, name }: Entry, { tagged, binary, zero }: LineStyle): string {
  const shown = zero ? name : escapeName(name);
  const bits = 4 * digest.length;
  const tag = bits === algorithm.bits ? algorithm.tag : `${algorithm.tag}-${bits}`;
  const line = tagged ? `${tag} (${shown}) = ${digest}` : `${digest} ${binary ? "*" : " "}${shown}`;
  return (shown === name ? "" : "\\") + line + (zero ? "\0" : "\n");
}

/** Reads a line in either style. One with no tag is understood only if there is a single candidate. */
export function parseEntry(line: string, candidates: readonly Algorithm[]): Entry | undefined {
  const [, escaped, text = ""] = /^[ \t]*(\\?)(.*)/s.exec(line)!;
  const tagged = /^(?<tag>\w+)(?:-(?<bits>\d+))? ?\((?<name>.*)\)[ \t]*=[ \t]*(?<digest>[\da-fA-F]+)$/s.exec(text);
  const plain = /^(?<digest>[\da-fA-F]+)[ \t][ *]?(?<name>.+)/s.exec(text);
  const { tag, bits: stated, name = "", digest = "" } = (tagged ?? plain)?.groups ?? {};
  const algorithm = candidates.find((candidate) => (tag ? candidate.tag === tag : candidates.length === 1));
  if (!algorithm || digest === "" || digest.length % 2 || 4 * digest.length > algorithm.bits) return undefined;
  const bits = algorithm.variable ? Number(stated ?? (tag ? algorithm.bits : 4 * digest.length)) : algorithm.bits;
  if (4 * digest.length !== bits) return undefined;
  if (escaped && name.match(/\\.?/gs)?.some((written) => !unescapes.has(written))) return undefined;
  const unescaped = escaped ? name.replace(/\\./g, (written) => unescapes.get(written)!) : name;
  return { algorithm, digest: digest.toLowerCase(), name: unescaped };
}
