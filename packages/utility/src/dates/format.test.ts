import { expect, it } from "vitest";
import { formatTime } from "./format.ts";
import { timeZone } from "./zones.ts";

const winter = Date.UTC(2021, 0, 3, 4, 5, 6, 70);
const summer = Date.UTC(2021, 6, 1, 12);

it.each([
  ["%c", "Sun Jan  3 04:05:06 2021"],
  ["%G-W%V-%u %U %W %j", "2020-W53-7 01 00 003"],
  ["%-d|%_m|%5y|%^a|%#p|%8B|%+6Y", "3| 1|00021|SUN|am| January|+02021"],
  ["%s.%3N %N %q", "1609646706.070 070000000 1"],
  ["%z %:z %::z %:::z", "+0000 +00:00 +00:00:00 +00"],
  ["%% %Q %", "% %Q %"],
])("formats %s", (format, expected) => {
  expect(formatTime(format, winter, timeZone(undefined))).toBe(expected);
});

it.each([
  ["America/New_York", "23:05 EST -0500", "08:00 EDT -0400"],
  [":Europe/London", "04:05 GMT +0000", "13:00 BST +0100"],
  ["Australia/Sydney", "15:05 AEDT +1100", "22:00 AEST +1000"],
  ["Asia/Kathmandu", "09:50 +0545 +0545", "17:45 +0545 +0545"],
  ["NZ-CHAT", "17:50 +1345 +1345", "00:45 +1245 +1245"],
  ["W-SU", "07:05 MSK +0300", "15:00 MSK +0300"],
  ["GB-Eire", "04:05 GMT +0000", "13:00 BST +0100"],
  ["Europe/Jersey", "04:05 GMT +0000", "13:00 BST +0100"],
  ["Europe/Minsk", "07:05 +03 +0300", "15:00 +03 +0300"],
  ["JST-9", "13:05 JST +0900", "21:00 JST +0900"],
  ["CET-1CEST,M3.5.0,M10.5.0/3", "05:05 CET +0100", "14:00 CEST +0200"],
  ["<-04>4<-03>,M9.1.6/24,M4.1.6/24", "01:05 -03 -0300", "08:00 -04 -0400"],
  ["Nowhere/Land", "04:05 Nowhere +0000", "12:00 Nowhere +0000"],
])("knows the seasons of %s", (name, ...expected) => {
  expect([winter, summer].map((time) => formatTime("%R %Z %z", time, timeZone(name)))).toEqual(expected);
});

it("reaches times before 1970 and past the range of a Date", () => {
  const format = (seconds) => formatTime("%F %T", { seconds, nanoseconds: 0 }, timeZone("UTC"));
  expect([format(-1), format(1e13)]).toEqual(["1969-12-31 23:59:59", "+318857-05-20 17:46:40"]);
});
