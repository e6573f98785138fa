import { expect, test } from "vitest";
import { parse, printCommand } from "../index.ts";

test.each([
  ["a", "SimpleCommand"],
  ["a &", "Background"],
  ["a && b | c", "AndOr"],
  ["! a", "Pipeline"],
  ["time", "Pipeline"],
  ["a=1 if", "SimpleCommand"],
  [">file {", "SimpleCommand"],
  ["{a,b}", "SimpleCommand"],
  ["((a) )", "Subshell"],
  ["((a); (b))", "Subshell"],
  ["(((a)))", "ArithmeticCommand"],
  ["if (a) then { b; } fi", "If"],
  ["until a; do b; done", "While"],
  ["for in in in; do a; done", "For"],
  ["for do do a; done", "For"],
  ["for a\n{ b; }", "For"],
  ["for ((;;)) { a; }", "ArithmeticFor"],
  ["select a in b; do c; done", "Select"],
  ["case in in (esac) ;; if|esac) esac", "Case"],
  ["[[ a =~ (b c|d)$ ]]", "ConditionalCommand"],
  ["f() if a; then b; fi", "FunctionDefinition"],
  ["function f (a)", "FunctionDefinition"],
  ["function f ( )\n{ a; }", "FunctionDefinition"],
  ["coproc name { a; }", "Coprocess"],
  ["i\\\nf a; then b; fi", "If"],
])("%j is one %s", (source, type) => {
  expect(parse(source).body.map((statement) => statement.type)).toEqual([type]);
});

test.each([
  ["! ! a", { negated: false, commands: [{}] }],
  ["time -p ! a |& b", { negated: true, timed: "posix", operators: ["|&"] }],
  ["a | time b", { commands: [{}, { words: [{ text: "time" }, { text: "b" }] }] }],
  ["coproc a b", { body: { words: [{ text: "a" }, { text: "b" }] } }],
  ["case a in b) ;& c) d;;& e) f\nesac", { clauses: [";&", ";;&", ";;"].map((terminator) => ({ terminator })) }],
  ["a 2>b {c}<&- 3 >&2", { redirections: [{ descriptor: 2 }, { descriptor: "c" }, { operator: ">&" }] }],
  ["a[1 + 2]+=b c", { assignments: [{ name: "a", subscript: { text: "1 + 2" }, append: true }] }],
  ["a[1 + 2] b=c", { words: [{ text: "a[1 + 2]" }, { type: "Word" }] }],
  ["local a=(b # c\n[d]=e)", { words: [{}, { value: { elements: [{}, { subscript: { text: "d" } }] } }] }],
  ["eval a=(b   c)", { words: [{}, { type: "Word", parts: [{ value: "a=(b c)" }] }] }],
  ["a=(b)c", { assignments: [{ value: { type: "Word", parts: [{ value: "(b)c" }] } }] }],
  [
    "[[ ! a || b < c && -f d ]]",
    { condition: { operator: "||", left: { type: "NegatedTest" }, right: { operator: "&&" } } },
  ],
  ["a 'b\nc' d\\\ne", { line: 2 }],
])("%j", (source, node) => {
  expect(parse(source).body).toMatchObject([node]);
});

test.each([
  ["a <<E\nb $c\nE\n", "b $c\n", ["Literal", "Parameter", "Literal"]],
  ["a <<'E'\nb $c\\\nE\n", "b $c\\\n", ["Literal"]],
  ["a <<-E\n\t\tb\n\tE", "b\n", ["Literal"]],
  ["a <<E\nb\\\nE\nE\n", "bE\n", ["Literal"]],
  ["a <<E $(b\nc)\nd\nE\n", "d\n", ["Literal"]],
  ["a <<E\n$(b\nE\n", "$(b\n", ["BadSubstitution"]],
  ['a <<$x"y"\nb\n$xy\n', "b\n", ["Literal"]],
])("the here-document of %j", (source, text, types) => {
  const body = { text, parts: types.map((type) => ({ type })) };
  expect(parse(source).body).toMatchObject([{ redirections: [{ body }] }]);
});

test.each(["a b;c 'd e'|f&", "time -p a if >b 2>&- 'c'<d", "a >&-b 'c''d' e#f #g", "for a in b do; do (c); done"])(
  "%j reads the same with an alias lookup, under which no word takes the short way",
  (source) => expect(parse(source)).toEqual(parse(source, { aliases: () => undefined })),
);

test("a here-document that is never closed is a warning", () => {
  const warnings = [];
  const script = parse("a <<E\nb", { onWarning: (...warning) => warnings.push(warning) });
  expect(printCommand(script.body[0])).toBe("a <<E\nb\nE\n");
  expect(warnings).toEqual([["here-document at line 1 delimited by end-of-file (wanted `E')", 2]]);
});
