import { Refused, Stop, SystemError } from "@x/kernel";
import { expect, test } from "vitest";
import { SystemError as OtherSystemError } from "./files/errors.ts";
import { Stop as OtherStop } from "./limits/stop.ts";

test("a failure from another copy of the kernel is recognized, and as nothing else", () => {
  const kindsOf = (value) => [SystemError, Refused, Stop].filter((kind) => value instanceof kind);
  expect(OtherSystemError).not.toBe(SystemError);
  expect(kindsOf(new OtherSystemError("EIO"))).toEqual([SystemError]);
  expect(kindsOf(new Refused({ explanation: "" }))).toEqual([SystemError, Refused]);
  expect(kindsOf(new OtherStop(125, ""))).toEqual([Stop]);
  expect([null, "EIO", new Error()].flatMap(kindsOf)).toEqual([]);
});
