import { expect, test } from "vitest";
import { createShell, defineCommand } from "../index.ts";

const shellWith = (body, options) => createShell({ ...options, commands: [defineCommand("mine", body)] });

test("it gets its arguments, environment and directory", async () => {
  const shell = shellWith(({ args, env, cwd }) => ({ stdout: JSON.stringify([args, env.A, env.b, cwd]), exitCode: 3 }));
  const script = "cd /tmp; b=1; A=2 mine 'x y' z";
  const expected = { stdout: '[["x y","z"],"2",null,"/tmp"]', exitCode: 3 };
  expect(await shell.run(script)).toMatchObject(expected);
  expect(shell.runSync(script)).toMatchObject(expected);
});

test("it streams in a pipe, and is ended by SIGPIPE", async () => {
  let aborted;
  const shell = shellWith(async ({ stdin, stdout, signal }) => {
    aborted = signal;
    for await (const chunk of stdin) await stdout.write(chunk.map((byte) => (byte === 0x79 ? 0x6e : byte)));
  });
  expect((await shell.run('yes | mine | head -1; echo "${PIPESTATUS[@]}"')).stdout).toBe("n\n141 141 0\n");
  expect(aborted.aborted).toBe(true);
});

test("writes keep their order without being awaited", async () => {
  const shell = shellWith(({ stdout, stderr }) => {
    stdout.write("a".repeat(200_000));
    stderr.write("b");
    stdout.write("c");
  });
  expect((await shell.run("mine 2>&1 | tail -c 3")).stdout).toBe("abc");
  expect(await shell.run("mine >/dev/full")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("No space"),
  });
});

test("it replaces a utility, for other commands too", async () => {
  const shell = createShell({ commands: [defineCommand("cat", () => ({ stdout: "meow\n" }))] });
  expect((await shell.run("cat; echo a | xargs cat")).stdout).toBe("meow\nmeow\n");
});

test("what it throws is a message, and it is stopped at the deadline", async () => {
  const failing = shellWith(({ files }) => files.readFile("missing"));
  expect(await failing.run("mine")).toMatchObject({
    exitCode: 1,
    stderr: "mine: missing: No such file or directory\n",
  });
  expect((await shellWith(() => "text").run("mine")).stderr).toContain("must return");
  const hanging = shellWith(() => new Promise(() => {}), { limits: { timeoutMs: 20 } });
  expect((await hanging.run("mine")).exitCode).toBe(124);
});

test("its files are the script's, under the permit", async () => {
  const match = { kind: "path", access: "write", glob: "/tmp/**" };
  const body = async ({ files }) => {
    await files.makeDirectory("d");
    await Promise.all([files.writeFile("d/a", "1"), files.writeFile("d/b", "")]);
    await files.appendFile("d/a", "2");
    await files.remove("d/b");
    await files.rename("d/a", "d/c");
    const refusal = await files.writeFile("/tmp/x", "").catch(({ code }) => code);
    return { stdout: `${refusal} ${await files.exists("d/a")} ${(await files.list("d")).length} ` };
  };
  const shell = shellWith(body, { permit: { default: "allow", rules: [{ action: "deny", match }] } });
  const { stdout, denials } = await shell.run("mine; cat d/c");
  expect([stdout, denials.length]).toEqual(["EACCES false 1 12", 1]);
});

test("exec runs other commands and captures them", async () => {
  let results;
  const shell = shellWith(async ({ exec }) => {
    const options = { stdin: "in ", env: { A: "a" }, cwd: "/tmp" };
    results = await Promise.all([exec(["bash", "-c", "cat; echo $A $PWD"], options), exec(["missing"])]);
  });
  expect(await shell.run("mine")).toMatchObject({ stdout: "", stderr: "" });
  expect(results).toMatchObject([
    { stdout: "in a /tmp\n" },
    { exitCode: 127, stderr: expect.stringContaining("missing") },
  ]);
});

test("fetch goes through the shell's network, which is off by default", async () => {
  const body = async ({ fetch }) => ({
    stdout: await (await fetch("http://localhost/a", { method: "PUT", body: "b" })).text(),
  });
  const echo = async (url, { method, body }) => new Response(`${method} ${url} ${Buffer.from(body)}`);
  const network = { allow: ["http://localhost"], methods: ["PUT"], fetch: echo };
  expect((await shellWith(body, { network }).run("mine")).stdout).toBe("PUT http://localhost/a b");
  expect((await shellWith(body).run("mine")).stderr).toContain("the network is disabled");
});
