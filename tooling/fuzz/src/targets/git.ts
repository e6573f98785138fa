import { deflateSync, inflateSync } from "node:zlib";
import { git } from "@x/git";
import { bytesOf, type Input, inputOf, type Target, words } from "../target.ts";
import { prepare, runChecked, withShell } from "./sandbox.ts";

const history = `export GIT_{AUTHOR,COMMITTER}_DATE='2020-01-01T00:00:00Z'
  git init -q; mkdir d; seq 9 > a; echo b > d/b; ln -s a l; git add .; git commit -qm one
  echo 10 >> a; git commit -qam two; git config branch.main.remote 'a "b" #c'; echo c > c; git add -N c`;
const use = "git config -l; git status; git log -p; git diff HEAD; git ls-files -s";
const packName = ".git/objects/pack/pack-1";

/** An input is a byte that chooses one of a repository's files, and what that file then holds. */
export async function repository(): Promise<Target> {
  const files = await withShell({ commands: [git], limits: {} }, async (shell) => {
    await prepare(shell, history);
    const paths = (await shell.run("find * .git -type f | sort")).stdout.trim().split("\n");
    return new Map(await Promise.all(paths.map(async (path) => [path, inputOf(await shell.readBytes(path))] as const)));
  });
  const loose = [...files.keys()].filter(isLoose);
  for (const path of loose) files.set(path, inputOf(inflateSync(bytesOf(files.get(path)!))));
  const packed = new Map([...[...files].filter(([path]) => !isLoose(path)), ...packOf(loose, files)]);
  const choices = [".git/index", ".git/config", ".git/HEAD", `${packName}.pack`, `${packName}.idx`, ...loose];
  const worldOf = (path: string) => (isLoose(path) ? files : packed);
  return {
    binary: true,
    seeds: choices.map((path, choice) => String.fromCharCode(choice) + worldOf(path).get(path)),
    dictionary:
      words(`[ ] " = # [core] [include] path=config ref: refs/heads/ ../ .git tree parent author blob commit tag 40000
      160000 120000 < > 99999999999999999 +9999 link TREE`),
    run(input) {
      const chosen = choices[(input.charCodeAt(0) || 0) % choices.length]!;
      const world = [...new Map(worldOf(chosen)).set(chosen, input.slice(1))];
      const sealed = Object.fromEntries(world.map(([path, content]) => [path, seal(path, content)]));
      return withShell({ commands: [git], files: sealed }, (shell) => runChecked(shell, use));
    },
  };
}

const isLoose = (path: string): boolean => /objects\/\w\w\//.test(path);

function seal(path: string, content: Input): Uint8Array {
  if (isLoose(path)) {
    const body = content.slice(content.indexOf("\0") + 1);
    return deflateSync(bytesOf(`${content.split(" ", 1)[0]} ${body.length}\0${body}`));
  }
  // A checksum of zeros stands for none.
  return bytesOf(path === ".git/index" ? content.slice(0, -20) + "\0".repeat(20) : content);
}

/** nacre writes no packs, so this does. Each object is a delta that copies the whole of the entry before it. */
function packOf(loose: readonly string[], files: ReadonlyMap<string, Input>): [string, Input][] {
  const word = (value: number): Input => inputOf(Buffer.from(value.toString(16).padStart(8, "0"), "hex"));
  const size = (value: number): Input => String.fromCharCode(128 | (value & 127), value >> 7);
  const entry = (type: number, body: Input, base = ""): Input =>
    String.fromCharCode(128 | (type << 4) | (body.length & 15), body.length >> 4) +
    base +
    inputOf(deflateSync(bytesOf(body)));
  let pack = `PACK${word(2)}${word(2 * loose.length)}`;
  const offsets = loose.map((path) => {
    const [, type = "", body = ""] = /^(\w+) \d+\0(.*)/s.exec(files.get(path)!)!;
    const base = entry(["commit", "tree", "blob"].indexOf(type) + 1, body);
    const delta = size(body.length).repeat(2) + String.fromCharCode(0xb0, body.length & 255, body.length >> 8);
    const distance = base.length < 128 ? [base.length] : [127 + (base.length >> 7), base.length & 127];
    const offset = pack.length + base.length;
    pack += base + entry(6, delta, String.fromCharCode(...distance));
    return word(offset);
  });
  const ids = loose.map((path) => inputOf(Buffer.from(path.slice(-41).replace("/", ""), "hex")));
  const totals = Array.from({ length: 256 }, (_, byte) => word(ids.filter((id) => id.charCodeAt(0) <= byte).length));
  const index = ["\xfftOc", word(2), ...totals, ...ids, word(0).repeat(ids.length), ...offsets, "\0".repeat(40)];
  return [
    [`${packName}.pack`, pack + "\0".repeat(20)],
    [`${packName}.idx`, index.join("")],
  ];
}
