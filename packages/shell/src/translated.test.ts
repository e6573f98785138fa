import { translate } from "@x/translate";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createShell } from "./index.ts";

async function load(source) {
  const url = `data:text/javascript;base64,${Buffer.from(translate(source)).toString("base64")}`;
  return (await import(/* @vite-ignore */ url)).default;
}

async function answer(script, options) {
  const shell = createShell({ limits: { maxLoopIterations: 300 }, ...options });
  const { stdout, stderr, exitCode, limit, denials } = await shell.run(script, { args: ["one", "t w o"] });
  shell.dispose();
  return { stdout, stderr, exitCode, limit, denials };
}

/** The module's `main`, without its strings. */
function codeOf(source) {
  const text = translate(source).replace(/"(?:[^"\\]|\\.)*"/g, '""');
  return text.slice(text.indexOf("function* main"), text.indexOf("const source"));
}

test.each([
  "echo $((1 / 0)); echo same line\necho next $LINENO",
  "for i in 1 2; do for j in 1 2; do c='continue 2'; echo $i$j; $c; break; done; done",
  "for i in a b c; do case $i in a) continue ;; b) break ;; esac; echo no; done; echo $i",
  "break() { echo mine; }; for i in 1 2; do break; done",
  "f() { for ((;;)); do return 3; done; }; f; echo $?; declare -f f; break",
  'while read -r a; do echo "$a"; done <<E | cat\n$1\n$LINENO\nE',
  "cat <<E && (\nbody\nE\necho after) &\nwait",
  "set -x; for i; do x=$i; done; for ((n = 0; n < 1; n++)); do :; done",
  'trap \'echo "$BASH_COMMAND"\' DEBUG; echo "a"; for i in 1; do :; done',
  'set -u; echo "$missing"; echo no',
  "false; case x in x) echo $? ;; esac; false; case x in y) ;; esac; echo $?",
  "readonly i; for i in 1; do echo no; done; echo $?; for 1 in a; do :; done",
  "shopt -s extglob\ncase ab in @(a|b)b) echo yes ;; esac",
  `true${" && true || false".repeat(3000)}`,
])("answers as the interpreter does: %#", async (source) => {
  expect(await answer(await load(source))).toEqual(await answer(source));
});

const leaf = fc.constantFrom(
  ...["true", "false", 'echo "$? $v $i"', "v=$i", "((n += 1))", "[ $((n % 2)) = 0 ]", "echo a | cat", "set -e"],
  ...["break", "continue", "break 2", "continue 2", "eval continue", "return 4", "f", "echo $((1 / n))", "exit 5"],
);

function programs(depth) {
  if (depth === 0) return leaf;
  const inner = programs(depth - 1);
  const list = fc.array(inner, { minLength: 1, maxLength: 3 }).map((commands) => commands.join("\n"));
  const form = (write) => fc.tuple(list, list, inner, inner).map((parts) => write(...parts));
  return fc.oneof(
    leaf,
    form((a, b, c) => `if ${c}; then ${a}; else ${b}; fi`),
    form((a, b, c) => `if ${a}; then ${b}; elif ${c}; then :; fi`),
    form((a) => `for i in 1 2; do ${a}; done`),
    form((a) => `for ((k${depth} = 0; k${depth} < 2; k${depth}++)); do ${a}; done`),
    form((a, _, c) => `while ((w++ % 3 < 2)) && ${c}; do ${a}; done`),
    form((a, _, c) => `until ((u++ % 3 == 2)) || ${c}; do ${a}; done`),
    form((a, b) => `case $i in 1) ${a} ;; 2 | 3) ${b} ;; esac`),
    form((a, _, c, d) => `${c} || { ${a}; } && ${d}`),
    form((a) => `! { ${a}; }`),
    form((a) => `( ${a} )`),
    form((a) => `{ ${a}; } 2>&1`),
    form((a) => `true | { ${a}; }`),
  );
}

test("generated programs answer as interpreted ones do, with native loops and branches", async () => {
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const property = fc.asyncProperty(programs(2), programs(3), fc.boolean(), async (body, main, traps) => {
    const trap = traps ? "trap 'echo ERR $LINENO' ERR" : "";
    const source = `${trap}\nf() { ((d++ < 5)) || return; ${body}; }\n${main}\necho "$? $n"`;
    expect(await answer(await load(source))).toEqual(await answer(source));
    const code = codeOf(source);
    expect(count(code, /\b(?:for|while) \(/g)).toBe(count(source, /\bdone\b/g));
    expect(count(code, /\belse\b(?! if)/g)).toBe(count(source, /\bfi\b/g));
    expect(count(code, /\bswitch\b/g)).toBe(count(source, /\besac\b/g));
  });
  await fc.assert(property, { seed: 3, numRuns: 150 });
}, 30_000);

test("a script's text never becomes code", async () => {
  const text = fc.string({
    unit: fc.constantFrom(...'"`\\\n\r\u2028$ {}();é', "*/", "${x}", "</script>"),
    minLength: 1,
  });
  const scriptWith = (word) =>
    `# ${word.split("\n")[0]}\nv='x${word}'; for i in 'x${word}'; do printf %s "$v" "$i" 'x${word}'; done`;
  const property = fc.asyncProperty(text, async (word) => {
    expect(codeOf(scriptWith(word)).replace(/\d+/g, "")).toBe(codeOf(scriptWith("a")).replace(/\d+/g, ""));
    expect(translate(scriptWith(word))).not.toContain("</script");
    expect((await answer(await load(scriptWith(word)))).stdout).toBe(`x${word}`.repeat(3));
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test.each(["echo started; rm a", 'c=rm; "$c" a; echo "$?"'])("the permit holds for %s", async (source) => {
  const options = {
    permit: { default: "allow", rules: [{ action: "deny", match: { kind: "cmd-name", name: "rm" } }] },
    files: { a: "" },
  };
  const translated = await answer(await load(source), options);
  expect(translated.denials).toHaveLength(1);
  expect(translated).toEqual(await answer(source, options));
});

test.each([
  ["while :; do :; done", { maxLoopIterations: 10 }],
  ["for ((;;)); do :; done", { timeoutMs: 30 }],
  ["f() { if :; then f; fi; }; f", { maxCallDepth: 5000 }],
  ['x=a; while :; do x="$x$x"; done', { maxStringSize: 1000 }],
])("limits stop %s", async (source, limits) => {
  expect((await answer(await load(source), { limits })).limit).toBe(Object.keys(limits)[0]);
});

test("a module shares its shell's session, and runs under runSync", async () => {
  const shell = createShell();
  shell.runSync(await load('greet() { echo "hello $name"; }'));
  expect(shell.runSync("name=you; greet").stdout).toBe("hello you\n");
  expect(() => shell.runSync({ format: 2, main() {} })).toThrow("another version");
});

test("what a module cannot do is a named error", async () => {
  const late = await answer(await load("eval 'shopt -s expand_aliases'; alias a=b\na"));
  expect(late).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("aliases cannot apply") });
});
