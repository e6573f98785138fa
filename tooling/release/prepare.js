// The root's `prepare` script. For `npm install git+…`, npm runs it in a fresh clone and then packs the root's `files`.
// Plain JavaScript, since it runs before anything is built.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

// pnpm runs this script too, after each install, the one below included.
if (basename(process.env.npm_execpath ?? "").startsWith("pnpm")) process.exit(0);

const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
// What was said to npm about the user's own install must not reach this one.
const usersOwn = /^npm_config_(force|global|location|omit|production)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !usersOwn.test(name)));

function pnpm(...args) {
  const options = { env: { ...env, CI: "true" }, stdio: "inherit", shell: process.platform === "win32" };
  const { status } = spawnSync("npx", ["-y", packageManager, ...args], options);
  if (status !== 0) process.exit(status ?? 1);
}

pnpm("install", "--frozen-lockfile", "--prod=false");
pnpm("run", "build:quiet");
