import { crc32, inflateRawSync } from "node:zlib";
import { bytesOf, type Input, inputOf, type Target, words } from "../target.ts";
import { prepare, runChecked, withShell } from "./sandbox.ts";

const tree = `mkdir -p d/e; seq 60 > d/a; echo é > d/e/é; : > d/empty; ln d/a d/hard; ln -s e/é d/link
  long=$(printf 'n%.0s' {1..120}); echo long > $long; ln -s $long far; touch -h -d 2020-01-01 d d/* d/e/* $long far`;
const paths = ["../", "/", "./", "//", "..\0", ".\0", "d/link/", "d/a/", "d/a\0", "d\0"];

/** What each command writes to its output, in a directory with files of each kind. */
function outputsOf(...commands: string[]): Promise<Input[]> {
  return withShell({ limits: {} }, async (shell) => {
    await prepare(shell, tree);
    const outputs: Input[] = [];
    for (const command of commands) {
      await prepare(shell, `{ ${command}; } > /tmp/seed`);
      outputs.push(inputOf(await shell.readBytes("/tmp/seed")));
    }
    return outputs;
  });
}

const reading = (script: string, seal: (bytes: Buffer) => void) => (input: Input) => {
  const bytes = bytesOf(input);
  seal(bytes);
  return withShell({ files: { "/tmp/input": bytes } }, (shell) => runChecked(shell, script));
};

export async function tar(): Promise<Target> {
  const commands = ["gnu", "pax"].flatMap((format) =>
    ["d", "$long far"].map((names) => `tar -H ${format} -c ${names}`),
  );
  const archives = await outputsOf(...commands, "tar -H ustar -c d/link d/e");
  const records = ["size=-1", "size=1e99", "mtime=1e99", "mtime=-9999999999999", "uid=x", "path=", "linkpath=/"];
  return {
    binary: true,
    seeds: archives.map((archive) => archive.replace(/\0{1024,}$/, "\0".repeat(1024))),
    dictionary: [
      ...[...paths, ...words("0 1 2 3 5 6 x g L K S V 77777777777 -1")],
      ...records.map((record) => `${record.length + 4} ${record}\n`),
    ],
    run: reading("tar -tvf /tmp/input; tar -xpf /tmp/input; ls -lR", sealTar),
  };
}

function sealTar(bytes: Buffer): void {
  for (let start = 0; start + 512 <= bytes.length; start += 512) {
    const block = bytes.subarray(start, start + 512);
    if (block.toString("latin1", 257, 262) !== "ustar") continue;
    const sum = block.fill(" ", 148, 156).reduce((total, byte) => total + byte, 0);
    block.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
  }
}

export async function zip(): Promise<Target> {
  const commands = ["-ry z.zip d", "-0 z.zip d/e/é", "z.zip d/a", "-y z.zip far"];
  return {
    binary: true,
    seeds: await outputsOf(...commands.map((args) => `zip -q ${args}; cat z.zip; rm z.zip`)),
    dictionary: [
      ...paths,
      "PK\x01\x02",
      "PK\x03\x04",
      "PK\x05\x06",
      "PK\x06\x06",
      "PK\x06\x07",
      "\x01\0\x08\0",
      "UT\x05\0",
    ],
    run: reading("unzip -v /tmp/input; unzip -t /tmp/input; unzip -o /tmp/input; ls -lR", sealZip),
  };
}

/** Gives each entry of the central directory the checksum of the data that it now points at. */
function sealZip(bytes: Buffer): void {
  for (const { index: entry } of inputOf(bytes).matchAll(/PK\cA\cB/g)) {
    try {
      const local = bytes.readUInt32LE(entry + 42);
      const start = local + 30 + bytes.readUInt16LE(local + 26) + bytes.readUInt16LE(local + 28);
      const data = bytes.subarray(start, start + bytes.readUInt32LE(entry + 20));
      bytes.writeUInt32LE(crc32(bytes[entry + 10] === 8 ? inflateRawSync(data) : data), entry + 16);
    } catch {
      // The entry is too broken to have a checksum.
    }
  }
}

export async function compressed(): Promise<Target> {
  const sources = ["cat d/a", "cat d/empty", "yes ab | head -300", "tar -c d"];
  const tools = ["gzip", "bzip2", "xz", "zstd"];
  const script = `f=/tmp/input; read -rn2 magic < $f
    case $magic in BZ) bzip2 -dc $f ;; ?7) xz -dc $f ;; '('*) zstd -dc $f ;; *) gzip -dc $f; gzip -l $f ;; esac`;
  return {
    binary: true,
    seeds: await outputsOf(...tools.flatMap((tool) => sources.map((source) => `${source} | ${tool}`))),
    dictionary: ["\x1f\x8b\x08\x1e", "BZh9", "1AY&SY", "\x17rE8P\x90", "\xfd7zXZ\0", "(\xb5/\xfd", "P*M\x18", "\xe0"],
    run: reading(script, sealXz),
  };
}

/** Only xz has checksums that stand before the data: the stream's header, and the block's. */
function sealXz(bytes: Buffer): void {
  const end = 12 + 4 * (bytes[12] ?? 0);
  if (bytes[0] !== 0xfd || end + 4 > bytes.length) return;
  bytes.writeUInt32LE(crc32(bytes.subarray(6, 8)), 8);
  if (end > 12) bytes.writeUInt32LE(crc32(bytes.subarray(12, end)), end);
}
