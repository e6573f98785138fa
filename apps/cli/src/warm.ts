// Runs everyday commands in a small project, and saves the bytecode that V8 has made for them.
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bytecodeDirectory, loadModule, scripts } from "./load.ts";

const project = `
  git init; mkdir src; echo '{"name": "a"}' > a.json; seq 30 > src/b.txt; echo '*.log' > .gitignore; ln -s a.json link
  git add -A; git commit -m one; echo name >> src/b.txt; git commit -am two`;

const everyday = `
  cat a.json | grep -n -C1 name | sed 's/a/b/' | head -1; nl -ba a.json | sed -n 2,4p; wc -l src/*.txt | tail -1
  ls; ls -l src | cut -c-9 | sort | uniq -c | tr a b; find . -name '*.txt' -not -path './.git/*' -size +1 | xargs echo
  rg -n name 2>/dev/null; rg -il 'n\\w*e|x' -g '*.txt'; rg --files; grep -rn --include='*.txt' name .
  awk -F: 'NR < 9 && /name/ { n++; print $1 } END { print n }' a.json; jq -r '.name | length' a.json
  for file in $(ls src); do if [ -f "src/$file" ]; then printf '%s\\n' "$file"; fi; done; date; diff a.json src/b.txt
  git status; git status -sb; git log --oneline -- src; git log -S name; git show --stat -p; git grep -n name
  mkdir -p c; cp a.json c; mv c d; touch e; rm -r d; sed -i s/1/2/ src/b.txt; git diff; git diff --stat HEAD~`;

async function warm(): Promise<number> {
  const home = mkdtempSync(join(tmpdir(), "nacre-"));
  try {
    // Nothing of the user's is read or written.
    for (const name of Object.keys(process.env)) if (/^(GIT|XDG|NACRE)_/.test(name)) delete process.env[name];
    Object.assign(process.env, { HOME: home, USERPROFILE: home });
    mkdirSync(join(home, "project"));
    process.chdir(join(home, "project"));
    const { start } = loadModule("./start.js") as typeof import("./program.ts");
    await start(["--write", "--no-undo", "-c", project]);
    return await start(["--session", "../session", "--diff", "-c", everyday]);
  } finally {
    process.chdir(__dirname);
    rmSync(home, { recursive: true });
  }
}

void warm().then((status) => {
  mkdirSync(bytecodeDirectory, { recursive: true });
  for (const [path, script] of scripts) {
    // Another nacre may be starting.
    writeFileSync(`${path}.draft`, script.createCachedData());
    renameSync(`${path}.draft`, path);
  }
  process.exit(status);
});
