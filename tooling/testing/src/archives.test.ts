import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createShell } from "@x/shell";
import { describe, expect, onTestFinished, test } from "vitest";

let seed = 7;
const random = () => (seed = (seed * 48271) % 2147483647);
const noise = Buffer.from(Array.from({ length: 70_000 }, () => random() >> 8));
const prose = Buffer.from(Array.from({ length: 30_000 }, () => `w${random() % 300}`).join(" "));
const samples = [
  Buffer.alloc(0),
  Buffer.from("a"),
  Buffer.from("ab".repeat(500)),
  Buffer.concat([prose, noise, noise.map((byte) => ~byte), Buffer.alloc(90_000), prose]),
];

const lacks = (tool) => process.env.CI !== "true" && spawnSync(tool, ["--help"], { input: "" }).error !== undefined;

function real(script, input) {
  const cwd = mkdtempSync(join(tmpdir(), "archives-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  return execFileSync("bash", ["-ec", script], { cwd, input, maxBuffer: 2 ** 26, stdio: "pipe" });
}

const run = (script, stdin) => createShell().run(script, { stdin });

async function ours(script, stdin) {
  const { stdoutBytes, stderr, exitCode } = await run(`set -e; ${script}`, stdin);
  expect({ stderr, exitCode }).toEqual({ stderr: "", exitCode: 0 });
  return Buffer.from(stdoutBytes);
}

for (const tool of ["gzip", "bzip2", "xz", "zstd"]) {
  describe.skipIf(lacks(tool))(tool, () => {
    test("each reads what the other writes", async () => {
      for (const sample of samples) {
        expect(real(`${tool} -dc`, await ours(`${tool} -1`, sample)).equals(sample)).toBe(true);
        const streams = Buffer.concat([real(`${tool} -1`, sample), real(`cat > f; ${tool} -9c f`, sample)]);
        expect((await ours(`${tool} -dc`, streams)).equals(Buffer.concat([sample, sample]))).toBe(true);
      }
    }, 30_000);

    test("damage is never silent", async () => {
      const sample = prose.subarray(0, 3000);
      const packed = real(tool, sample);
      for (let round = 0; round < 30; round++) {
        const at = random() % packed.length;
        const damaged =
          round % 3
            ? packed.map((byte, index) => (index === at ? byte ^ (1 << (round % 8)) : byte))
            : packed.subarray(0, at);
        const { stdout, stderr, exitCode } = await run(`${tool} -dc`, damaged);
        if (exitCode === 0) expect(stdout).toBe(sample.toString());
        else expect([exitCode <= 2, stderr.includes("stdin")]).toEqual([true, true]);
      }
    }, 30_000);
  });
}

describe.skipIf(lacks("zstd"))("zstd's blocks", () => {
  const fewBytes = noise.map((byte) => (byte & 3) + (byte > 250));
  const sample = Buffer.concat([...samples, fewBytes, ...Array(9).fill(prose.subarray(0, 50_000))]);

  test.each(["--fast=5", "-3 --zstd=wlog=10", "-19", "-7 --target-compressed-block-size=400"])(
    "%s",
    async (options) => {
      expect((await ours("zstd -d", real(`zstd --no-check ${options}`, sample))).equals(sample)).toBe(true);
    },
  );

  test.each([
    ["weights that take no bits", "00 00 65 00 00 12 00 02 04 f0 03 00 80 01 01 00 00"],
    ["a block larger than its window", "00 00 03 40 00 61"],
    ["a match from before the start", "00 00 3d 00 00 00 01 54 00 05 00 20"],
    ["98,000 long matches with no bits for them", "00 00 55 00 00 08 61 ff ff ff 54 00 00 34 01"],
    ["matches longer than a block", "00 50 6d 00 00 10 61 62 02 54 01 00 34 00 00 00 00 01"],
  ])("refuses %s", async (_, hex) => {
    const frame = Buffer.from(`28b52ffd${hex}`.replaceAll(" ", ""), "hex");
    expect(() => real("zstd -d", frame)).toThrow();
    expect(await run("zstd -d", frame)).toMatchObject({ stdout: "", exitCode: 1 });
  });
});

const tree = `mkdir -p d/empty d/$(printf %090d 1); seq 9000 > "d/$(printf %090d 1)/é and a long name"; : > d/none; chmod 750 d/none; ln -s none d/link`;
const survey = `find d -printf '%p %y %m %l\\n' | LC_ALL=C sort; cat d/0*/* | cksum`;

for (const [tool, pack, unpack] of [
  ...["gnu", "pax", "ustar"].map((format) => ["tar", `tar -cz --format=${format} d`, "tar -xz"]),
  ["zip", "zip -qry z d; cat z.zip", "cat > z.zip; unzip -q z.zip"],
]) {
  test.skipIf(lacks(tool))(`${pack}: each unpacks what the other packs`, async () => {
    const expected = real(`umask 22; ${tree}; ${survey}`).toString();
    expect(real(`umask 22; ${unpack}; ${survey}`, await ours(`${tree}; ${pack}`)).toString()).toBe(expected);
    expect((await ours(`${unpack}; ${survey}`, real(`umask 22; ${tree}; ${pack}`))).toString()).toBe(expected);
  });
}

test("rg searches the directory unless the run was given input", async () => {
  expect((await run("echo hit > f; rg hit")).stdout).toBe("f:hit\n");
  expect((await run("echo hit > f; rg hit", "")).stdout).toBe("");
});

test.each([
  ["a name with ..", "tar -Pcf a ../out/f", "tar xf ../a"],
  ["an absolute name", "tar -Pcf a $PWD/../out/f", "tar xf ../a"],
  ["a link in the archive", "ln -s ../../out l; tar cf a l; rm l; ln -s ../out l; tar rf a l/f", "tar xf ../a"],
  ["a link in the target", "ln -s ../out l; tar cf a l/f; ln -s ../../out to/l", "tar xf ../a"],
  ["a link in a file's place", "echo new > f; tar cf a f; ln -s ../../out/f to/f", "tar xf ../a"],
  ["a hard link", "echo x > f; ln f g; tar cf a --transform 's,^f,../../out/f,' -P f g", "tar xf ../a; echo more >> g"],
  ["a transform", "echo new > f; tar cf a f", "tar xf ../a --transform s,^,../../out/,"],
  ["a zip name with ..", "cd to; zip -q ../a.zip ../../out/f; cd ..", "unzip -o ../a.zip"],
  ["a zip through a link", "ln -s ../out l; zip -q a.zip l/f; ln -s ../../out to/l", "unzip -o ../a.zip"],
])("extraction stays inside its target, given %s", async (_, pack, unpack) => {
  const script = `mkdir -p out in/to; echo new > out/f; cd in; ${pack}; ls a*; echo old > ../out/f; (cd to; ${unpack}) >&2; cd ../out; ls -A; cat f`;
  expect((await run(script)).stdout).toMatch(/^a(\.zip)?\nf\nold\n$/);
});
