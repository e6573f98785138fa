import { fileURLToPath } from "node:url";
import { createShell } from "@x/shell";
import { lacksChromium, launchChromium, serveBundle } from "@x/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { virtualTools } from "../src/index.ts";

// What page.ts puts on the page.
declare const start, failureOf, forgetSession;

test("virtual tools also serve a shell on the same thread", async () => {
  const shell = createShell({ commands: virtualTools({ git: (argv) => ({ stdout: argv.join(), exitCode: 3 }) }) });
  expect(await shell.run("git log -1")).toMatchObject({ stdout: "git,log,-1", exitCode: 3 });
});

describe.skipIf(lacksChromium())("a shell in a worker (needs Chromium)", () => {
  let browser, site, page;

  beforeAll(async () => {
    const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
    site = await serveBundle({
      page: beside("page.ts"),
      worker: beside("worker.ts"),
      "insecure-worker": beside("insecure-worker.ts"),
    });
    browser = await launchChromium();
    page = await browser.newPage();
    await page.goto(site.url);
    await page.addScriptTag({ url: "page.js", type: "module" });
  });

  afterAll(async () => {
    await browser?.close();
    site?.close();
  });

  test("runs scripts on lazy files and streamed input, with no shared memory", async () => {
    const seen = await page.evaluate(async () => {
      const shell = await start({ files: { "lazy.txt": async () => "fetched\n" } });
      async function* stdin() {
        yield "one\n";
        yield Uint8Array.of(0xff);
      }
      const result = await shell.run("where; cat lazy.txt -", { stdin: stdin() });
      await shell.dispose();
      return {
        json: JSON.parse(JSON.stringify(result)),
        lastByte: result.stdoutBytes.at(-1),
        sharedMemory: typeof SharedArrayBuffer,
        afterwards: await failureOf(shell.run(":")),
      };
    });
    expect(seen).toEqual({
      json: { stdout: "worker\nfetched\none\n\ufffd", stderr: "", exitCode: 0, denials: [] },
      lastByte: 0xff,
      sharedMemory: "undefined",
      afterwards: expect.stringContaining("was disposed"),
    });
  });

  test("streams output, and a signal stops a busy loop but not the session", async () => {
    const seen = await page.evaluate(async () => {
      const shell = await start();
      const controller = new AbortController();
      const onStdout = () => controller.abort();
      const stopped = await shell.run("x=kept; echo go; while :; do :; done", { signal: controller.signal, onStdout });
      const flood = new AbortController();
      const flooded = await shell.run("yes", { signal: flood.signal, capture: false, onStdout: () => flood.abort() });
      const failure = await failureOf(shell.run("echo", { onStdout: () => Promise.reject(new Error("full")) }));
      return [stopped.exitCode, stopped.stdout, flooded.exitCode, failure, (await shell.run("echo $x")).stdout];
    });
    expect(seen).toEqual([130, "go\n", 130, "Error: full", "kept\n"]);
  });

  test("asks the page, learns from it, and withdraws a question when the run is stopped", async () => {
    const seen = await page.evaluate(async () => {
      const asked = [];
      const controller = new AbortController();
      const withdrawn = Promise.withResolvers();
      const prompter = ({ summary, signal }) => {
        asked.push(summary);
        if (summary !== "sleep 9") return summary.startsWith("seq") ? "allow-always" : "deny-once";
        signal.addEventListener("abort", withdrawn.resolve);
        controller.abort();
        return new Promise(() => {});
      };
      const shell = await start({ permit: { default: "ask", prompter } });
      const { stdout, denials } = await shell.run("seq 1; seq 2 2; date");
      const { exitCode } = await shell.run("sleep 9", { signal: controller.signal });
      await withdrawn.promise;
      return { asked, stdout, denied: denials.length, exitCode, learnt: await shell.learntRules() };
    });
    expect(seen).toMatchObject({
      asked: ["seq 1", "date", "sleep 9"],
      stdout: "1\n2\n",
      denied: 1,
      exitCode: 130,
      learnt: [{ action: "allow", match: { name: "seq" } }],
    });
  });

  test("virtual tools run on the page, under the permit and the trace", async () => {
    const seen = await page.evaluate(async () => {
      const traced = [];
      const shell = await start({
        files: { "a.txt": "file" },
        trace: (event) => event.kind === "command" && traced.push(event.argv[0]),
        permit: { default: "allow", rules: [{ action: "deny", match: { kind: "argv-vec", vec: ["git", "push"] } }] },
        tools: {
          git: (argv) => ({ stdout: `${argv.join("+")} ${document.title}\n`, exitCode: 3 }),
          async shout(_, { stdin, stdout, files, exec }) {
            for await (const chunk of stdin) await stdout.write(new TextDecoder().decode(chunk).toUpperCase());
            const missing = await files.readFile("absent").catch(({ code }) => code);
            return { stdout: `${await files.readFile("a.txt")} ${missing} ${(await exec(["git", "push"])).exitCode}` };
          },
          broken: () => Promise.reject(new Error("no")),
        },
      });
      const { stdout, stderr } = await shell.run("git log; echo $? x | shout; broken");
      return { stdout, stderr, traced };
    });
    expect(seen).toEqual({
      stdout: "git+log test\n3 X\nfile ENOENT 126",
      stderr: "broken: no\n",
      traced: expect.arrayContaining(["git", "shout", "broken"]),
    });
  });

  test("a page that falls behind with the trace still hears of every denial", async () => {
    const denials = await page.evaluate(async () => {
      const kinds = [];
      const rules = [{ action: "deny", match: { kind: "path", access: "read", glob: "**/secret" } }];
      const trace = { capacity: 2, onEvent: ({ kind }) => kinds.push(kind) };
      const shell = await start({ files: { secret: "" }, permit: { default: "allow", rules }, trace });
      await shell.run("for _ in {1..50}; do : <secret; :; :; :; done");
      return kinds.filter((kind) => kind === "denial").length;
    });
    expect(denials).toBe(50);
  });

  test("plans, forks, checkpoints, changes and reconfigures", async () => {
    const seen = await page.evaluate(async () => {
      const shell = await start({ files: { a: "1\n" } });
      await (await shell.fork()).run("rm a");
      const checkpoint = await shell.checkpoint();
      await shell.run("echo 2 >a");
      await shell.rollBack(checkpoint);
      await (await shell.plan("echo 3 >>a")).apply();
      await shell.run("x=kept");
      await shell.reconfigure({ limits: { maxLoopIterations: 5 } });
      await shell.reconfigure({ permit: { default: "deny" } });
      const { stdout, limit } = await shell.run("echo $x; $(echo ls); echo $?; while :; do :; done");
      const patch = await (await shell.changes()).patch();
      const refusal = await shell.apply({ id: "0" }).catch(({ name, code }) => [name, code]);
      const { syntaxError } = await shell.check("if");
      const node = await shell.withFiles(async (files) => new Text(await files.readFile("a")));
      const { otherwise } = await shell.facts();
      const { exitCode, stdoutBytes } = await shell.withFiles((_, exec) => exec(["cat", "a"]));
      const executed = [exitCode, stdoutBytes.length];
      return {
        stdout,
        limit,
        patch,
        read: node.data,
        executed,
        otherwise,
        refusal,
        incomplete: syntaxError.incomplete,
      };
    });
    expect(seen).toEqual({
      stdout: "kept\n126\n",
      limit: "maxLoopIterations",
      patch: expect.stringContaining(" 1\n+3\n"),
      read: "1\n3\n",
      executed: [126, 0],
      otherwise: "deny",
      refusal: ["ApplyError", "outdated"],
      incomplete: true,
    });
  });

  test("keeps a session in storage, which pages take turns with", async () => {
    const seen = await page.evaluate(async () => {
      const errors = [];
      const [waiting, reading, typed, reported] = Array.from({ length: 4 }, () => Promise.withResolvers());
      const onStorageError = ({ message }) => reported.resolve(errors.push(message));
      const options = { storage: "kept", files: { seed: "" }, onStorageError };
      const first = await start(options);
      await first.run("rm seed; mkdir d; cd d; f() { echo hi; }; echo text >file");
      const second = await start({ ...options, onStatus: ({ isWaiting }) => isWaiting && waiting.resolve() });
      const resumed = (await second.run("f; cat file; ls ..; echo second >>file")).stdout;
      async function* stdin() {
        reading.resolve();
        yield typed.promise;
      }
      const slow = first.run("cat >>file", { stdin: stdin() });
      await reading.promise;
      const impatient = new AbortController();
      const [given, patient] = [second.run("rm file", { signal: impatient.signal }), second.run("cat file")];
      await waiting.promise;
      impatient.abort();
      const { exitCode } = await given;
      typed.resolve("first\n");
      const [{ stdout }] = await Promise.all([patient, slow]);
      await forgetSession("kept");
      await first.run("touch late");
      await reported.promise;
      return { resumed, exitCode, stdout, errors, fresh: (await (await start(options)).run("ls")).stdout };
    });
    expect(seen).toEqual({
      resumed: "hi\ntext\nd\n",
      exitCode: 130,
      stdout: "text\nsecond\nfirst\n",
      errors: [expect.stringContaining("it has been deleted")],
      fresh: "seed\n",
    });
  });

  test("without locks, pages still follow each other, and neither overwrites what it has not seen", async () => {
    const seen = await page.evaluate(async () => {
      const [reading, typed, reported] = Array.from({ length: 3 }, () => Promise.withResolvers());
      const open = () => start({ storage: "unlocked", onStorageError: reported.resolve }, "insecure-worker.js");
      const [first, second] = [await open(), await open()];
      await first.run("touch a");
      async function* stdin() {
        reading.resolve();
        yield typed.promise;
      }
      const slow = first.run("cat >b", { stdin: stdin() });
      await reading.promise;
      await second.run("touch c");
      typed.resolve("");
      await slow;
      const listings = [first, await open()].map(async (shell) => (await shell.run("echo *")).stdout);
      return [(await reported.promise).message, ...(await Promise.all(listings))];
    });
    expect(seen).toEqual([expect.stringContaining("another page has changed it"), "a b\n", "a c\n"]);
  });

  test("saves what a job writes, and discards only what was shown", async () => {
    const seen = await page.evaluate(async () => {
      const [released, ended] = [Promise.withResolvers(), Promise.withResolvers()];
      const onStatus = ({ hasJobs }) => hasJobs || ended.resolve();
      const shell = await start({ storage: "jobs", tools: { pause: () => released.promise }, onStatus });
      await shell.run("touch seen; { pause; touch unseen; } &>/dev/null &");
      const { id } = await shell.changes();
      const refusal = () => shell.discard({ id }).catch(({ code }) => code);
      const during = [await shell.hasJobs(), await refusal()];
      released.resolve(0);
      await ended.promise;
      const stored = (await (await start({ storage: "jobs" })).run("echo *")).stdout;
      return [...during, await shell.hasJobs(), await refusal(), stored];
    });
    expect(seen).toEqual([true, "busy", false, "outdated", "seen unseen\n"]);
  });

  test("forgets one learnt rule, and keeps the state, the files and what is pending", async () => {
    const seen = await page.evaluate(async () => {
      const shell = await start({ files: { a: "1\n" }, permit: { default: "ask", prompter: () => "allow-always" } });
      await shell.run("x=kept; seq 2 2 >>a; date");
      await shell.forgetRule((await shell.learntRules())[0]);
      const names = (await shell.learntRules()).map(({ match }) => match.name);
      return [names, (await shell.run("echo $x $(<a)")).stdout, await (await shell.changes()).patch()];
    });
    expect(seen).toEqual([["date"], "kept 1 2\n", expect.stringContaining(" 1\n+2\n")]);
  });

  test("says what is wrong with an option or a worker", async () => {
    const failures = await page.evaluate(() => {
      const match = { kind: "ast-pred", predicate: () => false };
      return Promise.all(
        [
          start({ commands: [] }),
          start({ permit: { default: "deny", rules: [{ action: "allow", match }] } }),
          start({ tools: { git: "text" } }),
          start({ cwd: 1 }),
          start({}, "absent.js"),
        ].map(failureOf),
      );
    });
    expect(failures).toEqual(
      [
        "TypeError: options.commands cannot cross",
        "TypeError: permit.rules.0.match.predicate cannot cross",
        "TypeError: options.tools.git",
        "options.cwd",
        "the worker did not start",
      ].map((text) => expect.stringContaining(text)),
    );
  });
});
