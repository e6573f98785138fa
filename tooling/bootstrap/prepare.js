// For `npm install git+…`, npm runs this in a fresh clone and then packs the root's `files`.
import { basename } from "node:path";
import { pnpm } from "./pnpm.js";

// pnpm runs this script too, after each install, the one below included.
if (basename(process.env.npm_execpath ?? "").startsWith("pnpm")) process.exit(0);

// What was said to npm about the user's own install must not reach this one.
const usersOwn = /^npm_config_(force|global|location|omit|production)$/i;
const env = { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !usersOwn.test(name))), CI: "true" };

pnpm(["install", "--frozen-lockfile", "--prod=false"], env);
pnpm(["run", "build:quiet"], env);
