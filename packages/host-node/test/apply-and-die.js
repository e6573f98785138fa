// Applies some changes to a directory, or only recovers it, and is killed just before the given call that would write.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { OverlayFileSystem, seedFiles } from "@x/fs";
import { runTask } from "@x/kernel";
import { Review, recoverApply } from "@x/review";
import { DiskFileSystem } from "../dist/disk/disk-file-system.js";

const [root, job, fatalCall] = process.argv.slice(2);
let calls = 0;
for (const name of ["write", "rename", "link", "symlink", "unlink", "mkdir", "rmdir", "chmod", "fchmod"]) {
  const original = fs[`${name}Sync`];
  fs[`${name}Sync`] = (...args) => {
    if (++calls === Number(fatalCall)) process.kill(process.pid, "SIGKILL");
    return original(...args);
  };
}
syncBuiltinESMExports();

function* editAndApply(overlay) {
  for (const path of ["/d/c", "/d", "/b"]) yield* overlay.remove(path);
  yield* seedFiles(overlay, { "/a": "new a\n", "/b/f": "inside\n" });
  yield* overlay.create("/d", { type: "symlink", target: "a" });
  yield* new Review(overlay).apply();
}

const disk = new DiskFileSystem(root, { writable: true });
await runTask(job === "apply" ? editAndApply(new OverlayFileSystem(disk)) : recoverApply(disk));
console.log(calls);
