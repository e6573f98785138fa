import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, ParseError, parse, print } from "../index.ts";

/** The tree without its layout. */
function shape(tree) {
  const text = JSON.stringify(tree, function (key, value) {
    const isLayout = key === "text" ? this.type !== "Comment" : ["start", "end", "line", "follows"].includes(key);
    return isLayout ? undefined : value;
  });
  return JSON.parse(text);
}

test.each([
  ["a|b&&c;d&", "a | b && c\nd &\n"],
  ["if a;then b;elif c;then d;else e;fi>f", "if a; then\n  b\nelif c; then\n  d\nelse\n  e\nfi > f\n"],
  ["function f { a;}", "f() {\n  a\n}\n"],
  ["case x in(esac|b)a;;c)a;b;&esac", "case x in\n  (esac | b) a ;;\n  c)\n    a\n    b\n    ;&\nesac\n"],
  [">f if 2>&1", "> f if 2>&1\n"],
  ["echo $( (a))", "echo $(\n  (a)\n)\n"],
  ["{ cat<<-'E'|a\n\t$x\n\tE\nb;}", "{\n  cat <<-'E' | a\n$x\nE\n  b\n}\n"],
  ["cat <<fi\n$(if a;then b;fi)\nfi", "cat <<fi\n$(\n  if a; then\n    b\n  fi\n)\nfi\n"],
  ["cat <<E\n$(cat <<-E\n\tE\n)\nE", "cat <<END1\n$(cat <<-E\nE\n)\nEND1\n"],
  ["echo $(cat <<E)\nExit (1)\nEND1)\nE", "echo $(cat <<END11\nExit (1)\nEND1)\nEND11\n)\n"],
  ["cat <<E\nExit (1)\nE", "cat <<E\nExit (1)\nE\n"],
  ["echo `echo a\\\\`", "echo `echo a\\\\\\\\`\n"],
  ["a <<E\n$(b <<'\\')\nE", "a <<E\n$(b <<'END1'\nEND1\n)\nE\n"],
  ["for $(a <<E) do b;done\nE\nc", "for '$(a <<E)'; do\n  b\ndone\nc\n"],
  ["<(a <<E)() { b;}\nE\nc", "function '<(a <<E)' () {\n  b\n}\nc\n"],
  ["coproc $(a <<E) { b;}\nE\nc", "coproc '$(a <<E)' { b; }\nc\n"],
  ["(($'$(a)'))", "(($'$(a)'))\n"],
  ["echo a\\", "echo a\\\\\n"],
  ["echo $'\\xff\\n\\''", "echo $'\\377\\n\\''\n"],
])("prints %j", (source, expected) => {
  expect(print(parse(source))).toBe(expected);
});

// The two exceptions that docs/parser.md names.
test.each([`(('$"'"'))`, "${$(<<\\')};r"])("%j parses, but its print is not the same tree", (source) => {
  const script = parse(source);
  const printed = print(script);
  expect(() => expect(shape(parse(printed))).toEqual(shape(script))).toThrow();
});

test("keeps comments where they were", () => {
  const source = `#!/bin/bash
# first
f() { # opens
  a=(
    1 # one
    # two
    2
  )
  b && # then
    c
  # last
}
if a; then
  b # yes
else # no
  x=$(
    # inside
    c
  )
fi # done
`;
  expect(print(parse(source, { comments: true }))).toBe(source);
  expect(print(parse(source))).not.toContain("#");
});

const oneOf = fc.constantFrom;
const node = (type, fields, optional = []) =>
  fc.record(
    { type: fc.constant(type), ...fields },
    { requiredKeys: ["type", ...Object.keys(fields).filter((key) => !optional.includes(key))] },
  );
const some = (item, minLength = 1) => fc.array(item, { minLength, maxLength: minLength + 1 });
const name = oneOf("a", "b_1", "Xy");
const anyText = fc.string({ unit: oneOf(..."a '\"\\$`#(){};\n\té"), maxLength: 4 });
const literal = (...values) => node("Literal", { value: oneOf(...values) });
const wordOf = (parts) => ({ type: "Word", parts });
const plainWord = literal("x", "1.c").map((part) => wordOf([part]));
/** The parser makes one literal of each run of text. */
const apart = (parts) => parts.filter((part, index) => part.type !== "Literal" || parts[index - 1]?.type !== "Literal");
const chain = (operands, operator, build) =>
  fc
    .tuple(some(operands, 2), operator, operator)
    .map(([items, ...between]) => build(items, between.slice(3 - items.length)));

/** Trees such as the parser makes, nested up to a depth. */
function statements(depth) {
  const list = depth > 0 ? some(statements(depth - 1)) : undefined;
  const operation = fc.oneof(
    fc.record({ kind: oneOf("Default"), operator: oneOf(..."-=?+"), colon: fc.boolean(), word: plainWord }),
    fc.record({ kind: oneOf("Remove"), operator: oneOf("#", "%%"), pattern: plainWord }),
    fc.record({ kind: oneOf("Replace"), operator: oneOf("/", "//", "/#"), pattern: plainWord, replacement: plainWord }),
    fc.record({ kind: oneOf("Length") }),
  );
  const parameter = { name, braced: oneOf(true), indirect: oneOf(false), subscript: oneOf("@"), operation };
  const expression = node("ArithmeticText", { parts: literal("1+a", " (a) ").map((part) => [part]) });
  const script = list && node("Script", { body: list });
  const expansion = fc.oneof(
    node("Parameter", parameter, ["subscript", "operation"]),
    node("ArithmeticExpansion", { expression }),
    ...(script ? [node("CommandSubstitution", { backquoted: fc.boolean(), script })] : []),
  );
  const quotedParts = some(fc.oneof(literal("a b", "'#"), node("Escaped", { value: oneOf(..."$`\\") }), expansion));
  const part = fc.oneof(
    literal("w", "*.c", "/p"),
    node("Escaped", { value: oneOf(..." ;'\\$") }),
    node("SingleQuoted", { value: anyText.map((text) => text.replaceAll("'", "")) }),
    node("AnsiQuoted", { value: anyText }),
    node("DoubleQuoted", { parts: quotedParts.map(apart) }),
    expansion,
    ...(script ? [node("ProcessSubstitution", { operator: oneOf("<", ">"), script })] : []),
  );
  const word = some(part).map(apart).map(wordOf);
  const body = anyText.map((text) => wordOf([{ type: "Literal", value: `x${text.replaceAll("\t", "")}\n` }]));
  const redirection = fc.oneof(
    node("Redirect", { descriptor: oneOf(2, "fd"), operator: oneOf("<", ">>", ">&", "<<<"), target: word }, [
      "descriptor",
    ]),
    node("HereDocument", { operator: oneOf("<<", "<<-"), delimiter: oneOf("E", "-E F"), quoted: oneOf(true), body }),
  );
  const redirections = fc.oneof(oneOf([]), oneOf([]), some(redirection));
  const elements = some(node("ArrayElement", { append: oneOf(false), value: word }), 0);
  const value = fc.oneof(word, node("ArrayLiteral", { elements }));
  const assignments = some(node("Assignment", { name, append: fc.boolean(), value }), 0);
  const simple = node("SimpleCommand", { assignments, words: some(word), redirections });
  const test = node("BinaryTest", { operator: oneOf("==", "<", "-lt"), left: word, right: word });
  const condition = fc.oneof(
    node("NegatedTest", { operand: node("GroupedTest", { operand: test }) }),
    node("LogicalTest", { operator: oneOf("&&", "||"), left: test, right: test }),
  );
  const nested = list
    ? [
        ["Group", { body: list }],
        ["Subshell", { body: list }],
        ["If", { branches: some(node("Branch", { condition: list, body: list })), otherwise: list }],
        ["While", { keyword: oneOf("while", "until"), condition: list, body: list }],
        ["For", { name, words: some(word, 0), body: list }],
        ["Select", { name, words: some(word), body: list }],
        ["ArithmeticFor", { initial: expression, condition: expression, step: expression, body: list }],
        [
          "Case",
          {
            subject: word,
            clauses: some(
              node("CaseClause", { patterns: some(word), body: list, terminator: oneOf(";;", ";&", ";;&") }),
              0,
            ),
          },
        ],
      ]
    : [];
  const compound = fc.oneof(
    ...[["ArithmeticCommand", { expression }], ["ConditionalCommand", { condition }], ...nested].map(([type, fields]) =>
      node(type, { ...fields, redirections }, ["otherwise", "words"]),
    ),
  );
  const command = fc.oneof(simple, compound, node("FunctionDefinition", { name: oneOf("f", "if"), body: compound }));
  const pipeline = chain(command, oneOf("|", "|&"), (commands, operators) => ({
    type: "Pipeline",
    commands,
    operators,
    negated: commands.length > 2,
  }));
  const andOr = chain(command, oneOf("&&", "||"), (operands, operators) => ({ type: "AndOr", operands, operators }));
  return fc.oneof(simple, command, command, pipeline, andOr, node("Background", { body: command }));
}

test("print then parse is the identity on generated trees", () => {
  const property = fc.property(node("Script", { body: some(statements(2)) }), (script) => {
    expect(JSON.stringify(sorted(shape(parse(print(script)))))).toBe(JSON.stringify(sorted(shape(script))));
  });
  fc.assert(property, { seed: 3, numRuns: 120, endOnFailure: true });
});

function sorted(value) {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(sorted);
  return Object.keys(value)
    .sort()
    .map((key) => [key, sorted(value[key])]);
}

const samples = [
  'f() { local a=(1 [k]="$2") b+=x; for i in "${a[@]}"; do echo "${i:-${b/x/y}}" `pwd`; done; } # c',
  "case $1 in (a|b*) c <<E | d ;; *) ! time e & ;;& esac\n$x $(y) \\$\nE",
  "while ((i<3)) && [[ ! $a =~ ^(x|y)$ || -f b ]]; do echo $((i++)) $[1] <(a) $'\\n' 2>&1; done",
  "if a; then { b; } elif ((c) ); then coproc d; else for ((;;)) { e ${x:1:2} @(a|b); }; fi {fd}>f",
];
const insertions = [..."\"'`\\$(){}[]<>|&;#!=\n -", "$(", "${", "((", "))", "<<E", "\nE\n", "\\\n", " do ", " fi "];

test("a mutated script gives a syntax error, or a tree that can be analysed and printed", () => {
  const edit = fc.tuple(fc.nat(100), fc.nat(3), oneOf("", ...insertions));
  let trees = 0;
  const property = fc.property(oneOf(...samples), fc.array(edit, { minLength: 1, maxLength: 3 }), (sample, edits) => {
    const source = edits.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), sample);
    let script;
    try {
      script = parse(`${source} \n`, { comments: true });
    } catch (error) {
      if (error instanceof ParseError) return;
      throw error;
    }
    trees++;
    expect(JSON.parse(JSON.stringify(script))).toStrictEqual(script);
    const again = parse(print(script), { comments: true });
    expect(shape(again.body)).toEqual(shape(script.body));
    expect(analyze(again).variables.read.toSorted()).toEqual(analyze(script).variables.read.toSorted());
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
  expect(trees).toBeGreaterThan(300);
});
