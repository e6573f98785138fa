import { MountedFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { expect, test } from "vitest";
import { createToolbox } from "../src/index.ts";
import { confined, testWith } from "./confined.ts";
import { directoryWith, driving, standIns } from "./project.ts";

function projectWith(files, installed?) {
  const root = `${directoryWith({ ".git/HEAD": "", "member/.keep": "", ...files })}/member`;
  const fs = new MountedFileSystem({ [root]: new DiskFileSystem(root) });
  return driving(createToolbox({ root, fs, programs: standIns(installed).programs }));
}

test.each([
  [{}, "npm install --save-dev a", "npm ci", "npm test -- -x"],
  [{ "pnpm-lock.yaml": "" }, "pnpm add --save-dev a", "pnpm install --frozen-lockfile", "pnpm run test -x"],
  [{ "yarn.lock": "" }, "yarn add --dev a", "yarn install --frozen-lockfile", "yarn run test -x"],
  [{ "bun.lock": "" }, "bun add --dev a", "bun install --frozen-lockfile", "bun run test -x"],
  [{ "pnpm-lock.yaml": "", "member/package-lock.json": "" }, "npm install --save-dev a", "npm ci", "npm test -- -x"],
  [
    { "package.json": '\ufeff{"packageManager":"yarn@4.1.0"}', "package-lock.json": "" },
    ...["yarn add --dev a", "yarn install --immutable", "yarn run test -x"],
  ],
])("the tools for packages follow %j", async (files, ...commands) => {
  const { commandOf } = projectWith(files);
  expect([
    await commandOf("NpmInstall", { packages: ["a"], dev: true }),
    await commandOf("NpmCi"),
    await commandOf("NpmTest", { args: ["-x"] }),
  ]).toEqual(commands);
});

test("no other manager stands in for the project's", async () => {
  await expect(projectWith({ "yarn.lock": "" }, ["npm"]).call("NpmInstall")).rejects.toThrow("yarn is not installed");
  const uv = projectWith({ "uv.lock": "" });
  expect(await uv.commandOf("Pytest")).toBe("uv run --offline --no-sync pytest");
  await expect(uv.call("PipInstall")).rejects.toThrow("another package manager's");
  await expect(projectWith({ "poetry.lock": "" }).call("UvSync")).rejects.toThrow("another package manager's");
});

testWith("pnpm")("pnpm hands a script its arguments", async () => {
  const { output } = confined({
    "pnpm-lock.yaml": "",
    "package.json": JSON.stringify({ scripts: { test: "printf '<%s>'" } }),
  });
  expect(await output("NpmTest", { args: ["--filter", "a b"] })).toContain("<--filter><a b>");
});
