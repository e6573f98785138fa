import { expect, test } from "vitest";
import { applyMode, formatMode, parseMode } from "./modes.ts";

test.each([
  ["755", 0o644, false, 0o755],
  ["+x", 0o644, false, 0o755],
  ["+w", 0o444, false, 0o644],
  ["=rw", 0o777, false, 0o644],
  ["a=rw", 0o777, false, 0o666],
  ["go=", 0o755, false, 0o700],
  ["u+x-w,g=u,o=g-x", 0o600, false, 0o554],
  ["a+X", 0o644, false, 0o644],
  ["a+X", 0o744, false, 0o755],
  ["a+X", 0o600, true, 0o711],
  ["ug+s,+t", 0o755, false, 0o7755],
  ["o+s,u+t", 0o755, false, 0o755],
  ["755", 0o6777, true, 0o6755],
  ["00755", 0o6777, true, 0o755],
  ["=755", 0o6777, true, 0o755],
  ["g=rx", 0o2777, true, 0o2757],
  ["g-s", 0o2777, true, 0o777],
  ["-022", 0o777, false, 0o755],
])("%s applies to %i", (text, before, directory, after) => {
  expect(applyMode(parseMode(text), before, { directory, umask: 0o22 })).toBe(after);
});

test.each(["", "u", "8", "10000", "u+z", "u+x,", "u+111", "+1+x", "g=uo", "755,u+x"])("%j is no mode", (text) => {
  expect(parseMode(text)).toBeUndefined();
});

test("modes are shown as ls shows them", () => {
  expect(formatMode({ type: "directory", mode: 0o1777 })).toBe("drwxrwxrwt");
  expect(formatMode({ type: "file", mode: 0o7740 })).toBe("-rwsr-S--T");
});
