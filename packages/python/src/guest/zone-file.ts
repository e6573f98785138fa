import type { TimeZone } from "@x/utility";
import { ruleOf } from "./zone-rule.ts";
import { isSummer, month } from "./zones.ts";

const [first, last] = [Date.UTC(1800, 0), Date.UTC(2100, 0)];
/** The database has hardly a period that is shorter, and no summer time before 1916. */
const stepAt = (time: number): number => (time < Date.UTC(1916, 0) ? 12 * month : month / 2);

/** A zone as a TZif file (RFC 8536), for `zoneinfo`. `Intl` lists no transitions, so they are searched for, up to 2100. */
export function zoneFile(zone: TimeZone): Buffer {
  const times = transitionsOf(zone);
  const types = new Map<string, { offset: number; summer: boolean; abbreviation: string }>();
  const indexAt = (time: number, period: number): number => {
    // `Intl` has no names from before 1970, so a period that began earlier is named as it is at its end.
    const { offset, abbreviation } = zone((times[period] ?? last) - 1000);
    const type = { offset, summer: isSummer(zone, time), abbreviation };
    return [...types.set(JSON.stringify(type), type).keys()].indexOf(JSON.stringify(type));
  };
  const [, ...indexes] = [first, ...times].map(indexAt);
  const names = [...new Set([...types.values()].map(({ abbreviation }) => `${abbreviation}\0`))];
  const text = names.join("");
  const records = [...types.values()].map(({ offset, summer, abbreviation }) => {
    const place = names.slice(0, names.indexOf(`${abbreviation}\0`)).join("").length;
    return Buffer.concat([integer(offset, 4), Buffer.of(Number(summer), place)]);
  });
  return Buffer.concat([
    // Readers of version 2 pass over a first part that has times of 32 bits.
    header(0, 0, 0),
    header(times.length, types.size, text.length),
    ...times.map((time) => integer(time / 1000, 8)),
    Buffer.from(indexes),
    ...records,
    Buffer.from(`${text}\n${ruleOf(zone, times, last)}\n`),
  ]);
}

function transitionsOf(zone: TimeZone): number[] {
  const times: number[] = [];
  let { offset } = zone(first);
  for (let time = first; time < last; ) {
    let next = time + stepAt(time);
    if (zone(next).offset !== offset) {
      while (next - time > 1000) {
        const middle = time + Math.floor((next - time) / 2000) * 1000;
        if (zone(middle).offset === offset) time = middle;
        else next = middle;
      }
      times.push(next);
      ({ offset } = zone(next));
    }
    time = next;
  }
  return times;
}

function header(transitions: number, types: number, characters: number): Buffer {
  const counts = [0, 0, 0, transitions, types, characters].map((count) => integer(count, 4));
  return Buffer.concat([Buffer.from("TZif2"), Buffer.alloc(15), ...counts]);
}

function integer(value: number, size: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(BigInt(value));
  return bytes.subarray(8 - size);
}
