// The last step of the build: runs a few everyday commands, and saves the bytecode that V8 has made for them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadProgram } from "./load.ts";

const everyday = `for f in *.json; do cat "$f" | grep -n name | sed 's/a/b/' | sort | head -1; done >/dev/null
ls >/dev/null && [ -n "$(wc -l <package.json)" ] && echo`;

const { program, script } = loadProgram(__dirname);
void program.start(["-c", everyday]).then((status) => {
  writeFileSync(join(__dirname, "program.cache"), script.createCachedData());
  process.exit(status);
});
