import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { project } from "./project.ts";

/** A project that is opened with direct writes and a real `sh`. */
export function recorded(setUp = "") {
  const made = project(setUp);
  const identity = {
    GIT_AUTHOR_NAME: "A",
    GIT_AUTHOR_EMAIL: "a@example.com",
    GIT_COMMITTER_NAME: "A",
    GIT_COMMITTER_EMAIL: "a@example.com",
  };
  const programs = { allow: ["sh"], ...(!process.env.NACRE_BWRAP && { sandbox: "none" }) };
  const open = (options = {}) =>
    made.open({ writes: "direct", session: undefined, env: identity, programs, ...options });
  return { ...made, open };
}

/** Every path with its mode and bytes. git's objects only accumulate, and its index is given by entry. */
export function snapshot(root) {
  const tree = { index: execFileSync("git", ["ls-files", "--stage"], { cwd: root, encoding: "utf8" }) };
  const names = readdirSync(root);
  for (const name of names) {
    if (name === ".git/objects" || name === ".git/index") continue;
    const path = join(root, name);
    const stats = lstatSync(path);
    if (stats.isDirectory()) names.push(...readdirSync(path).map((child) => join(name, child)));
    const content = stats.isFile() ? readFileSync(path, "latin1") : stats.isSymbolicLink() ? readlinkSync(path) : "";
    tree[`/${name}`] = `${stats.mode.toString(8)} ${content}`;
  }
  return tree;
}
