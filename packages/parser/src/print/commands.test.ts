import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { parse, printCommand, printFunction } from "../index.ts";

test.each([
  "a=1 b=(1   2 [3]=x) c  $'d\\'e' $\"f\" g\\\nh",
  "a >b 2>&1 <&- 3<>c {d}>e &>f >&g 4>&5- <&3 1>h 0<i >&$j <<<k",
  "a & b &\nc | d |& e && ! f || time -p g",
  "( a; b ) >c; { a; b & } 2>d",
  "if a; b; then c; elif d; then e; elif f; then g; else h; fi",
  "while a; do b; done; until a & do b & done",
  "for i; do a; done; for ((i=0;; i++ )) { a; }; select i in a b; do c; done",
  "case a in a|b) c;; d) ;& e) f; g;;& esac; case a in esac",
  "(( a + 1 )); [[ a && ! -f b || ( c == d ) ]]",
  "g() ( a ); function h { b; } >c; coproc name { a; }",
  "a <<E; b\n$c\nE\nd <<-'E' | e\n\tf\nE",
  "a; b <<E\nc\nE\nd; g() { e <<E\nE\n}; f",
  "while a; do b <<E; done <<F\nc\nE\nd\nF",
  'a $(b;c\nd) `e;  f` <(if a; then b; fi) $( (a) ) "${a[1]:-$(b  c)}" $((1+$(a  b)))',
])("prints a function as bash does: %j", (body) => {
  const source = `f() {\n${body}\n} >out`;
  const expected = execFileSync("bash", ["-c", `${source}\ndeclare -f f`], { encoding: "utf8" });
  expect(`${printFunction(parse(source).body[0])}\n`).toBe(expected);
});

test.each([
  ["a   b>c", "a b > c"],
  ["{ a\nb; }&", "{ a; b; } &"],
  ["(a;b)|c", "( a; b ) | c"],
])("prints %j on one line", (source, text) => {
  expect(printCommand(parse(source).body[0])).toBe(text);
});
