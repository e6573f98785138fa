import { type TimeZone, timeOnClock, timeZone } from "@x/utility";
import type { Emscripten } from "./emscripten.ts";

export const day = 86_400_000;
/** The calendar repeats itself after 400 years. */
const cycle = 146_097 * day;
const maxYear = 2 ** 31 - 1901;
export const month: number = 30 * day;

/** Whether clocks were behind this both earlier and later in the year around it. */
export function isSummer(zone: TimeZone, time: number): boolean {
  const { offset } = zone(time);
  return [-1, 1].every((sign) => [3, 6, 9].some((months) => zone(time + sign * months * month).offset < offset));
}

/** The C library's local time. Emscripten's own would be that of this process, with names such as `UTC+0900`. */
export class LocalTime {
  emscripten!: Emscripten;
  #zone = timeZone(undefined);

  /** They take the place of the interpreter's imports of the same names. */
  readonly imports = {
    _localtime_js: (seconds: bigint, pointer: number): void => this.#fill(Number(seconds) * 1000, pointer >>> 0),
    _mktime_js: (pointer: number): bigint => this.#resolve(pointer >>> 0),
  };

  /** Gives `timezone`, `altzone`, `daylight` and `tzname`, as Python's `time` has them. */
  set(name: string | undefined): [number, number, number, [string, string]] {
    this.#zone = timeZone(name);
    const year = new Date().getUTCFullYear();
    const [winter, summer] = [0, 6].map((at) => this.#zone(Date.UTC(year, at))).sort((a, b) => a.offset - b.offset);
    const names: [string, string] = [winter!.abbreviation, summer!.abbreviation];
    return [-winter!.offset, -summer!.offset, Number(winter!.offset !== summer!.offset), names];
  }

  /** Fills a `struct tm`. The library then points its `tm_zone` at one of `tzname`. */
  #fill(given: number, pointer: number): void {
    // Microseconds taken for seconds lie beyond the range of a `Date`.
    const cycles = Math.abs(given) < 8e15 ? 0 : Math.trunc(given / cycle) - Math.sign(given);
    const time = given - cycles * cycle;
    const { HEAP8, _tzname, stringToUTF8 } = this.emscripten;
    const { offset, abbreviation } = this.#zone(time);
    const date = new Date(time + offset * 1000);
    const year = date.getUTCFullYear() - 1900 + 400 * cycles;
    const summer = Number(isSummer(this.#zone, time));
    const dayOfYear = Math.floor((date.getTime() - new Date(date).setUTCMonth(0, 1)) / day);
    new Int32Array(HEAP8.buffer, pointer).set([
      ...[date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()],
      ...[date.getUTCDate(), date.getUTCMonth(), Math.max(-maxYear, Math.min(year, maxYear))],
      ...[date.getUTCDay(), dayOfYear, summer, offset],
    ]);
    stringToUTF8(abbreviation, new Uint32Array(HEAP8.buffer, Number(_tzname))[summer]!, 17);
  }

  /** Of the two times that a clock shows twice, `tm_isdst` picks one. */
  #resolve(pointer: number): bigint {
    const [second, minute, hour, date, monthIndex, year, , , summer] = new Int32Array(
      this.emscripten.HEAP8.buffer,
      pointer,
      9,
    );
    const zone = this.#zone;
    const midnight = new Date(0).setUTCFullYear(year! + 1900, monthIndex, date);
    const wall = midnight + ((hour! * 60 + minute!) * 60 + second!) * 1000;
    if (Number.isNaN(wall)) return -1n;
    const usual = timeOnClock(zone, wall);
    const near = [0, day, 3 * month, 6 * month, 9 * month]
      .map((distance) => usual + distance)
      .find((time) => summer! >= 0 && isSummer(zone, time) === summer! > 0);
    const time = near === undefined ? usual : wall - zone(near).offset * 1000;
    this.#fill(time, pointer);
    return BigInt(time / 1000);
  }
}
