// The last step of the build: runs a few everyday commands, and saves the bytecode that V8 has made for them.
import { rmSync, writeFileSync } from "node:fs";
import { bytecodePath, loadedScripts, loadModule } from "./load.js";

const everyday = `{
  cat package.json | grep -n name | sed 's/a/b/' | head -1; ls
  rg -n name src; awk -F: '/name/ { n++; print $1 } END { print n }' package.json; jq -r '.name | length' package.json
  nl -ba package.json | sed -n 2,4p; ls -l src | cut -c-9 | sort | tail -1; wc -l src/*; grep -rn name src; find src -name '*.ts'
  (
    mkdir /tmp/warm; cd /tmp/warm; git init; echo 1 > a; git add a; git commit -m 1; echo 2 > a
    git status; git status -s; git diff; git commit -am 2; git log --oneline -- a; git show --stat -p; git grep 2
  )
  echo > pending
} >/dev/null`;

const { start } = loadModule<typeof import("./program.ts")>("./program.mjs");
const session = "dist/warm.session";
void start(["--session", session, "--diff", "-c", everyday]).then((status) => {
  rmSync(session, { force: true });
  for (const [name, { script }] of loadedScripts) writeFileSync(bytecodePath(name), script.createCachedData());
  process.exit(status);
});
