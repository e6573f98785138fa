import { formatTime, type TimeZone, timeOnClock, timeZone } from "@x/utility";
import { compileWait } from "../compile/calls.ts";
import type { Machine } from "../runtime/machine.ts";
import { isTrue } from "../runtime/values.ts";
import { ProgramError } from "../syntax/tree.ts";
import type { Builtin, CallSite } from "./call-site.ts";

/** The furthest from 1970 that a `Date` reaches, less a day for zones. */
const latestSecond = 8.64e12 - 86_400;
const halfYear = 182 * 86_400;

/** Takes the optional argument that asks for UTC. */
function takeZone(site: CallSite, machine: Machine): () => TimeZone {
  const universal = site.next && site.value();
  const environment = machine.variables.named("ENVIRON").array().cells;
  return () => timeZone(isTrue(universal?.()) ? "GMT0" : machine.text(environment.get("TZ")?.get()) || undefined);
}

/** Reads `YYYY MM DD HH MM SS [DST]`. A field that is out of range carries into the next. */
function makeTime(specification: string, zone: TimeZone): number {
  const fields = /^\s*[-+]?\d+(?:\s+[-+]?\d+){5,6}/.exec(specification)?.[0].trim().split(/\s+/);
  if (!fields) return -1;
  const [year, month, day, hour, minute, second, daylight = -1] = fields.map(Number);
  const clock = new Date(0).setUTCFullYear(year!, month! - 1, day!) / 1000 + hour! * 3600 + minute! * 60 + second!;
  if (!(Math.abs(clock) < latestSecond - halfYear)) return -1;
  if (daylight < 0) return timeOnClock(zone, clock * 1000) / 1000;
  const offsets = [-halfYear, 0, halfYear].map((distance) => zone((clock + distance) * 1000).offset);
  const [winter, summer] = [Math.min(...offsets), Math.max(...offsets)];
  // As in glibc, daylight saving is an hour in a zone that has none.
  return clock - (daylight === 0 ? winter : summer > winter ? summer : winter + 3600);
}

function now({ process }: Machine): number {
  return Math.floor(process.now() / 1000);
}

export const systemFunctions = {
  systime: (_site, machine) => () => now(machine),
  mktime(site, machine) {
    const [specification, zone] = [site.text(), takeZone(site, machine)];
    return () => makeTime(specification(), zone());
  },
  strftime(site, machine) {
    const format = site.next
      ? site.text()
      : () => machine.text(machine.variables.named("PROCINFO").array().at("strftime").get());
    const time = site.next ? site.number() : () => now(machine);
    const zone = takeZone(site, machine);
    return () => {
      const [template, seconds] = [machine.scanned(format()), Math.trunc(time())];
      if (!(Math.abs(seconds) < latestSecond)) return "";
      return machine.checked(
        formatTime(template, { seconds, nanoseconds: 0 }, zone(), { dialect: "c", budget: machine.budget }),
      );
    };
  },
  system(site, { streams }) {
    const command = site.text();
    return compileWait(site.compiler, () => streams.system(command()));
  },
  close(site, { streams }) {
    const name = site.text();
    if (site.next) throw new ProgramError("closing one end of a coprocess is not supported", site.next.at);
    return compileWait(site.compiler, () => streams.close(name()));
  },
  fflush(site, { streams }) {
    const name = site.next && site.text();
    return compileWait(site.compiler, () => streams.flush(name?.() ?? ""));
  },
} satisfies Record<string, Builtin>;
