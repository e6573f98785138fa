import { describe, expect, test } from "vitest";
import { CommandReader, ParseError, parse, printCommand } from "./index.ts";

function failure(source, options) {
  try {
    parse(source, options);
  } catch (error) {
    expect(error).toBeInstanceOf(ParseError);
    return error;
  }
  throw new Error(`parsed: ${source}`);
}

function* nodesOf(value) {
  if (typeof value !== "object") return;
  if (value.type) yield value;
  for (const child of Object.values(value)) yield* nodesOf(child);
}

const spansOf = (source, options) =>
  [...nodesOf(parse(source, options))].map(({ type, start, end }) => `${type} ${source.slice(start, end)}`);

describe("positions", () => {
  const source = `# note
a=1 b[2]=(c [3]=d) e\\f 'g' $'h' "i $j" \${k:-l} \${} $((m)) <(n) \`o \\$p\` 2>q <<-E && ! r | s &
\t\tt $u
\tE
f() { if (v); then while ((w)); do x; done; elif [[ ! ( -f y || z < 1 ) ]]; then :; fi; } >out
for a in b; do :; done; for ((;;)) { :; }; select a do :; done; coproc c
case a in (b|c) d;; esac`;

  test("every kind of node spans its own text", () => {
    const spans = spansOf(source, { comments: true });
    expect(new Set(spans.map((span) => span.split(" ")[0])).size).toBe(42);
    expect(spans).toEqual(
      expect.arrayContaining([
        ...["Comment # note", "Assignment b[2]=(c [3]=d)", "ArrayLiteral (c [3]=d)", "ArrayElement [3]=d"],
        ...["Escaped \\f", "SingleQuoted 'g'", "AnsiQuoted $'h'", 'DoubleQuoted "i $j"', "Parameter ${k:-l}"],
        ...["BadSubstitution ${}", "ArithmeticExpansion $((m))", "ArithmeticText m", "ProcessSubstitution <(n)"],
        ...["CommandSubstitution `o \\$p`", "Script n", "Redirect 2>q", "HereDocument <<-E", "Parameter $u"],
        ...["Pipeline ! r | s", "Subshell (v)", "While while ((w)); do x; done", "ArithmeticCommand ((w))"],
        ...["Branch elif [[ ! ( -f y || z < 1 ) ]]; then :", "NegatedTest ! ( -f y || z < 1 )", "UnaryTest -f y"],
        ...["LogicalTest -f y || z < 1", "BinaryTest z < 1", "For for a in b; do :; done", "Coprocess coproc c"],
        ...["ArithmeticFor for ((;;)) { :; }", "Select select a do :; done", "CaseClause (b|c) d;;"],
      ]),
    );
  });

  test("every prefix of a script gives a tree within bounds or a ParseError", () => {
    for (let length = 0; length <= source.length; length++) {
      let script: unknown;
      try {
        script = parse(source.slice(0, length));
      } catch (error) {
        expect(error).toBeInstanceOf(ParseError);
      }
      for (const { start, end } of nodesOf(script)) expect(0 <= start && start <= end && end <= length).toBe(true);
    }
  });

  test("text from an alias has the place of its name", () => {
    const aliases = (name) => (name === "a" ? "long text" : undefined);
    const words = spansOf("b; a c; a d", { aliases }).filter((span) => span.startsWith("Word"));
    expect(words).toEqual(["b", "a", "a", "c", "a", "a", "d"].map((text) => `Word ${text}`));
  });
});

describe("errors", () => {
  test.each([
    ["a )", 1, "syntax error near unexpected token `)'", false],
    ["a\nb >", 2, "syntax error near unexpected token `newline'", false],
    ["if a; then fi", 1, "syntax error near unexpected token `fi'", false],
    ["a | ! b", 1, "syntax error near unexpected token `!'", false],
    ["a b=(c)", 1, "syntax error near unexpected token `('", false],
    ["a $(b; ;)", 1, "syntax error near unexpected token `;'", false],
    ["for ((a)); do :; done", 1, "syntax error: arithmetic expression required", false],
    ["[[ a b ]]", 1, "conditional binary operator expected", false],
    ["[[ -f ]]", 1, "unexpected argument `]]' to conditional unary operator", false],
    ["[[ -f", 1, "unexpected argument `newline' to conditional unary operator", false],
    ["[[ (\na > b > ) ]]", 1, "unexpected token `>', expected `)'", false],
    ["[[ a &&", 2, "unexpected token `EOF' in conditional command", true],
    ["a $((b)", 1, "unexpected EOF while looking for matching `)'", true],
    ["if a", 2, "syntax error: unexpected end of file", true],
    ["a &&\n", 2, "syntax error: unexpected end of file", true],
    ['a "b\nc', 1, "unexpected EOF while looking for matching `\"'", true],
    ["a ${b", 1, "unexpected EOF while looking for matching `}'", true],
    ["a $(b", 2, "unexpected EOF while looking for matching `)'", true],
    ["a=(b", 1, "unexpected EOF while looking for matching `)'", true],
  ])("%j", (source, line, message, incomplete) => {
    expect(failure(source)).toMatchObject({ line, message, incomplete });
  });

  test("in an array literal are recoverable", () => {
    expect([failure("a=(b &)").recoverable, failure("a=b &&&").recoverable]).toEqual([true, false]);
  });

  test("show the place", () => {
    const place = { line: 11, column: 4, offset: 5, sourceLine: "\tb ) c", excerpt: "\tb ) c\n\t  ^" };
    expect(failure("a\n\tb ) c\nd", { firstLine: 10 })).toMatchObject(place);
    expect(failure(`${"a ".repeat(5000)})`).excerpt.length).toBeLessThan(200);
  });
});

describe("limits", () => {
  test.each(["$(", "( ", "{ ", "${a-", '"$((', "<(", "if ", "a=($(", "f() { "])("on nested %j", (opening) => {
    const source = opening.repeat(50_000);
    expect(failure(source).limit).toBe("maxNesting");
    expect(failure(source, { limits: { maxNesting: Infinity } }).limit).toBe("maxNesting");
    expect(parse("a $(b)").body).toHaveLength(1);
  });

  test("on size and tokens, even where errors are put off", () => {
    expect(failure("abc", { limits: { maxScriptSize: 2 } }).limit).toBe("maxScriptSize");
    expect(failure("`a b c d`", { limits: { maxTokens: 3 } }).limit).toBe("maxTokens");
    expect(failure(`[[ ${"! ".repeat(300)}a ]]`).limit).toBe("maxNesting");
  });

  test("on aliases that multiply", () => {
    const aliases = (name) => (name.length < 40 ? `${name}a;${name}a` : undefined);
    expect(failure("a", { aliases }).limit).toBe("maxTokens");
    const long = `${"a;".repeat(5000)}#${"-".repeat(1_000_000)}`;
    expect(failure(long, { aliases: (name) => (name === "a" ? "b" : undefined) }).limit).toBe("maxScriptSize");
  });

  test("nested parentheses that are not arithmetic are not read exponentially often", () => {
    const source = `${"$((".repeat(40)}a${") )".repeat(40)}`;
    expect(parse(source, { limits: { maxTokens: 10_000 } }).body).toHaveLength(1);
  });
});

describe("CommandReader", () => {
  test("reads a line at a time, and goes on after an error", () => {
    const reader = new CommandReader("a; b <<E\nc\nE\n\n) d\ne &&\nf");
    expect([reader.next().length, reader.offset, reader.line]).toEqual([2, 13, 4]);
    expect(() => reader.next()).toThrow(ParseError);
    expect(reader.next().map(printCommand)).toEqual(["e && f"]);
    expect(reader.next()).toBeUndefined();
  });

  test("reads its options afresh", () => {
    const options = { extglob: false };
    const reader = new CommandReader("!(a)\n!(a)", options);
    expect(reader.next()[0].type).toBe("Pipeline");
    options.extglob = true;
    expect(reader.next()[0].type).toBe("SimpleCommand");
  });

  test.each([
    [{ ls: "ls -l" }, "ls ls; 'ls'; \\ls", ["ls -l ls", "'ls'", "\\ls"]],
    [{ a: "b 1", b: "a 2" }, "x=1 >f a", ["x=1 a 2 1 > f"]],
    [{ run: "env ", a: "b", b: "c" }, "run run a a", ["env env c a"]],
    [{ outer: "inner 1", inner: "e ", 1: "one", 2: "two" }, "outer 2", ["e one 2"]],
    [{ open: "{", both: "a\nb" }, "open both; }", ["{ a; b; }"]],
    [{ say: 'echo "a' }, 'say b"', ['echo "a b"']],
    [{ a: "echo 2" }, "a>f", ["echo 2 > f"]],
    [{ none: "", a: "b" }, "none a", ["b"]],
  ])("expands %j in %j", (table, source, commands) => {
    const aliases = new Map(Object.entries(table));
    const reader = new CommandReader(source, { aliases: (name) => aliases.get(name) });
    expect(reader.next().map(printCommand)).toEqual(commands);
  });
});
