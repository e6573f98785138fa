// Applies a script's changes to a directory, and is killed just before the given call that would change the disk.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { createShell } from "@x/shell";
import { DiskFileSystem } from "../dist/index.js";

const [root, script, fatalCall] = process.argv.slice(2);
let calls = 0;
for (const name of ["write", "rename", "link", "symlink", "unlink", "mkdir", "rmdir", "chmod", "fchmod"]) {
  const original = fs[`${name}Sync`];
  fs[`${name}Sync`] = (...args) => {
    if (++calls === Number(fatalCall)) process.kill(process.pid, "SIGKILL");
    return original(...args);
  };
}
syncBuiltinESMExports();

const overlay = new OverlayFileSystem(new DiskFileSystem(root, { writable: true }));
const shell = createShell({ fs: new MountedFileSystem({ "/project": overlay }), cwd: "/project" });
await shell.run(script);
await shell.apply();
console.log(calls);
