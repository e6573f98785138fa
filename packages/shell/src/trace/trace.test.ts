import { expect, test } from "vitest";
import { createShell } from "../index.ts";

test("a trace has commands, files and denials, and a hook hears them all while the ring keeps the last", async () => {
  const heard = [];
  const permit = { default: "allow", rules: [{ action: "deny", match: { kind: "cmd-name", name: "rm" } }] };
  const shell = createShell({ permit, trace: { onEvent: (event) => heard.push(event), capacity: 2 } });
  const { trace } = await shell.run("echo héllo >f; wc -l <f && rm f");
  expect(heard).toMatchObject([
    { kind: "file", access: "write", operation: "create", path: "/home/user/f" },
    { kind: "command", argv: ["echo", "héllo"], origin: "builtin", status: 0, bytes: { stdout: 7 } },
    { kind: "file", access: "read", path: "/home/user/f" },
    {
      kind: "command",
      argv: ["wc", "-l"],
      origin: "utility",
      bytes: { stdin: 7, stdout: 2 },
      durationMs: expect.any(Number),
    },
    { kind: "denial", denial: { command: "rm" } },
  ]);
  expect(trace).toEqual(heard.slice(-2));
});

test("tracing does not change what a script does", async () => {
  const script = "exec 3>&1 >f; eval 'echo a; exec >&3'; cat f; g() { return 3; }; g; echo $?; yes | head -1; exit 4";
  expect(await createShell({ trace: true }).run(script)).toMatchObject({ stdout: "a\n3\ny\n", exitCode: 4 });
});

test.each([
  ': "x${API_TOKEN}y" >$API_TOKEN',
  "export DB_PASSWORD=hunter3; : $DB_PASSWORD",
  ": -H 'Authorization: Basic hunter4' https://me:hunter5@a.test/?access_token=hunter6 --password hunter7",
  ": hunter8",
  ": >hunter8; mv hunter8 plain",
])("secrets stay out of the trace of %j", async (script) => {
  const shell = createShell({ env: { API_TOKEN: "hunter2" }, trace: { secrets: ["hunter8"] } });
  const text = JSON.stringify((await shell.run(script)).trace);
  expect(text).toContain("[redacted]");
  expect(text).not.toContain("hunter");
});
