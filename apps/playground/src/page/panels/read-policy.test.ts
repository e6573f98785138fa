import { expect, test } from "vitest";
import { defaultPolicy } from "../sample.ts";
import { readPolicy } from "./read-policy.ts";

test("the sample's policy is valid", () => {
  expect(readPolicy(defaultPolicy)).toMatchObject({ policy: { default: "allow" }, faults: [] });
});

test.each([
  ['{"default": "allow",}', "}", "not JSON: property name expected"],
  ['{"default": "deny", "default": "allow"}', '"default"', "given twice"],
  ['{"default": "allow"} // why', "// why", "not JSON"],
  ['{"default": "allow", "rule": []}', '"rule"', "Unrecognized key"],
  ['{"default": "allow", "rules": [{"action": "deny"}]}', "{", "match: "],
  ['{"default": "allow", "rulesets": [[{"action": "no", "match": {"kind": "env", "name": "A"}}]]}', '"no"', "action: "],
  ['{"default": "ask", "learnt": []}', '"learnt"', "only from your answers"],
  ["[]", "[", "expected object"],
  ["", "", "not JSON: value expected"],
])("%s is faulted at %s", (text, place, message) => {
  const { policy, faults } = readPolicy(text);
  const [{ offset, length, message: said }] = faults;
  expect([policy, text.slice(offset, offset + length), said]).toEqual([
    undefined,
    place,
    expect.stringContaining(message),
  ]);
});
