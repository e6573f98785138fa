import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { MemoryFileSystem, MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { expect, test } from "vitest";
import { createShell } from "../index.ts";

const output = async (shell, script) => (await shell.run(script)).stdout;
const overlaid = (options = {}) => {
  const lower = new MemoryFileSystem({ "/kept": "untouched beneath\n", "/edited": "old\n", "/deleted": "gone\n" });
  return createShell({
    fs: new MountedFileSystem({ "/project": new OverlayFileSystem(lower) }),
    cwd: "/project",
    ...options,
  });
};
async function copyOf(shell, options = {}) {
  const copy = createShell(options);
  await copy.restore(await shell.snapshot());
  return copy;
}

test("every kind of state and file comes back", async () => {
  const shell = createShell({ files: { seeded: async () => "lazy\n" } });
  await shell.run(`
    declare -ix n=5; declare -r fixed=$'a\\xff'; declare -n ref=n; declare -l lower; declare -a none; declare -A map=([k]=v ['a b']=w [z]=y)
    sparse=([2]=a [9223372036854775807]=b); unset RANDOM LANG; IFS=:; f() { cat <<-EOF
	$1
	EOF
    }; export -f f; readonly -f f; alias ll='ls -l'; shopt -s extglob; set -C +B; trap 'echo usr' USR1; enable -n test; umask 027
    mkdir -m 700 d; ln -s d link; pushd link; echo text > a; ln a b; mkfifo p; touch -d @1000 a; chmod 400 a`);
  const probe = `declare -p n fixed ref lower none map sparse IFS; echo "[$RANDOM$LANG]" $LINENO; declare -f; alias; shopt -p; set +o; trap
    enable -n; umask; dirs; pwd -P; find ~ -mindepth 1 -printf '%p %y %m %n %l\\n'; stat -c %Y b; cat b ~/seeded; f arg; n=1+1; echo $ref`;
  const copy = await copyOf(await copyOf(shell));
  const expected = await shell.run(probe);
  expect(expected.stderr).toBe("");
  expect((await copy.run(probe)).stdout).toBe(expected.stdout);
  expect((await copy.changes()).id).toBe((await shell.changes()).id);
});

test("values from the configuration are left out, and come from the shell that restores", async () => {
  const network = { allow: [{ prefix: "https://example.com", headers: { authorization: "header-secret" } }] };
  const shell = createShell({ env: { TOKEN: "first-secret" }, network });
  await shell.run("readonly TOKEN; mine=1", { env: { ONCE: "second-secret" } });
  expect(Buffer.from(await shell.snapshot()).toString()).not.toContain("secret");
  expect(await output(await copyOf(shell, { env: { TOKEN: "rotated" } }), "declare -p TOKEN")).toBe(
    'declare -rx TOKEN="rotated"\n',
  );
});

test("an overlay saves only its changes", async () => {
  const shell = overlaid();
  await shell.run("cat kept; echo new > edited");
  expect(Buffer.from(await shell.snapshot()).toString()).not.toMatch(/untouched|deleted/);
});

test("with a store, a save sends only what is new and a load fetches only what is read", async () => {
  const stored = new Map();
  const log = [];
  const contents = {
    missing: async (hashes) => hashes.filter((hash) => !stored.has(hash)),
    put: async (hash, bytes) => log.push(`put ${Buffer.from(bytes)}`) && stored.set(hash, bytes),
    get: async (hash) => log.push(`get ${Buffer.from(stored.get(hash))}`) && stored.get(hash),
  };
  const snapshot = await createShell({ files: { a: "A", b: "B", c: "C", same: "A" } }).snapshot({ contents });
  const shell = createShell();
  await expect(shell.restore(snapshot)).rejects.toThrow("files are in a store");
  await shell.restore(snapshot, { contents });
  await shell.run("ls -l; printf + >> b; mv c d");
  await shell.snapshot({ contents });
  expect(log).toEqual(["put A", "put B", "put C", "get B", "put B+"]);
  for (const hash of stored.keys()) stored.set(hash, Buffer.from("?"));
  expect((await shell.run("cat a")).stderr).toContain("missing or damaged");
});

test("what is damaged, newer or for other mounts is refused by name, and changes nothing", async () => {
  const saved = createShell({ files: { a: "text" } });
  await saved.run("list=([7]=x)");
  const good = Buffer.from(await saved.snapshot());
  const resealed = (from, to) => {
    const body = good.toString().split("\n").slice(2).join("\n").replace(from, to);
    return Buffer.from(`nacre-snapshot 1\n${createHash("sha256").update(body).digest("hex")}\n${body}`);
  };
  const shell = createShell();
  await shell.run("x=kept; : > kept");
  const refusals = [
    [Buffer.from("{}"), "not-a-snapshot"],
    [good.subarray(0, -1), "damaged"],
    [Buffer.from(good.toString().replace(/text$/, "test")), "damaged"],
    [Buffer.from(good.toString().replace("snapshot 1", "snapshot 2")), "newer"],
    [resealed("/home/user/a", "/home/../a"), "damaged"],
    [resealed("/home/user/a", "/"), "damaged"],
    [resealed('["7",', '["-7",'), "damaged"],
    [resealed("/home/user/a", "/home/user"), "damaged"],
    [resealed('"/home/user","entry', '"/home/user/a/b","entry'), "damaged"],
    [resealed('"learnt":[]', '"learnt":[{}]'), "damaged"],
    [await overlaid().snapshot(), "mismatch"],
  ];
  for (const [bytes, code] of refusals)
    await expect(shell.restore(bytes)).rejects.toMatchObject({ name: "SnapshotError", code });
  expect(await output(shell, "echo $x *")).toBe("kept kept\n");
});

// The sample is never to be made again: it stands for the snapshots that users have saved.
test("the sample of format 1 opens", async () => {
  const shell = overlaid({ permit: { default: "allow" } });
  await shell.restore(readFileSync(new URL("samples/format-1.snapshot", import.meta.url)));
  const probe =
    "greet; declare -p count list map; alias; shopt -p nullglob; umask; pwd; cat ../link ../edited /tmp/note; ls ..; stat -c %h%a twin";
  expect((await shell.run(probe)).stdout.split("\n")).toEqual([
    "hello 3",
    'declare -ix count="3"',
    'declare -a list=([0]="a" [5]="b")',
    'declare -A map=([key]="value" )',
    "alias ll='ls -l'",
    "shopt -s nullglob",
    "0027",
    "/project/sub",
    "text",
    "new",
    "scratch",
    "edited",
    "kept",
    "link",
    "sub",
    "2755",
    "",
  ]);
  expect(shell.learntRules()).toEqual([{ action: "allow", match: { kind: "cmd-name", name: "date" } }]);
  expect((await shell.apply()).files.map(({ kind }) => kind)).toEqual([
    "deleted",
    "modified",
    "created",
    "created",
    "created",
    "created",
  ]);
});
