// The last step of the build: runs a few everyday commands, and saves the bytecode that V8 has made for them.
import { writeFileSync } from "node:fs";
import { bytecodePath, loadStart } from "./load.js";

const everyday = `cat package.json | grep -n name | sed 's/a/b/' | head -1 >/dev/null; ls >/dev/null && echo`;

const { modules, script } = loadStart();
void modules["program.mjs"].start(["-c", everyday]).then((status) => {
  writeFileSync(bytecodePath(), script.createCachedData());
  process.exit(status);
});
