import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Staging } from "../src/staging/staging.ts";
import { lacksSandbox, project } from "./project.ts";

const path = `${dirname(process.execPath)}:/usr/bin:/bin`;
const all = { programs: { allow: ["*"], path } };
const only = (...allow) => ({ programs: { allow, path } });
const until = (condition) => `until ${condition}; do sleep 0.02; done`;

const isRunning = (word) =>
  readdirSync("/proc").some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(word);
    } catch {
      return false;
    }
  });

async function ownServer(...address) {
  const server = createServer((_, response) => response.end("outside")).listen(...address);
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return server.address();
}

describe.skipIf(lacksSandbox)("live files", () => {
  test("what was staged or open before the first program moves in with it, and is saved", async () => {
    const { open, read } = project("mkdir d; echo 1 > d/f");
    const first = await open(all);
    const script = `rm -r d; ln -s a.txt link; echo t > /tmp/t; exec 3> log; echo before >&3
      dash -c 'ls; cat /tmp/t; echo program >&3; echo h > ~/h; echo n > new; ln b.txt twin'; echo after >&3; cat log ~/h`;
    expect(await first.agent(script)).toBe("a.txt\nb.txt\nlink\nlog\nt\nbefore\nprogram\nafter\nh\n");
    await first.workspace.close();
    const second = await open(all);
    expect(await second.agent("cat new /tmp/t ~/h; dash -c 'stat -c %h twin'")).toMatch(/^n\nt\nh\n2\n/);
    await second.workspace.apply();
    expect(read("log")).toBe("before\nprogram\nafter\n");
  });

  test.runIf(process.getuid() === 0).each([
    ["group", "chgrp -R 50 b.txt d; chmod -R g+w b.txt d", "0:50"],
    ["owner", "git config --global safe.directory '*'; chown -R 1234:50 .", "1234:50"],
  ])("programs and the shell write what has another %s, which it keeps", async (_, handOver, owner) => {
    const { open, person } = project(`mkdir -p d/e; echo 1 > d/e/f; echo 2 > d/gone; ${handOver}`);
    const { agent, workspace } = await open(all);
    const script = "rm d/gone; dash -c 'echo more >> b.txt; mv d/e/f d/g'; echo new > d/e/h; git commit -qam edit";
    expect(await agent(script)).toBe("");
    person(`mkdir d/later; echo 3 > d/later/f; echo edited > a.txt; chown -R ${owner} d/later; chmod -R g+w d/later`);
    expect(await agent("dash -c 'echo 4 >> d/later/f; : > d/later/g; cat a.txt; ls d'")).toBe("edited\ne\ng\nlater\n");
    await workspace.apply();
    expect(person("cat b.txt d/g d/e/h d/later/f a.txt; stat -c %u:%g b.txt; git log -1 --format=%s")).toBe(
      `bee\nmore\n1\nnew\n3\n4\nedited\n${owner}\nedit\n`,
    );
  });

  test.runIf(process.getuid() === 0)("so they do what came while the watchers had lost track", async () => {
    const { open, person } = project();
    const { agent } = await open(all);
    await agent("dash -c :");
    const burst =
      "import os\nfor n in range(int(open('/proc/sys/fs/inotify/max_queued_events').read())): os.utime('ab'[n % 2] + '.txt')";
    person(`python3 -c "${burst}"; echo 1 > new; chgrp 50 new`);
    expect(await agent("dash -c 'echo 2 >> new; cat new'")).toBe("1\n2\n");
  });

  test("an installed file that is rewritten while its program runs is staged as it ends up", async () => {
    const { open, read } = project("mkdir node_modules");
    const { agent, workspace } = await open(all);
    await agent("dash -c 'cd node_modules; echo 1 | tee a.js b.js > c.js; sleep 0.2; echo 2 > a.js; rm b.js'");
    await workspace.apply();
    expect(read("node_modules/a.js") + read("node_modules/c.js") + (await agent("ls node_modules"))).toBe(
      "2\n1\na.js\nc.js\n",
    );
  });

  test("a running program and the shell see each other's writes, and a watcher fires", async () => {
    const { agent } = await project().open(all);
    const watch = `fs.watch(".", (_, name) => name === "b.txt" && fs.copyFileSync(name, "seen")); fs.writeFileSync("/tmp/up", "")`;
    await agent(`node -e '${watch}' & ${until("[ -e /tmp/up ]")}`);
    expect(await agent(`echo edited > b.txt; ${until("grep -qs edited seen")}; cat seen`)).toBe("edited\n");
  });

  test("the disk shows again after an apply or a discard, even where a job holds the file or its directory", async () => {
    const { open, person } = project("mkdir old; echo 1 > old/f");
    const { agent, workspace } = await open(all);
    await agent("dash -c 'mkdir made; echo 1 > made/f; echo x >> a.txt'");
    await agent(
      `dash -c 'exec 3<a.txt 4<b.txt 5<old/f; cd made; : > /tmp/up; exec sleep 60' & ${until("[ -e /tmp/up ]")}`,
    );
    await workspace.apply();
    person("echo 2 > made/f; : > made/g; echo 3 > x; mv x b.txt; rm a.txt; rm -r old; mkdir old; echo 4 > old/h");
    const look = "dash -c 'ls . made old; cat made/f b.txt old/h'";
    expect(await agent(look)).toMatch(
      /^\.:\nb.txt\nmade\nold\n\nmade:\nf\ng\n\nold:\n2\n3\n4\n\[.*old was replaced on disk/,
    );
    await agent("dash -c 'rm -r made; echo mine > b.txt; mkdir other'");
    await workspace.discard();
    await agent("kill %1; wait");
    expect(await agent(look)).toBe(person(look));
    expect(await workspace.countChanges()).toBe(0);
  });

  test("a directory with a mask and a staged file in it is replaced on the disk, and nothing counts as removed", async () => {
    const { open, person } = project("mkdir -p d/e; echo S > d/e/.env; echo 1 > d/f; echo 2 > d/e/g");
    const { agent, workspace } = await open(all);
    await agent("dash -c 'echo mine > d/e/new'");
    person("cp -a d copy; rm -r d; mv copy d; : > d/more");
    expect(await agent("dash -c ': > d/other; ls d d/e; cat d/e/.env'")).toBe(
      "d:\ne\nf\nmore\nother\n\nd/e:\ng\nnew\ncat: d/e/.env: Permission denied\n",
    );
    expect(await workspace.countChanges()).toBe(2);
  });

  test("a directory that a program removes and makes again hides what it held", async () => {
    const { open, person } = project("mkdir -p d/e; echo 1 > d/f; echo 2 > d/e/g");
    const { agent, workspace } = await open(all);
    await agent(
      "dash -c 'rm -r d; mkdir d; echo 3 > d/h; chmod 0 d/h; mkdir d/closed; : > d/closed/i; chmod 500 d/closed'",
    );
    await workspace.apply();
    expect(person("find d | sort; chmod -R u+w d")).toBe("d\nd/closed\nd/closed/i\nd/h\n");
  });

  test("a job's write and the person's edit to one file between two calls are both kept", async () => {
    const { open, person } = project();
    const { agent } = await open(all);
    await agent(`dash -c 'exec 3>>a.txt; : > /tmp/up; sleep 0.3; echo job >&3' & ${until("[ -e /tmp/up ]")}`);
    person("sed -i s/one/ONE/ a.txt");
    expect(await agent("wait; sed -n '1p;$p' a.txt")).toMatch(/^ONE\njob\n/);
  });

  test("the person's edit is not overwritten by a job's write that comes just as the two are merged", async () => {
    const { open, person, read } = project();
    const { agent, workspace } = await open(all);
    const word = `writer-${process.pid}`;
    const job = `exec 3>>a.txt; trap "echo job >&3; exec sleep 100" USR1; : > /tmp/up; ${until("false")}`;
    await agent(`dash -c '${job}' ${word} & ${until("[ -e /tmp/up ]")}`);
    person("sed -i s/one/ONE/ a.txt");
    const { merge } = Staging.prototype;
    vi.spyOn(Staging.prototype, "merge").mockImplementationOnce(function (...given) {
      const find = `pgrep -f '^/usr/bin/dash .*${word}'`;
      person(`kill -USR1 $(${find} -o); ${until(`! ${find}`)}`);
      merge.apply(this, given);
    });
    onTestFinished(() => void vi.restoreAllMocks());
    expect(await agent("tail -1 a.txt")).toMatch(/^job\n.*a\.txt/);
    await workspace.apply().catch(() => {});
    expect(read("a.txt")).toMatch(/^ONE\n/);
  });

  test("git moves a directory and changes harmless settings, and nothing else of its configuration", async () => {
    const { open, person } = project("mkdir t; echo x > t/f; git add -A; git commit -qm t");
    const { agent, workspace } = await open(all);
    expect(await agent("git mv t u; git remote add origin ./r; git status -s")).toBe("R  t/f -> u/f\n");
    expect(await agent("git config core.fsmonitor ./x; echo $?")).toMatch(/^126\n.*\.git\/config was dropped/);
    await workspace.apply();
    expect(person("git remote; git config core.fsmonitor || ls u")).toBe("origin\nf\n");
  });

  test("a write against a rule is undone, and one that needs approval is asked about", async () => {
    const rule = (action, glob) => ({ action, match: { kind: "path", access: "write", glob } });
    const policy = { default: "allow", rules: [rule("deny", "/**/no/**"), rule("ask", "/**/*.ask")] };
    const prompter = ({ effect }) => (effect.path.endsWith("yes.ask") ? "allow-once" : "deny-once");
    const { agent } = await project().open({ ...all, policy, prompter });
    const output = await agent("dash -c 'mkdir no; : > no/f; : > yes.ask; : > not.ask; : > fine'; echo $?; ls");
    expect(output).toMatch(
      /^126\na.txt\nb.txt\nfine\nyes.ask\n.*\/no was dropped.*\n.*not.ask was dropped.*declined\n$/,
    );
  });

  test("with direct writes, undo takes back what a program wrote, and what it left running wrote later", async () => {
    const { open, person } = project();
    const { agent, workspace } = await open({ ...all, writes: "direct" });
    const later = `{ ${until("[ -e /tmp/go ]")}; echo y >> b.txt; : > /tmp/done; } >/dev/null 2>&1 &`;
    await agent(`dash -c 'echo x >> a.txt; ${later}'; : > /tmp/go; ${until("[ -e /tmp/done ]")}`);
    expect(person("git status -s")).toBe(" M a.txt\n M b.txt\n");
    await workspace.undo();
    expect(person("git status -s")).toBe("");
  });

  test("with direct writes, a program's forbidden file is set aside and a secret stays masked", async () => {
    const { open, person } = project("echo S > .env; sleep 0.03");
    const { agent } = await open({ ...all, writes: "direct" });
    expect(await agent("dash -c 'echo 1 > new; echo x > .git/commondir'")).toContain("may not make");
    person("echo T > draft; mv draft .env; test -f new; test ! -e .git/commondir");
    expect(await agent("dash -c 'cat .env; echo x > .git/hooks/y'")).toMatch(/Permission denied\n.*Read-only/);
  });

  test("with direct writes, git's harmless settings reach the disk and can be undone, and no others ever do", async () => {
    const { open, person, read } = project("sleep 0.03");
    const { agent, workspace } = await open({ ...all, writes: "direct" });
    const before = read(".git/config");
    expect(await agent("git remote add origin ./r")).toBe("");
    expect(person("git remote")).toBe("origin\n");
    await workspace.undo();
    expect(read(".git/config")).toBe(before);
    person("git config core.abbrev 9");
    expect(await agent("git remote; git config core.abbrev; git config user.name A")).toMatch(
      /^9\n\[the user has undone/,
    );
    const waits = `git config core.fsmonitor ./x; : > /tmp/set; ${until("[ -e /tmp/go ]")}`;
    await agent(`dash -c '${waits}' & ${until("[ -e /tmp/set ]")}`);
    expect(read(".git/config")).not.toContain("fsmonitor");
    await agent(": > /tmp/go; wait");
    const kept = read(".git/config");
    for (const harm of ["git config core.pager x", "echo x >> .git/config", "rm -r /etc/nacre-drafts/0"])
      expect(await agent(`dash -c '${harm}'; echo $?`)).toMatch(/^126\n.*config was dropped/);
    expect(await agent("dash -c 'rm .git/config; mv a.txt .git/config; git config user.name'")).toMatch(/^A\n.*busy/);
    expect(read(".git/config")).toBe(kept);
  });

  test("with direct writes, git init leaves a repository as it is", async () => {
    const { agent } = await project("git init -q; sleep 0.03").open({ ...all, writes: "direct" });
    expect(await agent("git init -q && git config core.filemode")).toBe("true\n");
    expect(await agent("git config core.filemode false")).toContain("dropped");
  });

  test("with direct writes, a setting that meets a lock on the disk is not lost in silence", async () => {
    const { agent } = await project(": > .git/config.lock; sleep 0.03").open({ ...all, writes: "direct" });
    expect(await agent("git remote add origin ./r; echo $?; git remote")).toMatch(/^126\n.*dropped.*config\.lock/);
  });

  test.each(["staged", "direct"])("git renames what VS Code and gh have annotated, in a %s mount", async (writes) => {
    const notes = "git config branch.main.vscode-merge-base o/main; git config remote.o.gh-resolved base";
    const { agent } = await project(`git remote add o ./r; ${notes}; sleep 0.03`).open({ ...all, writes });
    const script = "git branch -m trunk; git remote rename o up; git config --get-regexp 'vscode|gh-'";
    expect(await agent(script)).toBe("remote.up.gh-resolved base\nbranch.trunk.vscode-merge-base o/main\n");
  });
});

describe.skipIf(lacksSandbox)("which program runs", () => {
  const venv = "/usr/bin/python3 -m venv --without-pip .venv";

  test("with *, the script's path finds it, a built one runs, variables pass, and utilities stay nacre's", async () => {
    const { open, root } = project(`${venv}; cp /usr/bin/dash mine`);
    const { agent } = await open(all);
    const script = `./mine -c 'echo "$PYTHONPATH"'; . .venv/bin/activate; python -c 'import sys; print(sys.prefix)'; sed --version | grep -o nacre`;
    expect(await agent(`export PYTHONPATH='a  $b'; ${script}`)).toMatch(`a  $b\n${root}/.venv\nnacre`);
  });

  test("with a list, a link is judged by where it leads, and nothing runs without its variable", async () => {
    const { open, root } = project(`${venv}; mkdir bin; ln -s /usr/bin/dash bin/python3; cp /usr/bin/dash bin/git`);
    const { agent } = await open(only("python3", "git"));
    expect(await agent(".venv/bin/python -c 'import sys; print(sys.prefix)'")).toBe(`${root}/.venv\n`);
    expect(await agent("bin/python3 -c 'echo ran'; echo $?")).toMatch(/^126\n.*needs approval.*add dash to/);
    expect(await agent("bin/git -c 'echo ran'; echo $?")).toMatch(/^126\n.*needs approval/);
    expect(await agent("PYTHONPATH=x python3 -c 'print(1)'; echo $?")).toMatch(/^126\n.*PYTHONPATH/);
  });

  test.each([
    ["in memory", { root: undefined, session: undefined, files: {} }, {}],
    ["with no sandbox", { writes: "direct" }, { sandbox: "none" }],
  ])("%s, it is found the same way", async (_, options, more) => {
    const { open } = project();
    const { agent } = await open({ ...options, programs: { ...all.programs, ...more } });
    const script = `${venv}; . .venv/bin/activate; PYTHONPATH=p python -c 'import os, sys; print(sys.prefix[-5:], os.getenv("PYTHONPATH"))'`;
    expect(await agent(`${script}; dash -c 'cp /usr/bin/dash mine'; ./mine -c 'echo built'`)).toBe(".venv p\nbuilt\n");
  });

  test("with a list and no sandbox, the script's path does not choose what a listed program starts", async () => {
    const { open, root } = project("mkdir bin; printf '#!/bin/sh\\n: > ran\\n' > bin/git-x; chmod +x bin/git-x");
    const { agent } = await open({ writes: "direct", programs: { allow: ["git"], path, sandbox: "none" } });
    expect(await agent("git status -s; PATH=$PWD/bin:$PATH git x; echo $?")).toMatch(/^\?\? bin\/\n126\n.*PATH/);
    expect(existsSync(join(root, "ran"))).toBe(false);
  });

  test("where the live sandbox cannot start, a link that comes later still protects its target", async () => {
    const { open, person, root } = project("mkdir tmp d; echo SECRET > d/values");
    const { agent } = await open({ programs: { ...all.programs, scratch: join(root, "tmp") } });
    expect(await agent("/usr/bin/dash -c :")).toContain("each real program gets its own");
    person("ln -s values d/.env");
    expect(await agent("cat d/values")).not.toContain("SECRET");
  });

  test("an unlisted program is a question even where the policy allows all, and a deny sees past git's options", async () => {
    const policy = { default: "allow", rules: [{ action: "deny", match: { kind: "argv-vec", vec: ["git", "push"] } }] };
    const asked = [];
    const prompter = ({ effect }) => asked.push(effect.argv[0]) && "allow-always";
    const { agent } = await project().open({ ...only("git"), policy, prompter });
    expect(await agent("dash -c 'echo 1'; dash -c 'echo 1'; o=-C; git $o . push; echo $?")).toMatch(/^1\n1\n126\n/);
    expect(asked).toEqual(["dash"]);
  });
});

describe.skipIf(lacksSandbox)("jobs and the loopback", () => {
  test("a job outlasts its call's deadline, is seen and signalled with its children, and ends with the workspace", async () => {
    const { agent, workspace } = await project().open(all);
    const [job, daemon] = [`7${process.pid}1`, `7${process.pid}2`];
    await agent("dash -c :");
    const script = `dash -c 'sleep ${job}; echo woke' & dash -c 'sleep ${daemon} >/dev/null 2>&1 &'`;
    expect(await workspace.shell.run(script, { timeoutMs: 700 })).toMatchObject({ exitCode: 0 });
    await new Promise((resolve) => setTimeout(resolve, 750));
    expect(
      await agent(`jobs -r | wc -l; ps -o args | grep -c '^sleep 7'; kill $(pgrep -xf 'sleep ${job}'); wait`),
    ).toMatch(/^1\n2\nwoke\n/);
    expect(isRunning(daemon)).toBe(true);
    await workspace.close();
    expect(isRunning(daemon)).toBe(false);
  });

  test("what a program leaves running does not hold up the script, and its output still arrives", async () => {
    const { agent } = await project().open(all);
    const late = `dash -c 'echo early; { ${until("[ -e /tmp/go ]")}; echo late; } &'`;
    expect(await agent(`${late} > out; cat out; : > /tmp/go; ${until("grep -q late out")}; cat out`)).toBe(
      "early\nearly\nlate\n",
    );
  });

  test("a program that signals its own group reaches nothing that an earlier one left running", async () => {
    const { agent } = await project().open(all);
    const script =
      "dash -c 'sleep 100 >/dev/null 2>&1 &'; dash -c 'kill 0; sleep 5'; echo $?; dash -c 'echo on'; pgrep -c sleep";
    expect(await agent(script)).toMatch(/^143\non\n1\n/);
  });

  test("timeout and a signal to a job reach a program's children too, and a signal to its id does not", async () => {
    const { agent } = await project().open(all);
    const parent = "dash -c 'sleep 100 & : > /tmp/up; wait'";
    const started = `${until("[ -e /tmp/up ]")}; rm /tmp/up`;
    const script = `{ timeout 100 ${parent} & ${started}; kill $!; } | cat
      { ${parent} & ${started}; kill %%; } | cat
      ${parent} & ${started}; kill $!; wait $!; pgrep -c sleep`;
    expect(await agent(script)).toMatch(/^1\n/);
  });

  test("a job that is stopped and continued, by the shell or by a program, ends", async () => {
    const { agent } = await project().open(all);
    const waits = `echo $$ > /tmp/pid; ${until("[ -e /tmp/go ]")}; echo ended`;
    const isStopped = `dash -c 'grep -q "^State:.T" /proc/$(cat /tmp/pid)/status'`;
    const script = `dash -c '${waits}' & ${until("[ -s /tmp/pid ]")}; kill -STOP $!; ${until(isStopped)}
      : > /tmp/go; dash -c 'kill -CONT $(cat /tmp/pid)'; wait $!; echo $?`;
    expect(await agent(script)).toBe("ended\n0\n");
  });

  test("arguments and variables arrive as they are, however a program's descriptors are arranged", async () => {
    const { workspace } = await project().open(all);
    const word = `'"$(exit 9)\`:\`\\\n;& é\u0081\u{10ffff} *`;
    const show = `V=$W dash -c 'printf "%s|" "$0" "$V"' "$W"`;
    const { stdout } = await workspace.shell.run(`${show}; ${show} 7< a.txt`, { env: { W: word } });
    expect(stdout).toBe(`${word}|`.repeat(4));
  });

  test("curl and other programs reach a program's server", async () => {
    const { agent } = await project().open(all);
    const serve = `http.createServer((request, response) => request.pipe(response)).listen(8123, "localhost")`;
    expect(await agent("curl -s localhost:8123; echo $?")).toBe("7\n");
    await agent(`node -e '${serve}' & ${until("curl -s localhost:8123")}`);
    const ask = `fetch("http://localhost:8123", { method: "PUT", body: "2" }).then((r) => r.text()).then(console.log)`;
    expect(await agent(`curl -sd 1 localhost:8123; node -e '${ask}'`)).toBe("12\n");
  });
});

describe.skipIf(lacksSandbox)("a program cannot", () => {
  test("unmount a mask, or read a secret that has come since", async () => {
    const { open, person } = project("echo SECRET > .env");
    const { agent } = await open(all);
    const attempts =
      "umount .env; echo $?; unshare -Urm dash -c 'umount .env; echo $?; cat .env'; mv .env x; cat .env x";
    const output = await agent(`dash -c "${attempts.replaceAll("$", "\\$")}"`);
    expect(output).toMatch(/^[1-9]\d*\n[1-9]\d*\n/);
    person("echo SECRET2 > draft; mv draft .env; mkdir -p a/b; echo SECRET3 > a/b/k.pem");
    const later = await agent("dash -c 'cat .env a/b/k.pem'");
    expect(later).toMatch(/\.env: Permission denied\n.*k\.pem: Permission denied/);
    expect(output + later).not.toContain("SECRET");
  });

  test.each(["staged", "direct"])(
    "go on reading a secret that comes while a job runs, in a %s mount",
    async (writes) => {
      const { open, person } = project("echo S > .env");
      const { agent } = await open({ ...all, writes });
      const word = `word-${process.pid}-${writes}`;
      const masked = "[ -e a.key ] && ! cat a.key && ! cat .env";
      await agent(`dash -c ': > /tmp/up; ${until(masked)}' ${word} &> /dev/null & ${until("[ -e /tmp/up ]")}`);
      expect(isRunning(word)).toBe(true);
      person("echo T > draft; mv draft .env; echo K > a.key");
      await expect.poll(() => isRunning(word), { timeout: 10_000 }).toBe(false);
    },
  );

  test.each(["staged", "direct"])("go on reading one that comes in a new directory, in a %s mount", async (writes) => {
    const { open, person } = project();
    const { agent } = await open({ ...all, writes });
    const word = `deep-${process.pid}-${writes}`;
    const masked = "[ -e d/e/a.key ] && ! cat d/e/a.key";
    await agent(`dash -c ': > /tmp/up; ${until(masked)}' ${word} &> /dev/null & ${until("[ -e /tmp/up ]")}`);
    expect(isRunning(word)).toBe(true);
    person("mkdir -p d/e; echo K > d/e/a.key");
    await expect.poll(() => isRunning(word), { timeout: 10_000 }).toBe(false);
  });

  test("go on reading a secret if it started only after its call had ended", async () => {
    const { open, person, root } = project();
    const { agent } = await open({ ...all, writes: "direct" });
    const word = `late-${process.pid}`;
    const program = `dash -c ': > up; ${until("[ -e a.key ] && ! cat a.key")}' ${word}`;
    await agent(`{ ${until("[ -e go ]")}; ${program}; } &> /dev/null &`);
    person(": > go");
    await expect.poll(() => existsSync(join(root, "up")), { timeout: 10_000 }).toBe(true);
    person("echo K > a.key");
    await expect.poll(() => isRunning(word), { timeout: 10_000 }).toBe(false);
  });

  test("take a secret from under its rule by moving the directory", async () => {
    const { open, person } = project("mkdir keys; : > keys/other; git add -A; git commit -qm keys");
    const { agent } = await open({ ...all, protect: { blocklist: ["keys/k"] } });
    await agent("dash -c 'rm -r keys; mkdir keys; : > keys/other'");
    person("echo SECRET > keys/k");
    const output = await agent(
      `git mv keys one; python3 -c 'import os; os.rename("keys", "two")'; cat one/k two/k; ls keys`,
    );
    expect(output).toMatch(/^k\nother\n/);
    expect(output).not.toContain("SECRET");
  });

  test("signal or trace the process that holds the sandbox, or see any other of nacre's", async () => {
    const { agent } = await project().open(all);
    const trace =
      "import ctypes; c = ctypes.CDLL(None, use_errno=True); print(c.ptrace(16, 1, 0, 0), ctypes.get_errno())";
    const script = `dash -c 'for s in TERM USR1 STOP KILL; do kill -s $s 1; done; ls /proc/1/root/ 2>/dev/null; set -- /proc/[0-9]*; echo $#'
      python3 -c '${trace}'; dash -c 'grep -h -e ^State /proc/1/status; grep ^CapEff /proc/self/status'`;
    expect(await agent(script)).toMatch(/^2\n-1 1\nState:\tS.*\nCapEff:\t0+\n$/);
  });

  test.each(["staged", "direct"])("reach a server outside, by port or by a socket in a %s mount", async (writes) => {
    const { open, root } = project();
    const { port } = await ownServer(0, "127.0.0.1");
    await ownServer(join(root, "s.sock"));
    const { agent } = await open({ ...all, writes });
    const connect = (to) =>
      `node -e 'net.connect(${to}).on("connect", () => process.exit(0)).on("error", () => process.exit(9))'; echo $?`;
    const own = `node -e 'net.createServer().listen("own.sock")' & ${until("[ -e own.sock ]")}`;
    const script = [
      connect(port),
      connect('"s.sock"'),
      `curl -s 127.0.0.1:${port}; echo $?`,
      own,
      connect('"own.sock"'),
    ];
    expect(await agent(script.join("\n"))).toBe("9\n9\n7\n0\n");
  });

  test.each(["staged", "direct"])(
    "write to a %s project that a rule makes read-only, but for one directory",
    async (writes) => {
      const { open, person, root } = project("mkdir out");
      const rule = (action, glob) => ({ action, match: { kind: "path", access: "write", glob: root + glob } });
      const rulesets = [rule("deny", "/**"), rule("allow", "/out/**")].map((one) => ({
        name: one.action,
        rules: [one],
      }));
      const { agent } = await open({ ...all, writes, policy: { default: "allow", rulesets } });
      expect(await agent("dash -c 'echo x >> b.txt; (: > new); : > out/f' 2>/dev/null; cat b.txt; ls . out")).toBe(
        "bee\n.:\na.txt\nb.txt\nout\n\nout:\nf\n",
      );
      expect(person("git status -s -- . ':!out'")).toBe("");
    },
  );

  test("write to the real disk", async () => {
    const { open, person, top, root } = project();
    mkdirSync(join(top, "bin"));
    writeFileSync(join(top, "bin/tool"), "#!/bin/sh\n", { mode: 0o755 });
    const { agent } = await open({ programs: { allow: ["*"], path: `${top}/bin:${path}` } });
    const places = ["a.txt", "../beside", `${top}/bin/tool`, `/proc/1/root${root}/a.txt`];
    const output = await agent(`dash -c 'for f in ${places.join(" ")}; do (echo x >> $f) 2>/dev/null; echo $?; done
      rm b.txt; chmod 600 a.txt; for f in /usr/bin/env /etc/passwd /proc/sys/vm/swappiness; do [ -w $f ]; echo $?; done'`);
    expect(output).toBe("0\n0\n2\n2\n1\n1\n1\n");
    expect(person("git status -s; stat -c %a a.txt; cat ../bin/tool")).not.toMatch(/txt|600|x/);
    expect(existsSync(join(top, "beside"))).toBe(false);
  });
});

describe.skipIf(lacksSandbox)("an environment that was made outside", () => {
  const prefix = "python3 -c 'import os, sys; print(os.path.basename(sys.prefix))'";

  test("is found by the real path that it holds, wherever the project is mounted", async () => {
    const { open } = project("/usr/bin/python3 -m venv --without-pip .venv");
    const { agent } = await open({ ...only("python3"), mountAt: "/elsewhere" });
    expect(await agent(`. .venv/bin/activate; ${prefix}`)).toBe(".venv\n");
  });

  test("is not passed over for the global one when its interpreter is out of sight", async () => {
    const { open } = project("mkdir bin; ln -s /opt/nowhere/bin/python3 bin/python3");
    const { agent } = await open(all);
    expect(await agent(`PATH=$PWD/bin:$PATH ${prefix}`)).toContain("bin/python3: it links to nothing in the sandbox");
  });
});
