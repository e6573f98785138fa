import { expect, test } from "vitest";
import {
  createShell,
  defaultLimits,
  interruptAfterMs,
  interruptAfterSteps,
  interruptAt,
  interruptOnAny,
} from "../index.ts";

const runaways = {
  timeoutMs: [50, "sleep 9"],
  maxSteps: [5000, "while :; do :; done"],
  maxCommands: [50, "while :; do :; done"],
  maxLoopIterations: [50, "echo | sed ':a;ba'"],
  maxShellRounds: [50, "while :; do :; done"],
  maxAwkRounds: [50, "awk 'BEGIN { while (1); }'"],
  maxSedRounds: [50, "echo | sed ':a;ba'"],
  maxJqRounds: [50, "jq -n 'until(false; .)'"],
  maxCallDepth: [20, "f() { f; }; f"],
  maxSubstitutionDepth: [5, "f() { : $(f); }; f"],
  maxScriptSize: [100, 'eval ": $(printf %200s)"'],
  maxTokens: [50, 'eval ": $(echo {1..99})"'],
  maxNesting: [10, `${"{ ".repeat(20)}:; ${"} ".repeat(20)}`],
  maxStringSize: [1000, "s=x; while :; do s+=$s; done"],
  maxArgumentSize: [10, "IFS=abcdefghijk; set -- $PWD"],
  maxHereDocumentSize: [100, 'cat <<<"$(printf %200s)"'],
  maxArrayElements: [100, "while :; do a+=(x); done"],
  maxBraceResults: [100, ": {1..20}{1..20}"],
  maxGlobResults: [10, ": /bin/*"],
  maxPatternSteps: [100, "printf %0999d1 | grep -E '^(0*)*(0*)*(0*)*\\1\\2\\3$'"],
  maxOutputBytes: [1000, "yes"],
  maxMemoryBytes: [1e6, "while :; do a[n++]=$(printf %9999s); done"],
  maxFileSystemBytes: [1e5, "yes >f"],
  maxFileSystemEntries: [10, "touch {1..20}"],
  maxArchiveBytes: [1000, "seq 1000 | gzip | zcat"],
  maxProcesses: [10, "while :; do sleep 9 & done"],
  maxDescriptors: [10, "while :; do exec {fd}</dev/null; done"],
};

test.each(Object.keys(defaultLimits))("%s stops a run by name, and the session goes on", async (limit) => {
  const [value, script] = runaways[limit];
  const shell = createShell({ limits: { [limit]: value } });
  const result = await shell.run(`trap 'echo caught' EXIT ERR; sleep 9 &\n${script} || echo caught`);
  expect(result).toMatchObject({ limit, exitCode: limit === "timeoutMs" ? 124 : 125 });
  expect(result.stderr).toContain(limit);
  expect(result.stdout).not.toContain("caught");
  expect((await shell.run("jobs -r; echo ok")).stdout).toBe("ok\n");
});

test.each(["tar cf a f g; tar xf a", "zip -q a f g; unzip -qo a"])(
  "maxArchiveBytes counts all members: %s",
  async (script) => {
    const run = (maxArchiveBytes) => createShell({ limits: { maxArchiveBytes } }).run(`seq 100 | tee f > g; ${script}`);
    expect([(await run(583)).limit, (await run(584)).exitCode]).toEqual(["maxArchiveBytes", 0]);
  },
);

test.each([
  "[[ $s < x ]]",
  "case $1 in x) ;; esac",
  "declare -A m; m[${a[1]}]=1",
  '[ -f "${a[@]}" ]',
  'unset "${a[*]}"',
  "alias >/dev/null",
  "set >/dev/null",
])("a long value is paid for by its length, so that a loop over it still sees the clock: %s", async (script) => {
  const shell = createShell({ env: { s: "x".repeat(100_000) }, limits: { maxSteps: 20_000 } });
  expect((await shell.run('a[1]=$s; alias long="$s"')).exitCode).toBe(0);
  const run = (rounds) => shell.run(`set -- "$s"; for i in {1..${rounds}}; do ${script}; done 2>&-`);
  expect([(await run(1)).limit, (await run(20)).limit]).toEqual([undefined, "maxSteps"]);
});

test.each([
  ["maxTokens", `: $'${"\\n".repeat(200)}'`],
  ["maxTokens", `cat <<-E\n${"\ta\n".repeat(200)}E`],
  ["maxTokens", "printf 'k%s = 1\\n' {1..50} | yq -p toml ."],
  ["maxScriptSize", "printf 'k: a%2000sb' | yq ."],
  ["maxArgumentSize", "declare -u y=é$(printf %200s)"],
])("what is read in one go is held to %s (%#)", async (limit, script) => {
  const limits = { maxTokens: 100, maxScriptSize: 1000, maxArgumentSize: 100 };
  expect((await createShell().run(script)).exitCode).toBe(0);
  expect((await createShell({ limits }).run(script)).limit).toBe(limit);
});

test("the strict preset", async () => {
  expect((await createShell({ limits: "strict" }).run("for i in {1..20000}; do :; done")).limit).toBe("maxCommands");
});

test.each([
  [interruptAfterSteps(5000), "while :; do :; done", "more than 5000 steps"],
  [interruptOnAny(() => false, interruptAfterMs(30)), "sleep 9", "more than 30 ms"],
  [interruptAt(0), "sleep 9", "the deadline has passed"],
])("an interrupt stops a run that computes or waits", async (interrupt, script, reason) => {
  expect(await createShell().run(script, { interrupt })).toMatchObject({
    exitCode: 130,
    stderr: `nacre: the run was interrupted: ${reason}\n`,
  });
});
