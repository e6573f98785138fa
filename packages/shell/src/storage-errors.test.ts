import { MountedFileSystem, StoreFileSystem } from "@x/fs";
import { expect, test } from "vitest";
import { createShell } from "./index.ts";

const error = new Error("503 from https://name:password@bucket.test");
const throws = () => {
  throw error;
};
const onStore = (methods) => {
  const working = { stat: () => ({ type: "file", size: 1 }), list: () => [], read: () => "x", write() {}, remove() {} };
  return { fs: new MountedFileSystem({ "/d": new StoreFileSystem({ ...working, ...methods }) }) };
};

test.each([
  ["cat /d/a", onStore({ read: () => Promise.reject(error) })],
  ["cat < /d/a", onStore({ read: throws })],
  ["echo x > /d/a", onStore({ write: () => Promise.reject(error) })],
  ["ls /d", onStore({ list: throws })],
  ["test -f /d/a", onStore({ stat: throws })],
  ["rm /d/a", onStore({ remove: throws })],
  ["cat a", { files: { a: () => Promise.reject(error) } }],
])("the embedder hears why %s failed, and the script does not", async (script, options) => {
  const { errors, trace, stderr, exitCode } = await createShell({ ...options, trace: true }).run(script);
  expect(errors[0]).toBe(error);
  expect(trace).toContainEqual({
    kind: "error",
    pid: expect.any(Number),
    message: "503 from https://[redacted]@bucket.test",
  });
  expect(stderr).not.toContain("503");
  expect(exitCode).not.toBe(0);
});

test("runSync and the embedder's own reads give the error too", async () => {
  const shell = createShell(onStore({ read: throws }));
  expect(shell.runSync("cat /d/a").errors).toEqual([error]);
  await expect(shell.readFile("/d/a")).rejects.toMatchObject({ code: "EIO", cause: error });
  expect(await shell.run("ls /d")).not.toHaveProperty("errors");
});
