import { BoundedMap } from "../bounded-map.ts";
import { posixZone } from "./posix-zone.ts";

export interface ZoneState {
  /** Seconds east of UTC. */
  readonly offset: number;
  readonly abbreviation: string;
}

/** A zone's state at a time in milliseconds since the epoch. */
export type TimeZone = (time: number) => ZoneState;

const utc: ZoneState = { offset: 0, abbreviation: "UTC" };
const cached = /* @__PURE__ */ new BoundedMap<TimeZone>(64);

/** The zone for a value of `TZ`: a name such as `Europe/Paris`, or a POSIX rule. As in C, an unknown one is UTC. */
export function timeZone(name: string | undefined): TimeZone {
  if (name === undefined || name === "" || name === "UTC") return () => utc;
  const known = cached.get(name);
  if (known) return known;
  const bare = bareZoneName(name);
  return cached.add(name, namedZone(bare) ?? posixZone(bare) ?? unknownZone(bare));
}

/** A value of `TZ` without the colon or the directory that may come before a name. */
export function bareZoneName(name: string): string {
  return name.replace(/^:?(\/usr\/share\/zoneinfo\/)?/, "");
}

/** When a zone's clocks show this: the first time if they do twice, and by the earlier offset if they skip it. */
export function timeOnClock(zone: TimeZone, shown: number): number {
  const readAs = (near: number): number => shown - zone(near).offset * 1000;
  const candidates = [readAs(shown - 86_400_000), readAs(shown + 86_400_000)];
  return candidates.find((time) => readAs(time) === time) ?? candidates[0]!;
}

function unknownZone(name: string): TimeZone {
  const abbreviation = name === "/etc/localtime" ? "UTC" : (/^[A-Za-z]{3,}/.exec(name)?.[0] ?? "");
  return () => ({ offset: 0, abbreviation });
}

/** `Intl` also takes any case, offsets and abbreviations such as `PST`, none of which the time zone database has. */
const databaseName =
  /^([A-Z][A-Za-z]+(\/[A-Z][-+\w]*)+|[A-Z][a-z]+|[CEMW]ET|[EHM]ST|EST5EDT|CST6CDT|MST7MDT|PST8PDT|GB(-Eire)?|NZ(-CHAT)?|W-SU|UCT|PRC|RO[CK])$/;

/** The range of a `Date`. */
const maxTime = 8.64e15;

/** A zone of the time zone database, if there is one of this name. */
export function namedZone(name: string): TimeZone | undefined {
  if (!databaseName.test(name)) return undefined;
  const offsets = zoneNamer(name, "longOffset");
  const names = zoneNamer(name, "long");
  if (!offsets || !names) return undefined;
  const stateAt = (time: number): ZoneState => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] = /([-+−])(\d+):(\d+)(?::(\d+))?/.exec(offsets(time)) ?? [];
    const offset = (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * (sign && sign !== "+" ? -1 : 1);
    return {
      offset,
      get abbreviation() {
        return abbreviate(name, names(time), offset);
      },
    };
  };
  return (time) => stateAt(Math.max(-maxTime, Math.min(time, maxTime)));
}

function zoneNamer(zone: string, style: "long" | "longOffset"): ((time: number) => string) | undefined {
  try {
    const format = new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: style });
    return (time) => format.formatToParts(time).find((part) => part.type === "timeZoneName")!.value;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** `Intl` knows few of the database's abbreviations, so they are found from the start of a zone's English name. */
const abbreviations: readonly (readonly [start: string, standard: string, summer?: string])[] = [
  ["Coordinated Universal", "UTC"],
  ["Greenwich Mean", "GMT"],
  ["British", "GMT", "BST"],
  ["Irish", "IST"],
  ["Western European", "WET", "WEST"],
  ["Central European", "CET", "CEST"],
  ["Eastern European", "EET", "EEST"],
  ["Moscow", "MSK", "MSD"],
  ["West Africa", "WAT"],
  ["Central Africa", "CAT"],
  ["East Africa", "EAT"],
  ["South Africa", "SAST"],
  ["Israel", "IST", "IDT"],
  ["Pakistan", "PKT", "PKST"],
  ["India", "IST"],
  ["Western Indonesia", "WIB"],
  ["Central Indonesia", "WITA"],
  ["Eastern Indonesia", "WIT"],
  ["China", "CST", "CDT"],
  ["Taipei", "CST", "CDT"],
  ["Taiwan", "CST", "CDT"],
  ["Hong Kong", "HKT", "HKST"],
  ["Philippine", "PST", "PDT"],
  ["Japan", "JST", "JDT"],
  ["Korean", "KST", "KDT"],
  ["Australian Western", "AWST", "AWDT"],
  ["Australian Central", "ACST", "ACDT"],
  ["Australian Eastern", "AEST", "AEDT"],
  ["New Zealand", "NZST", "NZDT"],
  ["Chamorro", "ChST"],
  ["Samoa", "SST"],
  ["American Samoa", "SST"],
  ["Hawaii-Aleutian", "HST", "HDT"],
  ["Alaska", "AKST", "AKDT"],
  ["Pacific", "PST", "PDT"],
  ["Yukon", "MST"],
  ["Mexican Pacific", "MST", "MDT"],
  ["Mountain", "MST", "MDT"],
  ["Central", "CST", "CDT"],
  ["Cuba", "CST", "CDT"],
  ["Eastern", "EST", "EDT"],
  ["Atlantic", "AST", "ADT"],
  ["Newfoundland", "NST", "NDT"],
];

/** Where the database does not go by a zone's English name. Without an abbreviation of its own, it writes the offset. */
const exceptions: readonly (readonly [zones: RegExp, guessed: string, actual?: string])[] = [
  [/^(Europe\/(London|Belfast|Jersey|Guernsey|Isle_of_Man)|GB(-Eire)?)$/, "+01", "BST"],
  [/^Etc\/GMT$/, "UTC", "GMT"],
  [/^Europe\/Minsk$/, "MSK"],
  [/^Asia\/Colombo$/, "IST"],
  [/^Pacific\/Apia$/, "SST"],
  [/^Antarctica\/Casey$/, "AWST"],
  [/^(Atlantic\/Azores|Antarctica\/Troll)$/, "GMT"],
];

function abbreviate(zone: string, longName: string, offset: number): string {
  const guess = guessAbbreviation(longName, offset);
  const exception = exceptions.find(([zones, guessed]) => guessed === guess && zones.test(zone));
  return exception ? (exception[2] ?? offsetAsName(offset)) : guess;
}

function guessAbbreviation(longName: string, offset: number): string {
  const [, place, season] = /^(.*?)(?: (Standard|Daylight|Summer))? Time$/.exec(longName) ?? [];
  const [, standard, summer = standard] = abbreviations.find(([start]) => start === place) ?? [];
  if (standard && summer) return season === "Daylight" || season === "Summer" ? summer : standard;
  if (offset === 0) return "GMT";
  return offset % 60 === 0 ? offsetAsName(offset) : "LMT";
}

/** `+03` or `+0545`. */
function offsetAsName(offset: number): string {
  const minutes = Math.abs(offset) / 60;
  const digits = `${Math.floor(minutes / 60) * 100 + (minutes % 60)}`.padStart(4, "0");
  return (offset < 0 ? "-" : "+") + digits.replace(/00$/, "");
}
