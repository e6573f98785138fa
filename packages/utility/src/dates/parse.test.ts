import { expect, test } from "vitest";
import { parseDate } from "./parse.ts";
import { timeZone } from "./zones.ts";

/** A Wednesday. */
const now = Date.parse("2024-01-31T10:20:30Z");

function read(text, zone = "UTC") {
  const date = parseDate(text, now, timeZone(zone));
  return date && new Date(date.time).toISOString().replace(".000Z", "");
}

test.each([
  ["", "2024-01-31T00:00:00"],
  ["now", "2024-01-31T10:20:30"],
  ["@-1.25", "1969-12-31T23:59:58.750Z"],
  ["2020-07-01T12:30:45.5+02:00", "2020-07-01T10:30:45.500Z"],
  ["Thu, 04 Jul 1996 01:02:03 -0700", "1996-07-04T08:02:03"],
  ["Thu Jul  4 01:02:03 EDT 1996", "1996-07-04T05:02:03"],
  ["Sept 3, 68 2:30 p.m.", "2068-09-03T14:30:00"],
  ["7/4/69 12am", "1969-07-04T00:00:00"],
  ["15-jan-2001 (a (nested) comment)", "2001-01-15T00:00:00"],
  ["20200229 1230", "2020-02-29T12:30:00"],
  ["next month", "2024-03-02T10:20:30"],
  ["1 week 2 days ago", "2024-02-05T10:20:30"],
  ["2024-03-01 -1 day", "2024-02-29T00:00:00"],
  ["12:00 +1 day", "2024-02-01T11:00:00"],
  ["wednesday", "2024-01-31T00:00:00"],
  ["next wed", "2024-02-07T00:00:00"],
  ["last friday 9:00", "2024-01-26T09:00:00"],
  ['TZ="Asia/Tokyo" 2020-01-01', "2019-12-31T15:00:00"],
])("%j", (text, expected) => {
  expect(read(text)).toBe(expected);
});

test.each(["2023-02-29", "24:00", "13pm", "1:00 2:00", "noon", "@", "@1 day", "1.5 days", "ago", "9999999 years"])(
  "%j is no date",
  (text) => expect(read(text)).toBeUndefined(),
);

test("days move the wall clock, and hours pass", () => {
  expect(read("2024-03-09 12:00 1 day", "America/New_York")).toBe("2024-03-10T16:00:00");
  expect(read("2024-03-09 12:00 24 hours", "America/New_York")).toBe("2024-03-10T17:00:00");
  expect(read("2024-03-10 02:30", "America/New_York")).toBeUndefined();
});

test("nanoseconds are exact", () => {
  expect(parseDate("@1700000000.1234567899", now, timeZone("UTC"))).toMatchObject({ nanoseconds: 123_456_789 });
});
