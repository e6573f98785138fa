import { expect, test } from "vitest";
import { analyze } from "../index.ts";

test("finds commands in functions, substitutions and here-documents", () => {
  const { commands, functions } = analyze('f() { a "$(b)"; }\nx=`c` $d <(e) <<E\n${y:-$(g)}\nE');
  expect(
    commands.map(({ name, inFunction, inSubstitution, line }) => [name, inFunction, inSubstitution, line]),
  ).toEqual([
    ["a", "f", false, 1],
    ["b", "f", true, 1],
    [undefined, undefined, false, 2],
    ["c", undefined, true, 2],
    ["e", undefined, true, 2],
    ["g", undefined, true, 3],
  ]);
  expect(functions).toEqual(["f"]);
});

test.each([
  ["'a b'\\c\"d\"$'\\n'", "a bcd\n", true],
  ["'*'", "*", true],
  ["[", "[", true],
  ["{}", "{}", true],
  ["a~", "a~", true],
  ['"/tmp/$x"', "/tmp/", false],
  ["src/*.c", "src/", false],
  ["a[b'c']", "a", false],
  ["a{1..3}", "a", false],
  ["a@(b)", "a", false],
  ["~/a", "", false],
  ["a=~", "a=", false],
])("what is known of %s", (text, prefix, whole) => {
  const word = analyze(`echo ${text}`).commands[0].words[1];
  expect([word.prefix, word.value]).toEqual([prefix, whole ? prefix : undefined]);
});

test("lists the redirections that open files", () => {
  const { redirections } = analyze("a <in >>$log 2>&1 <<<x >&- >&both; { b; } <>rw");
  expect(redirections.map(({ access, target }) => `${access} ${target.value}`)).toEqual([
    "read in",
    "write undefined",
    "write both",
    "read-write rw",
  ]);
});

test.each([
  ["a=$b c+=1 d[i]=${e:=1} $1", "b c i e", "a c d e"],
  ["((a = b + 0x1f, c++, --d, e[f] += 16#g, h == 1))", "b c d e f h", "a c d e"],
  ["read -rp prompt -a list; read; mapfile -t -n 2; printf -v out x", "", "list REPLY MAPFILE out"],
  ["for a in b; do local c=1 d; unset -f e; declare -p f; done", "f", "a c d"],
  ["command getopts ab c; let d=e; exec {f}>x; [[ -v g && h -lt 1 ]]", "e g h", "c OPTARG OPTIND d f"],
])("variables of %s", (source, read, written) => {
  const { variables } = analyze(source);
  expect([variables.read.join(" "), variables.written.join(" ")]).toEqual([read, written]);
});

test("says what only a run can tell", () => {
  const source = "$a *.c >$b; command eval x; : ${!c}; declare -n d; (($e = 1)); builtin $f";
  expect(analyze(source).unknowns.map(({ kind, start, end }) => `${kind} ${source.slice(start, end)}`)).toEqual([
    "command $a",
    "argument *.c",
    "file $b",
    "code command eval x",
    "argument ${!c}",
    "variable ${!c}",
    "variable d",
    "variable $e = 1",
    "command $f",
  ]);
});
