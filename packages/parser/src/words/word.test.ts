import { expect, test } from "vitest";
import { decodeAnsiQuotes, parse, parseArrayLiteral, parseQuotedText, parseReference, parseWord } from "../index.ts";

const partsOf = (word, options) => parse(`: ${word}`, options).body[0].words[1].parts;
const literal = (value) => ({ type: "Literal", value });
const operand = (...parts) => [{ parts: [{ operation: { word: { parts } } }] }];

test.each([
  ["a\\ b'c'$", [literal("a"), { type: "Escaped", value: " " }, literal("b"), { value: "c" }, literal("$")]],
  ['"\\a\\$"', [{ parts: [literal("\\a"), { type: "Escaped", value: "$" }] }]],
  ["$12$a\\\nb", [{ name: "1" }, literal("2"), { name: "ab" }]],
  ["@(a b|$c)", [literal("@(a b|"), { name: "c" }, literal(")")]],
  ["a<(b)", [literal("a"), { type: "ProcessSubstitution" }]],
  ["$((a) )", [{ type: "CommandSubstitution" }]],
  ["$(case a in b) c;; esac)", [{ script: { body: [{ type: "Case" }] } }]],
  ["$(($'\\x31'))", [{ expression: { parts: [{ type: "AnsiQuoted", value: "1" }] } }]],
  ["$'a\0b'", [{ type: "AnsiQuoted", value: "a" }]],
  ["$[a[1]]", [{ expression: { text: "a[1]" } }]],
  ["`a \\`b\\``", [{ script: { body: [{ words: [{}, { parts: [{ backquoted: true }] }] }] } }]],
  ["`if`", [{ type: "BadSubstitution", form: "command" }]],
  ["\"${a-'$b}'}\"", operand(literal("'"), { name: "b" }, literal("}'"))],
  ["\"${a-$'\\t'}\"", operand({ type: "AnsiQuoted", value: "\t" })],
  ["\"${a#'b'}\"", [{ parts: [{ operation: { pattern: { parts: [{ type: "SingleQuoted" }] } } }] }]],
])("the parts of %j", (word, parts) => {
  expect(partsOf(word)).toMatchObject(parts);
});

test.each([
  ["${#}", { name: "#" }],
  ["${##}", { name: "#", operation: { kind: "Length" } }],
  ["${###}", { name: "#", operation: { kind: "Remove" } }],
  ["${#a[@]}", { subscript: "@", operation: { kind: "Length" } }],
  ["${!}", { name: "!", indirect: false }],
  ["${!a@}", { indirect: false, operation: { kind: "Names", form: "@" } }],
  ["${!a@Q}", { indirect: true, operation: { kind: "Transform", operator: "Q" } }],
  ["${!a[*]}", { operation: { kind: "Keys" } }],
  ["${a: b?1:2 :3}", { operation: { offset: { text: " b?1:2 " }, length: { text: "3" } } }],
  ["${a///}", { operation: { operator: "//", pattern: { text: "/" } } }],
  ["${a/#/b/c}", { operation: { operator: "/#", pattern: { text: "" }, replacement: { text: "b/c" } } }],
  ["${a,,b}", { operation: { kind: "ChangeCase", operator: ",," } }],
  ...["${}", "${a b}", "${#a-b}", "${a[]}", "${a:}", "${${a}}"].map((text) => [
    text,
    { type: "BadSubstitution", text },
  ]),
])("%s", (word, part) => {
  expect(partsOf(word)).toMatchObject([part]);
});

test("options change how words are read", () => {
  expect(() => partsOf("@(a)", { extglob: false })).toThrow("unexpected token `('");
  expect(parse("[[ a == @(a) ]]", { extglob: false }).body).toHaveLength(1);
  expect(partsOf('"${a-\'}"', { posix: true })).toMatchObject(operand(literal("'")));
});

test.each([
  ["\\n\\e\\q\\'", "\n\x1b\\q'"],
  ["\\101\\x41\\u41\\cA\\c?", "AAA\x01\x7f"],
  ["\\xc3\\xa9\\xff\\xc3", "é\udcff\udcc3"],
  ["\\U1F600\\ud800", "😀\udced\udca0\udc80"],
  ["a\\0b", "a"],
])("decodes $'%s'", (text, value) => {
  expect(decodeAnsiQuotes(text)).toBe(value);
});

test("parses the fragments that bash reads at run time", () => {
  expect(parseWord("a; 'b'").parts).toMatchObject([literal("a; "), { type: "SingleQuoted" }]);
  expect(parseQuotedText("'$a\"").parts).toMatchObject([literal("'"), { name: "a" }, literal('"')]);
  expect(parseArrayLiteral("(a [b c]+=d)").elements).toMatchObject([{ append: false }, { append: true }]);
  expect(() => parseArrayLiteral("(a) b")).toThrow("unexpected token `b'");
  expect(parseReference("a[b[1] + 1]")).toMatchObject({ name: "a", subscript: { text: "b[1] + 1" } });
  expect(parseReference("a[@]")).toEqual({ name: "a", subscript: "@" });
  for (const text of ["", "1a", "a[]", "a[1]b]", "a['1]"]) expect(parseReference(text)).toBeUndefined();
});
