import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { accept, project } from "./client.ts";

test("bash is a lasting session at the project's real path, and the file tools share it", async () => {
  const { root, stdio, read } = project({ "build/x": "" });
  const { client, bash, call, resource } = await stdio();
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(
    "bash read_file grep glob write_file edit_file changes apply discard".split(" "),
  );
  expect(tools[0].description).toContain(`The project is at ${root}`);

  expect(await bash("pwd; x=1; f() { echo f$x; }; cd /tmp; echo e >&2; exit 3")).toBe(
    `FAILED ${root}\ne\n[exit status 3]`,
  );
  expect(await call("write_file", { path: "new/b.txt", content: "1\n2\n3\n" })).toContain("Wrote 6 bytes");
  expect(await bash("f; pwd; cd - >/dev/null; wc -l <new/b.txt; echo two >>a.txt; rm -r build")).toBe("f1\n/tmp\n3\n");
  expect(await call("read_file", { path: "new/b.txt", offset: 2, limit: 1 })).toBe(
    "2\n[lines 2 to 2 of 3; go on with offset 3]",
  );
  expect(await bash("printf 'caf\\xe9' | tee /tmp/latin")).toBe("caf\ufffd");
  expect(await call("read_file", { path: "/tmp/latin" })).toBe("caf\ufffd");
  expect(await call("read_file", { path: "none" })).toMatch(/^FAILED .*No such file/);
  expect(await call("bash", { script: "ls" })).toMatch(/^FAILED bash: wrong arguments/);
  await expect(call("bsh")).rejects.toThrow("did you mean bash?");

  expect(await call("changes")).toContain("+two");
  expect(await call("discard", { paths: ["new", "build"] })).toBe("Discarded 4 changes; 1 still staged.");
  expect(read("a.txt")).toBe("one\n");
  expect((await resource("history://calls")).map(({ tool }) => tool).slice(-2)).toEqual(["changes", "discard"]);
  expect((await client.getPrompt({ name: "ProjectWorkflow" })).messages[0].content.text).toContain("call `apply`");
  expect((await client.getPrompt({ name: "ServerGuide" })).messages[0].content.text).toContain("Writes are staged");
});

test("long output is cut and kept, and the file sets the limits unless a flag does", async () => {
  const config = "[server]\nmax_output_lines = 4\nhistory_size = 1\ntimeout_secs = 100\n";
  const { bash, resource } = await project({ ".nacre.toml": config }).stdio(["--timeout", "1"]);
  const output = await bash("seq 100");
  expect(output).toMatch(/^1\n2\n\[… cut: lines 3 to 98 of 100; the whole is in \S+ …\]\n99\n100\n$/);
  expect(await bash(`sed -n 50p ${/in (\S+)/.exec(output)[1]}`)).toBe("50\n");
  expect(await bash("echo so far; sleep 100")).toMatch(/^FAILED so far\n.*timeoutMs.*\n\[exit status 124\]$/);
  expect(await resource("history://calls")).toHaveLength(1);
  expect((await resource("project://config")).server).toMatchObject({ timeout_secs: 1, max_output_lines: 4 });
});

test("the block-list and the configuration hold for every tool, and the repository's file only tightens", async () => {
  const config = `
    [server]
    write_through = true
    [sandbox]
    path_blocklist = ["secrets/"]
    [permit]
    rules = [
      { action = "allow", match = { kind = "path", access = "read", glob = "/**" } },
      { action = "ask", match = { kind = "cmd-name", name = "curl" } },
      { action = "deny", match = { kind = "cmd-name", name = "tac" }, reason = "not backwards" },
    ]`;
  const { root, stdio, read } = project({ ".nacre.toml": config, "app/.env": "hush", "secrets/s": "hush" });
  symlinkSync("app/.env", join(root, "link"));
  const { bash, call, questions, resource } = await stdio();
  expect(await bash("cat app/.env link secrets/s; grep -r hus[h] .; mv app other; cat other/.env")).not.toContain(
    "hush",
  );
  expect(await call("read_file", { path: "link" })).toMatch(/^FAILED .*\.env is on the block-list/);
  expect(await call("write_file", { path: ".mcp.json", content: "" })).toMatch(/^FAILED .*only a person/);
  expect(await bash("rm .nacre.toml || mv .nacre.toml b")).toMatch(/^FAILED .*only a person/s);
  expect(await bash("tac a.txt")).toContain("not backwards");
  expect(await bash("curl --version")).toContain("[exit status 126]");
  expect(questions).toEqual([]);
  await bash("echo two >a.txt");
  expect(read("a.txt")).toBe("one\n");
  expect((await resource("project://config")).ignored).toEqual(["server.write_through", "permit.rules that allow"]);

  const trusted = await stdio(["--trust-config"]);
  expect(await trusted.bash("echo two >a.txt; cat app/.env; cat secrets/s")).toMatch(/^FAILED hush.*block-list/s);
  expect(read("a.txt")).toBe("two\n");
});

test("git is built in, and its commits are staged too", async () => {
  const { stdio, read } = project({ ".env": "hush" });
  const { client, bash } = await stdio(["--allow-url", "https://example.com/api"]);
  const [{ description }] = (await client.listTools()).tools;
  expect(description).toMatch(/More commands: git.*can reach: https:\/\/example.com\/api \(GET, HEAD\)/s);
  expect(await bash("git init -q && git add a.txt && git commit -qm first && git log --format=%s")).toBe("first\n");
  expect(await bash("git add -A; git diff --cached; git grep hush")).not.toContain("hush");
  expect(read(".git/HEAD")).toBeUndefined();
});

test("--sandbox readonly refuses writes, and offers no tool for them", async () => {
  const { client, bash } = await project().stdio(["--sandbox", "readonly"]);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["bash", "read_file", "grep", "glob"]);
  expect(await bash("echo x >/tmp/x && echo x >a.txt")).toContain("a.txt: Read-only file system");
});

test("a client that cannot elicit is refused with advice, and the person applies the saved changes", async () => {
  const config = '[[permit.rules]]\naction = "ask"\nmatch = { kind = "cmd-name", name = "rev" }\n';
  const { stdio, nacre, read } = project({ ".nacre.toml": config });
  const { client, bash, call } = await stdio([], { elicits: false });
  expect(await bash("rev a.txt")).toMatch(/^FAILED .*you cannot approve it yourself/s);
  await bash("x=kept; echo two >>a.txt");
  expect(await call("apply", { decision: "apply" })).toMatch(/^FAILED apply: wrong arguments/);
  const advised = async () => /nacre (apply .*)$/.exec(await call("apply"))[1].split(" ");
  const outdated = await advised();
  await bash("echo three >>a.txt");
  expect(nacre(...outdated).status).toBe(1);
  expect(read("a.txt")).toBe("one\n");
  expect(nacre(...(await advised())).stderr).toBe("nacre: applied 1 change\n");
  expect(read("a.txt")).toBe("one\ntwo\nthree\n");
  expect(await call("changes")).toBe("No changes are staged.");

  expect(await bash("echo $x >a.txt")).toBe("[no output]");
  await client.close();
  expect(nacre("apply").status).toBe(0);
  expect(read("a.txt")).toBe("kept\n");
});

test("an approval does not overwrite what the person changed while they were asked", async () => {
  const { stdio, read, write } = project();
  const { bash, call, replies } = await stdio();
  await bash("echo agent >>a.txt");
  replies.push(() => {
    write("a.txt", "the person's\n");
    return accept("apply");
  });
  expect(await call("apply")).toMatch(/^FAILED .*no longer those that were reviewed/);
  expect(read("a.txt")).toBe("the person's\n");

  await call("discard");
  await bash("echo shown >b; (until [ -e go ]; do sleep 0.01; done; echo unseen >b) &");
  replies.push(() => {
    write("go", "");
    return accept("apply");
  });
  expect(await call("apply")).toMatch(/^FAILED /);
  expect(read("b")).toBeUndefined();
});

test("a wrong file or flag stops the server before it serves", () => {
  const { nacre, write } = project();
  expect(nacre("mcp", "--store", "x")).toMatchObject({ status: 2, stderr: "nacre: --store needs --http\n" });
  expect(nacre("mcp", "--permit", "none.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("none.json"),
  });
  write(".nacre.toml", "# limits\n[server]\ntimeout_sec = 5\n");
  const stderr = "nacre: .nacre.toml:3: server.timeout_sec: unknown key; did you mean timeout_secs?\n";
  expect(nacre("mcp")).toMatchObject({ status: 2, stdout: "", stderr });
});

test("a runtime's flag adds its command, and the description names it", async () => {
  const { client, bash } = await project().stdio(["--sqlite"]);
  expect((await client.listTools()).tools[0].description).toContain("sqlite3");
  expect(await bash("sqlite3 :memory: 'select 6 * 7'")).toBe("42\n");
});

test("write_file makes every parent, and each long output is kept", async () => {
  const { bash, call } = await project().stdio();
  await call("write_file", { path: "x/y/z/f", content: "deep" });
  expect(await bash("cat x/y/z/f")).toBe("deep");
  for (const last of [3000, 4000]) {
    const [, kept] = /the whole is in (\S+)/.exec(await bash(`seq ${last}`));
    expect(await bash(`wc -l <${kept}`)).toBe(`${last}\n`);
  }
});
