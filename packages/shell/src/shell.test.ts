import { MemoryFileSystem } from "@x/fs";
import { awaited } from "@x/kernel";
import { describe, expect, test } from "vitest";
import { createShell } from "./index.ts";

describe("options", () => {
  test.each([
    [{ limit: {} }, '"limit"'],
    [{ limits: { timeout: 1 } }, '"timeout"'],
    [{ limits: { timeoutMs: Number.NaN } }, "limits.timeoutMs"],
    [{ cwd: "relative" }, "options.cwd"],
    [{ cwd: "/a/b", files: { "/a": "" } }, "options.cwd"],
    [{ env: { A: 1 } }, "env.A"],
    [{ files: { a: 1 } }, "files.a"],
    [{ files: { a: { content: "", mode: "755" } } }, "files.a.mode"],
    [{ fs: {} }, "options.fs"],
    [{ commands: [() => {}] }, "commands[0]"],
    [{ permit: { default: "maybe", rules: [] } }, "permit.default"],
    [null, "options"],
  ])("%j is refused by name", (options, field) => {
    expect(() => createShell(options)).toThrow(field);
  });

  test("so are a run's", async () => {
    await expect(createShell().run(["ls"])).rejects.toThrow("script");
    await expect(createShell().run(":", { args: [1] })).rejects.toThrow("args[0]");
    expect(() => createShell().runSync(":", { stdin: 1 })).toThrow("stdin");
  });

  test("the user and home follow env", async () => {
    const shell = createShell({ env: { USER: "agent", HOME: "/home/agent" } });
    expect((await shell.run("pwd; grep -c ^agent /etc/passwd")).stdout).toBe("/home/agent\n1\n");
  });

  test("an asynchronous filesystem is furnished before its first use", async () => {
    class Slow extends MemoryFileSystem {
      *stat(path) {
        yield* awaited(Promise.resolve());
        return yield* super.stat(path);
      }
    }
    const shell = createShell({ fs: new Slow(), files: { a: "text" } });
    expect(shell.runSync("cat a").exitCode).toBe(125);
    expect((await shell.run("cat a > /tmp/b; cat /tmp/b")).stdout).toBe("text");
  });

  test("a trace lists commands and files", async () => {
    const { trace } = await createShell({ files: { a: "" }, trace: true }).run("cat a");
    expect(trace).toContainEqual(expect.objectContaining({ kind: "file", access: "read", path: "/home/user/a" }));
    expect(trace).toContainEqual(expect.objectContaining({ kind: "command", argv: ["cat", "a"], status: 0 }));
  });
});

describe("input and output", () => {
  test("an iterable is read only as far as needed", async () => {
    async function* stdin() {
      yield "one\n";
      yield Uint8Array.of(0x32, 0x0a);
      throw new Error("read too far");
    }
    expect((await createShell().run("read a; read b; echo $a $b", { stdin: stdin() })).stdout).toBe("one 2\n");
  });

  test("text is whole characters, and bytes are exact", async () => {
    const heard = [];
    const result = await createShell().run("printf '\\xc3'; printf '\\xa9\\xff'; printf '\\xc3'", {
      onStdout: (text) => heard.push(text),
    });
    expect([result.stdout, heard.join("")]).toEqual(["é\ufffd\ufffd", "é\ufffd\ufffd"]);
    expect([...result.stdoutBytes]).toEqual([0xc3, 0xa9, 0xff, 0xc3]);
  });

  test("a listener's promise holds the writer back", async () => {
    const shell = createShell();
    const seen = [];
    const onStdout = async () => seen.push(await shell.readFile("after").catch(({ code }) => code));
    await shell.run("echo a; echo b > after", { onStdout });
    expect(seen).toEqual(["ENOENT"]);
  });

  test("a listener's error stops the run and reaches the caller", async () => {
    const trace = () => {
      throw new Error("traced");
    };
    await expect(createShell({ trace }).run("cat")).rejects.toThrow("traced");
    const shell = createShell();
    const onStdout = () => Promise.reject(new Error("mine"));
    await expect(shell.run("yes", { onStdout })).rejects.toThrow("mine");
    expect((await shell.run("echo next")).stdout).toBe("next\n");
  });

  test("output is kept up to its limit, which does not bind output that is only streamed", async () => {
    const shell = createShell({ limits: { maxOutputBytes: 5 } });
    expect(await shell.run("echo ab; yes")).toMatchObject({
      stdout: "ab\ny\n",
      exitCode: 125,
      limit: "maxOutputBytes",
    });
    let streamed = "";
    const result = await shell.run("seq 4", { capture: false, onStdout: (text) => (streamed += text) });
    expect([result.stdout, result.exitCode, streamed]).toEqual(["", 0, "1\n2\n3\n4\n"]);
  });
});

test("the embedder reads and writes through links and past modes, and gets Errors", async () => {
  const shell = createShell();
  await shell.run("ln -s /tmp link; echo old text > locked; chmod 0 locked");
  await shell.writeFile("link/new/deep", "é");
  await shell.writeFile("locked", "new");
  expect([(await shell.run("cat /tmp/new/deep")).stdout, await shell.readFile("locked")]).toEqual(["é", "new"]);
  await expect(shell.readFile("no/such")).rejects.toThrow("no/such: No such file or directory");
  await expect(shell.writeFile("/tmp", "")).rejects.toMatchObject({ code: "EISDIR" });
});
