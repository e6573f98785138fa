import type { Task } from "@x/kernel";
import { Failure, fileTime, quote, timeZone } from "@x/utility";
import { parseDate } from "@x/utility/parse-date";
import { type Predicate, type Primaries, type Primary, type Search, withStat } from "./search.ts";

type TimeField = "atime" | "ctime" | "mtime";

const minute = 60_000;
const day = 1440 * minute;
const fields: Readonly<Record<string, TimeField>> = { a: "atime", c: "ctime", m: "mtime" };

/** Reads `N`, `+N` or `-N` units of age. An exact `N` is the one unit that ends there. */
function ageComparison(text: string, name: string, unit: number): (age: number) => boolean {
  const [, sign, digits] = /^([-+]?)(\d+\.?\d*|\.\d+)$/.exec(text) ?? [];
  if (digits === undefined) throw new Failure(`invalid argument \`${text}' to \`${name}'`);
  const bound = Number(digits) * unit;
  return (age) => (sign === "+" ? age > bound : age < bound && (sign === "-" || age >= bound - unit));
}

/** Minutes are rounded up and days down, so `-mtime +1` asks for two whole days. */
function ageTest(field: TimeField, unit: number): Primary {
  return {
    parameters: ["N"],
    compile({ ageOrigin }, [text = ""], name) {
      const holds = ageComparison(text, name, unit);
      const slack = unit === minute ? 0 : text.startsWith("-") ? 1000 : day;
      return withStat((stat) => holds(ageOrigin - slack - stat[field]));
    },
  };
}

function compileUsed(_: Search, [text]: string[], name: string): Predicate {
  const holds = ageComparison(text!, name, day);
  return withStat(({ atime, ctime }) => atime >= ctime && holds(atime - ctime));
}

/** `-newerXY`: time X of the file is later than time Y of another, or than a date if Y is `t`. */
export function newerThan(name: string): Primary {
  const [own, other] = [name.at(-2)!, name.at(-1)!];
  if (own === "B" || other === "B")
    throw new Failure("This system does not provide a way to find the birth time of a file.");
  const field = fields[own];
  if (!field || (!fields[other] && other !== "t")) throw new Failure(`invalid predicate \`${name}'`);
  return {
    parameters: ["FILE"],
    compile: (search, [reference]) => compileNewer(search, field, fields[other], reference!),
  };
}

function* compileNewer(search: Search, field: TimeField, other: TimeField | undefined, text: string): Task<Predicate> {
  const zone = timeZone(search.process.env.get("TZ"));
  const time = other ? fileTime(yield* search.reference(text), other) : parseDate(text, search.startTime, zone);
  if (time === undefined) throw new Failure(`I cannot figure out how to interpret ${quote(text)} as a date or time`);
  return withStat((stat) => {
    const { seconds, nanoseconds } = fileTime(stat, field);
    return (seconds - time.seconds || nanoseconds - time.nanoseconds) > 0;
  });
}

export const timeTests: Primaries = {
  "-mtime": ageTest("mtime", day),
  "-atime": ageTest("atime", day),
  "-ctime": ageTest("ctime", day),
  "-mmin": ageTest("mtime", minute),
  "-amin": ageTest("atime", minute),
  "-cmin": ageTest("ctime", minute),
  "-used": { parameters: ["N"], compile: compileUsed },
  "-newer": newerThan("-newermm"),
  "-anewer": newerThan("-neweram"),
  "-cnewer": newerThan("-newercm"),
  "-newermt": { ...newerThan("-newermt"), parameters: ["DATE"] },
};
