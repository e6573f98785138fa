import { encode } from "@x/kernel";
import type { Key } from "./cells.ts";

const tableSizes = [13, 127, 1021, 8191, 131_071, 1_048_573, 8_388_593];
const longestMeanChain = 2;
const beyondAscii = /[^\0-\x7f]/;

/** The sdbm hash, over signed bytes. */
function hash(text: string): number {
  let code = 0;
  if (beyondAscii.test(text))
    for (const byte of encode(text)) code = (Math.imul(code, 65_599) + ((byte << 24) >> 24)) | 0;
  else for (let index = 0; index < text.length; index++) code = (Math.imul(code, 65_599) + text.charCodeAt(index)) | 0;
  return code >>> 0;
}

/** The order of a chained hash table that adds at the head of a chain, and grows as gawk's does. */
function hashOrder(keys: readonly Key[]): Key[] {
  const codes = keys.map((key) => hash(`${key}`));
  const links = new Int32Array(keys.length);
  let heads = new Int32Array(tableSizes[0]!).fill(-1);
  const add = (index: number): void => {
    const bucket = codes[index]! % heads.length;
    links[index] = heads[bucket]!;
    heads[bucket] = index;
  };
  const list = (): number[] => {
    const order: number[] = [];
    for (const head of heads) for (let index = head; index >= 0; index = links[index]!) order.push(index);
    return order;
  };
  for (let index = 0; index < keys.length; index++) {
    const isFull = Math.floor((index + 1) / heads.length) > longestMeanChain;
    const larger = isFull && tableSizes.find((size) => size > heads.length);
    if (larger) {
      const order = list();
      heads = new Int32Array(larger).fill(-1);
      order.forEach(add);
    }
    add(index);
  }
  return list().map((index) => keys[index]!);
}

function isIndex(key: Key | undefined): key is number {
  return typeof key === "number" && key >= 0;
}

/**
 * POSIX leaves the order of `for (key in array)` open, but output depends on it, so this follows gawk. An array that
 * began with an index lists its indices last and ascending; everything else is in the order of gawk's hash table.
 */
export function naturalOrder(keys: readonly Key[]): Key[] {
  if (!isIndex(keys[0])) return hashOrder(keys);
  const indices = Int32Array.from(keys.filter(isIndex)).sort();
  return [...hashOrder(keys.filter((key) => !isIndex(key))), ...indices];
}
