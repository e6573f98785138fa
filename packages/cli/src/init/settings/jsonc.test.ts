import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJsonc } from "../../permit/clients/jsonc.ts";
import { patchJsonc } from "./jsonc.ts";

test.each([
  ["", '{\n  "n": {\n    "x": [1, 2]\n  }\n}\n'],
  ['{"a":1}', '{"a":1, "n": { "x": [1, 2] }}'],
  ['{\n\t"a": 1 // why\n}', '{\n\t"a": 1, // why\n\t"n": {\n\t\t"x": [1, 2]\n\t}\n}'],
  ['{\r\n "a": 1,\r\n // "b": 2\r\n}\r\n', '{\r\n "a": 1,\r\n // "b": 2\r\n "n": {\r\n  "x": [1, 2]\r\n },\r\n}\r\n'],
  ['{"n": {"x": [\n    1 /* one */\n]}}', '{"n": {"x": [\n    1, /* one */\n    2\n]}}'],
])("a member is added to %j in its style, and can be taken out again", (before, after) => {
  expect(patchJsonc(before, { ...parseJsonc(before), n: { x: [1, 2] } })).toBe(after);
  expect(patchJsonc(after, parseJsonc(before))).toBe(before || "{}\n");
});

test("any value can be made of any other, and no comment between members is lost", () => {
  const gap = fc.constantFrom("", " ", "\n", "\n  ", " // c\n", " /* c */ ", "\n  // c\n  ");
  const key = fc.constantFrom("a", "b", "c", "d");
  const member = fc.oneof(fc.nat(3), fc.array(fc.nat(3), { maxLength: 3 }), fc.dictionary(key, fc.nat(3)));
  const table = fc.dictionary(key, member);
  const property = fc.property(table, table, fc.infiniteStream(gap), fc.boolean(), (from, to, gaps, trails) => {
    const pad = (text) => gaps.next().value + text + gaps.next().value;
    const members = Object.entries(from).map(([name, value]) => pad(`"${name}": ${JSON.stringify(value)}`));
    const text = `{${members.join(",")}${trails && members.length > 0 ? pad(",") : pad("")}}`;
    const patched = patchJsonc(text, to);
    expect(parseJsonc(patched)).toEqual(to);
    expect(patched.match(/ c\b/g)).toEqual(text.match(/ c\b/g));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
