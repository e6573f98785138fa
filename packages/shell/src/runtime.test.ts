import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { cat, sleep } from "@x/builtins";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { stockCommands } from "./commands/table.ts";
import { describeShell } from "./description.ts";
import { createRuntime, defineCommand } from "./runtime.ts";

test("a runtime has only the commands that it names, and says so", async () => {
  const shell = createRuntime({ commands: [cat, defineCommand("greet", () => ({ stdout: "hello\n" }))] });
  expect(await shell.run("greet | cat; echo /bin/*; sort")).toMatchObject({
    stdout: "hello\n/bin/cat /bin/greet\n",
    exitCode: 127,
  });
  expect(describeShell(shell.facts())).toMatch(/no utilities beyond.*\n- More commands: cat \(.*\), greet\./);
  expect(() => createRuntime({ commands: [], cwd: "here" })).toThrow("createRuntime: options.cwd");
});

test("its runs wait their turn, and its changes can be reviewed", async () => {
  const shell = createRuntime({ commands: [cat, sleep], files: { log: "" } });
  await Promise.all([shell.run("sleep 0.01; echo one >> log"), shell.run("echo two >> log")]);
  expect(await shell.readFile("log")).toBe("one\ntwo\n");
  expect((await shell.changes()).files).toMatchObject([{ path: "/home/user/log" }]);
  await shell.discard();
  expect(await shell.readFile("log")).toBe("");
});

test("a bundle of the manual's example holds no command that it does not name", async () => {
  const { outputFiles, metafile, warnings } = await build({
    stdin: {
      contents: readFileSync(new URL("../../../docs/examples/custom-runtime.ts", import.meta.url), "utf8"),
      loader: "ts",
      resolveDir: fileURLToPath(new URL(".", import.meta.url)),
    },
    bundle: true,
    format: "esm",
    metafile: true,
    write: false,
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const held = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path);
  expect(held.filter((path) => /\b(awk|jq|data)\/dist\/|curl|wget|rg\//.test(path))).toEqual([]);

  const summarized = [...stockCommands().values()].filter(({ summary }) =>
    outputFiles[0].text.includes(`"${summary}"`),
  );
  // egrep and fgrep are other names of grep.
  expect(summarized.map(({ name }) => name).sort()).toEqual(["cat", "egrep", "fgrep", "grep", "sort"]);
  expect(warnings).toEqual([]);
});
