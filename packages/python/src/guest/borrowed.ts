import { pbkdf2Sync, scryptSync } from "node:crypto";
import { namedZone, timeZone } from "@x/utility";
import { zoneFile } from "./zone-file.ts";
import type { LocalTime } from "./zones.ts";

type Call = (data: Buffer, ...args: never[]) => { readonly value?: unknown; readonly bytes?: Uint8Array };

/** `Intl` takes these too, but lists a zone under one name only, which is often one that the database has retired. */
const unlistedZones =
  `UTC GMT Etc/UTC Etc/GMT US/Alaska US/Arizona US/Central US/Eastern US/Hawaii US/Mountain US/Pacific
  Africa/Asmara America/Argentina/Buenos_Aires America/Argentina/Catamarca America/Argentina/Cordoba
  America/Argentina/Jujuy America/Argentina/Mendoza America/Atikokan America/Indiana/Indianapolis
  America/Kentucky/Louisville America/Nuuk Asia/Ho_Chi_Minh Asia/Kathmandu Asia/Kolkata Asia/Yangon Atlantic/Faroe
  Europe/Kyiv Pacific/Chuuk Pacific/Kanton Pacific/Pohnpei`.split(/\s+/);

/** What this process's own Node does for Python, which is built without OpenSSL and the time zone database. */
export function borrowedCalls(localTime: LocalTime): Readonly<Record<string, Call>> {
  const hex = (text: string): Buffer => Buffer.from(text, "hex");
  return {
    setZone: (_, name: string | null) => ({ value: localTime.set(name ?? undefined) }),
    zoneNames: () => ({ value: [...Intl.supportedValuesOf("timeZone"), ...unlistedZones] }),
    zoneFile(_, name: string) {
      const zone = name === "UTC" || name === "GMT" ? timeZone(`${name}0`) : namedZone(name);
      return zone ? { bytes: zoneFile(zone) } : {};
    },
    pbkdf2: (password, salt: string, rounds: number, length: number, digest: string) => ({
      bytes: pbkdf2Sync(password, hex(salt), rounds, length, digest),
    }),
    scrypt: (password, salt: string, length: number, costs: object) => ({
      bytes: scryptSync(password, hex(salt), length, costs),
    }),
  };
}
