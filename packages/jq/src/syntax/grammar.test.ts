import { Budget } from "@x/kernel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonParser, parseJsonValues } from "../json/parser.ts";
import { JsonError } from "../json/tokens.ts";
import { Grammar, parseModule } from "./grammar.ts";
import { ProgramError } from "./tree.ts";

const programs = [
  'import "m" as m {a: 1}; def f($a; g): $a + g; [f(1; .b?)] | @csv "x\\(.[1:2])\\n"',
  "reduce .[] as [$a, {b: $c, $d}] ?// $a ({}; .[$a] += -$c) | label $out | .., break $out",
  'if .a and .b then {a, "b": 1, (.c): 2 | 3, $__loc__} elif 1e3 < 2 then try error catch . else .x //= 1 end # note',
  'foreach (1, 2) as $x (0; . * 2; [$x, .]) | .a.[0]."b"[]',
];
const documents = ['{"a":[1,-2.50,true,null,{"b":"c\\u00e9\\n"}],"":1e400} 12 "x"'];

function mutationsOf(texts) {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(4),
    fc.constantFrom("", ...'()[]{}"\\|,:;.$?@#-=1e \n', "\\(", " as ", "def "),
  );
  return fc
    .tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([text, edits]) =>
      edits.reduce(
        (sofar, [at, cut, insert]) =>
          sofar.slice(0, at % sofar.length) + insert + sofar.slice((at % sofar.length) + cut),
        text,
      ),
    );
}

test("the grammar is valid", () => {
  expect(() => new Grammar({ validate: true })).not.toThrow();
});

test.each(programs)("parses %s", (program) => {
  expect(parseModule(program, new Budget()).body.kind).not.toBe("identity");
});

test("a mutated program is a program, or a syntax error with a position", () => {
  const property = fc.property(mutationsOf(programs), (source) => {
    try {
      expect(parseModule(source, new Budget()).body.kind).toBeTypeOf("string");
    } catch (error) {
      expect(error).toBeInstanceOf(ProgramError);
      expect(error.span.start).toBeLessThanOrEqual(source.length);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 1500 });
});

test.each(["(", "[", "-", "{a:", "try ", "reduce ", ". as [", '"\\('])("deep nesting of %s is an error", (opener) => {
  expect(() => parseModule(opener.repeat(5000), new Budget())).toThrow(ProgramError);
});

test("mutated JSON gives the same values or error, however it is cut into pieces", () => {
  const outcome = (parse) => {
    try {
      return parse();
    } catch (error) {
      expect(error).toBeInstanceOf(JsonError);
      return error.message;
    }
  };
  const inPieces = (text) => {
    const parser = new JsonParser(new Budget());
    const values = [];
    for (const piece of [...text, undefined]) {
      if (piece === undefined) parser.end();
      else parser.push(piece);
      for (let value = parser.next(); value !== undefined; value = parser.next()) values.push(value);
    }
    return values;
  };
  const property = fc.property(mutationsOf(documents), (text) => {
    expect(outcome(() => inPieces(text))).toEqual(outcome(() => parseJsonValues(text, new Budget())));
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});
