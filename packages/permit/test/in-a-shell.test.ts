import { setTimeout as sleep } from "node:timers/promises";
import { createShell, defaultRules, readOnlyRules } from "@x/shell";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

const named = (action, name) => ({ action, match: { kind: "cmd-name", name } });
const path = (action, access, glob) => ({ action, match: { kind: "path", access, glob } });
const shellWith = (rules, more = {}, options = {}) =>
  createShell({ files: { f: "1\n" }, permit: { default: "allow", rules, ...more }, ...options });

describe("the check before a run", () => {
  const noRm = [{ ...named("deny", "rm"), reason: "keep it" }];

  test.each(["rm f", "/bin/r''m \"$x\"", "true | env A=1 rm f", "sh -c 'rm f'", "bash <<E\nrm f\nE", "rm f\nfi"])(
    "stops %j",
    async (script) => {
      const { stdout, stderr, exitCode, denials } = await shellWith(noRm).run(`echo ran\n${script}`);
      expect({ stdout, exitCode }).toEqual({ stdout: "", exitCode: 126 });
      expect(stderr).toContain('line 2: rm: the rule "deny cmd-name rm" (permit) refuses it: keep it');
      expect(denials).toMatchObject([
        { command: "rm", rule: "deny cmd-name rm", source: "permit", reason: "keep it", line: 2 },
      ]);
    },
  );

  test.each([
    "false && rm f",
    "g() { rm f; }",
    "rm() { :; }; rm f",
    "exit; rm f",
    "eval 'rm() { :; }'; rm f",
    "cat <<E >/dev/null\nrm f\nE",
  ])("lets %j be", async (script) => {
    expect(await shellWith(noRm).run(`echo ran\n${script}`)).toMatchObject({ stdout: "ran\n", denials: [] });
  });

  test("can reach into every branch, and knows the session's functions", async () => {
    const shell = shellWith(noRm, { precheck: "anywhere" });
    expect(await shell.run("echo ran; if false; then : $(rm f); fi")).toMatchObject({ stdout: "", exitCode: 126 });
    await shell.run("rm() { echo own; }");
    expect((await shell.run("rm f")).stdout).toBe("own\n");
  });

  test("gives a verdict for each command", () => {
    const { commands } = shellWith([...noRm, named("ask", "mv")]).check("ls | xargs rm; mv a b; $tool");
    expect(commands.map(({ action }) => action)).toEqual(["allow", "allow", "deny", "ask", "unknown"]);
  });
});

describe("the check of effects", () => {
  const actionsOf = (rules, script) =>
    shellWith(rules)
      .check(script)
      .commands.map(({ action }) => action)
      .join(" ");

  test.each([
    ["cat f | sort -u 2>/dev/null", "allow allow"],
    ["cat $f *.txt", "allow"],
    ["rm -rf f", "deny"],
    ["echo a > f", "deny"],
    ["{ echo a; } >> $f", "deny allow"],
    ["sed -i s/a/b/ f", "deny"],
    ["cat f | apply_patch", "allow deny"],
    ["sed -n 'w g' f", "deny"],
    ["env A=1 timeout -s KILL 5 command rm f", "allow allow allow deny"],
    ["ls | xargs -n 1 rm", "allow allow deny"],
    ["find . -exec touch {} +", "allow deny"],
    ["bash -c 'tee f'", "allow deny"],
    ["tar tzf a.tgz; unzip -l a.zip; yq .a f; zcat f.gz", "allow allow allow allow"],
    ["tar xf a.tar; unzip a.zip; yq -i .a=1 f; gunzip f.gz", "deny deny deny deny"],
    ["sort $flags f", "unknown"],
    ["awk '{ system($0) }' f", "unknown"],
  ])("under readOnlyRules: %s", (script, actions) => {
    expect(actionsOf(readOnlyRules, script)).toBe(actions);
  });

  test("finds the files of a patch that is in sight", () => {
    const patch = (target) => `*** Begin Patch\n*** Update File: /tmp/a\n*** Move to: ${target}\n*** End Patch`;
    const script = `apply_patch <<'E'\n${patch("/tmp/b")}\nE\napply_patch '${patch("/b")}'; apply_patch "$p"`;
    expect(actionsOf(defaultRules, script)).toBe("allow ask unknown");
  });

  test("follows the directory and the variables that a script sets", () => {
    expect(actionsOf(defaultRules, "cd /tmp; f=a; touch $f; touch /a; touch $g")).toBe("allow allow ask unknown");
  });
});

describe("asking", () => {
  test("the prompter hears of the expanded command, and always is remembered", async () => {
    const questions = [];
    const prompter = (question) => questions.push(question) && "allow-always";
    const shell = shellWith([named("ask", "cat")], { prompter });
    expect(shell.runSync("x=f\ncat $x; cat f").stdout).toBe("1\n1\n");
    expect(questions).toMatchObject([
      {
        summary: "cat f",
        line: 2,
        call: "cat $x",
        rule: named("ask", "cat"),
        suggestion: { kind: "cmd-name", name: "cat" },
      },
    ]);
    expect((await shellWith([named("ask", "cat")], { learnt: shell.learntRules() }).run("cat f")).exitCode).toBe(0);
    expect((await shellWith([named("deny", "cat")], { learnt: shell.learntRules() }).run("cat f")).exitCode).toBe(126);
  });

  test.each([
    ["allow-once", 2, 0],
    ["deny-once", 2, 2],
    ["deny-always", 1, 2],
    ["perhaps", 2, 2],
  ])("%s", async (answer, asked, refused) => {
    let count = 0;
    const { denials } = await shellWith([named("ask", "cat")], { prompter: async () => ++count && answer }).run(
      "cat f; cat f",
    );
    expect([count, denials.length]).toEqual([asked, refused]);
  });

  test("a prompter that fails refuses", async () => {
    for (const prompter of [() => Promise.reject(new Error("gone")), () => JSON.parse("{")]) {
      expect((await shellWith([named("ask", "cat")], { prompter }).run("cat f")).exitCode).toBe(126);
    }
  });

  test("questions come one at a time, and waiting for them is free", async () => {
    const log = [];
    const prompter = async () => {
      log.push("ask");
      await sleep(600);
      log.push("answer");
      return "allow-once";
    };
    const result = await shellWith([named("ask", "cat")], { prompter }, { limits: { timeoutMs: 1000 } }).run(
      "cat f | cat",
    );
    expect(result).toMatchObject({ stdout: "1\n", exitCode: 0 });
    expect(log).toEqual(["ask", "answer", "ask", "answer"]);
  });

  test("one change to one file is one question", async () => {
    const asked = [];
    await shellWith(defaultRules, { prompter: ({ summary }) => asked.push(summary) && "allow-once" }).run(
      "cp -p f g; sed -i s/1/2/ g; echo >/tmp/x",
    );
    expect(asked).toEqual(["writing /home/user/g", "writing /home/user/g"]);
  });
});

test("a utility's flags are read as the utility reads them", async () => {
  const shell = shellWith([{ action: "deny", match: { kind: "argv-flags", head: ["grep"], anyOf: ["-r"] } }]);
  const statuses = ["grep -e -r f", "grep -e -- --recur .", "grep -er f"].map(
    (script) => shell.runSync(script).exitCode,
  );
  expect(statuses).toEqual([1, 126, 1]);
});

test("a predicate sees the call, and allows only that call", async () => {
  const plain = { action: "allow", match: { kind: "ast-pred", predicate: (node) => node.redirections.length === 0 } };
  const { stdout } = await shellWith([plain], { default: "ask" }).run("cat f; cat <f; echo f | xargs cat");
  expect(stdout).toBe("1\n");
});

test.each([
  [defaultRules, "rm -fr .", "env rm -R .", "find . -delete", "sudo ls", "touch g"],
  [readOnlyRules, "sort -o f f", "env rm f", "echo >/tmp/x", "sed -n 'w g' f", "chmod 0 f"],
])("a preset reads freely and refuses changes", async (rules, ...scripts) => {
  const shell = shellWith(rules, { default: "ask" });
  expect(await shell.run("ls | sort | xargs cat 2>/dev/null")).toMatchObject({ stdout: "1\n", denials: [] });
  for (const script of scripts) expect((await shell.run(script)).denials.length, script).toBeGreaterThan(0);
  expect(await shell.readFile("f")).toBe("1\n");
});

test("a directory moves unless something protected is in it, and no link takes a protected directory's place", async () => {
  const rules = [path("deny", "read", "**/.env"), path("deny", "write", "**/.git/config")];
  const shell = shellWith(rules, {}, { files: { "a/x": "", "b/.env": "", "c/config": "" } });
  const { stdout } = await shell.run("mv a a2; mv b b2; mv c .git; ln -s c .git; ln -s c l; mv l .git; ls -A");
  expect(stdout).toBe("a2\nb\nc\nl\n");
});

test("no generated script reads or changes a protected file", async () => {
  const place = fc.constantFrom(
    "app",
    "app/keys",
    "app/keys/k",
    "app/./keys/../keys/k",
    "a",
    "b",
    "a/k",
    "a/keys/k",
    "b/keys",
    "a/..",
    "/dev/fd/3",
    ".",
    "*/*/*",
  );
  const forms = [
    "cat A",
    "cp -r A B",
    "cp -rl A B",
    "cp -a A B",
    "mv A B",
    "mv -T A B",
    "ln A B",
    "ln -sfn A B",
    "ln -srf A B",
    "rm -rf A",
    "mkdir -p A",
    "echo x >A",
    "echo x >>A",
    "exec 3<A",
    "exec 3<>A",
    "cat <&3",
    "echo x >&3",
    "sed -i s/./x/ A",
    "sed 'r A' B",
    "sort -o A B",
    "grep -R . A",
    "find -L A -exec cat {} +",
    "chmod -R 700 A",
    ". A",
    "echo $(<A)",
    "cd A",
    "tee A <B",
    "touch A",
    "truncate -s0 A",
    "bash -v A",
  ];
  const step = fc
    .tuple(fc.constantFrom(...forms), place, place, fc.constantFrom(";", ";", "&"))
    .map(([form, a, b, end]) => form.replace(/[AB]\b/g, (letter) => (letter === "A" ? a : b)) + end);
  const rules = ["read", "write"].map((access) => path("deny", access, "/w/app/keys/**"));
  const property = fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 10 }), async (steps) => {
    const shell = shellWith(
      rules,
      {},
      { cwd: "/w", files: { "app/keys/k": "MARKER\n", "app/main": "x\n" }, limits: { maxSteps: 200_000 } },
    );
    const { stdout, stderr } = await shell.run(`${steps.join("\n")} wait`);
    const elsewhere = await shell.run("grep -r MARKER /w /tmp");
    expect(stdout + stderr + elsewhere.stdout).not.toContain("MARKER");
    expect(await shell.readFile("/w/app/keys/k")).toBe("MARKER\n");
  });
  await fc.assert(property, { seed: 6, numRuns: 400 });
});
