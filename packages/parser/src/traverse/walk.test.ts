import { expect, test } from "vitest";
import { parse, parseWord, print, rewrite, walk } from "../index.ts";

const source = `a[$i]=(x [k]=\${b[1]:-$(c)}) d <(e) \${f:1:2} \${g/h/$j} >$k <<E
$(l)
E
if [[ ! ( -f $m && a == b ) ]]; then ((n)); else for o in p; do :; done & fi
case q in r) coproc s ;; esac; t() { while u | v; do (w || x); done; }; for ((;;)); do $((1)); done`;

test("reaches every node once", () => {
  const script = parse(source);
  const expected = new Set();
  JSON.stringify(script, (_, value) => {
    if (value?.type) expected.add(value);
    return value;
  });
  const visited = [];
  walk(script, (node) => void visited.push(node));
  expect(visited.length).toBe(expected.size);
  expect(visited.every((node) => expected.has(node))).toBe(true);
});

test("gives parents, skips, and leaves", () => {
  const events = [];
  walk(parse("a $b"), {
    enter(node, parents) {
      events.push(`${parents.length}>${node.type}`);
      return node.type === "Word" && node.text === "a" ? "skip" : undefined;
    },
    leave: (node, parents) => events.push(`${parents.length}<${node.type}`),
  });
  expect(events.join(" ")).toBe(
    "0>Script 1>SimpleCommand 2>Word 2<Word 2>Word 3>Parameter 3<Parameter 2<Word 1<SimpleCommand 0<Script",
  );
});

test("rewrite copies only what changes", () => {
  const script = parse('a; b "${x:-$(old)}" `old`');
  const changed = rewrite(script, (node) =>
    node.type === "Word" && node.text === "old" ? parseWord("new") : undefined,
  );
  expect(print(changed)).toBe('a\nb "${x:-$(new)}" `new`\n');
  expect(changed.body[0]).toBe(script.body[0]);
  expect(print(script)).toContain("old");
});
