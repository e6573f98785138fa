// The last step of the build: runs a few everyday commands, and saves the bytecode that V8 has made for them.
import { rmSync, writeFileSync } from "node:fs";
import { bytecodePath, loadedScripts, loadModule } from "./load.js";

const everyday = `{
  cat package.json | grep -n name | sed 's/a/b/' | head -1; ls
  rg -n name src; awk -F: '/name/ { n++; print $1 } END { print n }' package.json; jq -r '.name | length' package.json
  echo > pending
} >/dev/null`;

const { start } = loadModule<typeof import("./program.ts")>("./program.mjs");
const session = "dist/warm.session";
void start(["--session", session, "--diff", "-c", everyday]).then((status) => {
  rmSync(session, { force: true });
  for (const [name, { script }] of loadedScripts) writeFileSync(bytecodePath(name), script.createCachedData());
  process.exit(status);
});
