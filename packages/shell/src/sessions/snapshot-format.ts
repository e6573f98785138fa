import type { SessionState } from "@x/interpreter";
import { concatBytes, encode } from "@x/kernel";
import type { Rule } from "@x/permit";
import { contentHash, type SavedMount } from "@x/review";
import { z } from "@x/schema";

/** The version that this code writes, and the newest that it reads. */
const format = 1;
const headerLength = 128;

export interface Manifest {
  /** Absent if the shell had run nothing. */
  readonly session?: SessionState | undefined;
  readonly learnt: readonly Rule[];
  readonly mounts: readonly SavedMount[];
  /** The hash and size of each content that follows the manifest, in order. */
  readonly contents: readonly (readonly [hash: string, size: number])[];
}

/** Why a snapshot was refused. The shell is as it was. */
export class SnapshotError extends Error {
  override readonly name = "SnapshotError";
  readonly code: "not-a-snapshot" | "newer" | "damaged" | "mismatch";

  constructor(code: SnapshotError["code"], message: string) {
    super(message);
    this.code = code;
  }
}

const pairs = (first: z.ZodMiniType, second: z.ZodMiniType) => z.array(z.tuple([first, second]));
const names = z.array(z.string());
const path = z.string().check(z.regex(/^\/$|^(\/(?!\.\.?(\/|$))[^/\0]+)+$/));
const hash = z.string().check(z.regex(/^[0-9a-f]{64}$/));
const count = z.int().check(z.gte(0));
const digits = z.string().check(z.regex(/^\d+$/));
const mode = count.check(z.lte(0o7777));
const mtime = z.number();
const flag = z.optional(z.boolean());

const entry = z.union([
  z.object({ type: z.literal(["directory", "fifo"]), mode, mtime }),
  z.object({ type: z.literal("symlink"), target: z.string(), mtime }),
  z.object({ type: z.literal("file"), mode, size: count, mtime, hash, link: z.optional(path), dated: flag }),
]);
const savedPaths = z.optional(z.array(z.object({ path, entry: z.optional(entry), expected: z.optional(z.string()) })));
const value = z.optional(z.union([z.string(), pairs(z.string(), z.string())]));

const manifestSchema = z.object({
  session: z.optional(
    z.object({
      cwd: path,
      umask: mode,
      directory: z.string(),
      directoryStack: names,
      variables: z.array(z.object({ name: z.string(), attributes: z.string(), value, inherited: flag })),
      unset: names,
      functions: z.array(
        z.object({
          name: z.string(),
          text: z.string(),
          source: z.string(),
          exported: z.boolean(),
          readonly: z.boolean(),
          traced: z.boolean(),
        }),
      ),
      aliases: pairs(z.string(), z.string()),
      options: pairs(z.string(), z.boolean()),
      traps: pairs(z.union([count, z.literal(["EXIT", "DEBUG", "ERR", "RETURN"])]), z.string()),
      disabledBuiltins: names,
      prompt: z.optional(z.object({ positional: names, status: z.int() })),
      random: z.optional(z.object({ seed: count, last: count })),
      startTime: z.optional(z.number()),
      getoptsOffset: z.optional(count),
      hashed: z.optional(z.array(z.tuple([z.string(), z.string(), count]))),
      history: z.optional(
        z.object({ entries: names, base: count, hasCurrent: z.boolean(), unsaved: count, linesInFile: count }),
      ),
      completions: z.optional(
        z.array(z.object({ name: z.string(), settings: names, actions: names, texts: pairs(z.string(), z.string()) })),
      ),
      limits: z.optional(z.array(z.tuple([z.string(), digits, digits]))),
    }),
  ),
  learnt: z.array(z.unknown()),
  mounts: z.array(
    z.object({ point: path, files: savedPaths, changes: savedPaths, reads: z.optional(pairs(path, z.string())) }),
  ),
  contents: pairs(hash, count),
});

export function damaged(why: string): SnapshotError {
  return new SnapshotError("damaged", `the snapshot is damaged: ${why}`);
}

export function encodeSnapshot(
  manifest: Omit<Manifest, "contents">,
  contents: ReadonlyMap<string, Uint8Array>,
): Uint8Array {
  const sizes = [...contents].map(([name, bytes]) => [name, bytes.length]);
  const body = concatBytes([encode(`${JSON.stringify({ ...manifest, contents: sizes })}\n`), ...contents.values()]);
  return concatBytes([encode(`nacre-snapshot ${format}\n${contentHash(body)}\n`), body]);
}

export function decodeSnapshot(snapshot: Uint8Array): { manifest: Manifest; contents: Map<string, Uint8Array> } {
  const decoder = new TextDecoder();
  const header = /^nacre-snapshot (\d+)\n(?:([0-9a-f]{64})\n)?/.exec(
    decoder.decode(snapshot.subarray(0, headerLength)),
  );
  if (!header) throw new SnapshotError("not-a-snapshot", "this is not a snapshot of nacre's");
  if (Number(header[1]) > format) {
    throw new SnapshotError(
      "newer",
      `the snapshot has format ${header[1]}, and this version of nacre reads up to ${format}; upgrade it`,
    );
  }
  const body = new Uint8Array(snapshot.subarray(header[0].length));
  if (Number(header[1]) < 1 || contentHash(body) !== header[2]) throw damaged("its checksum is wrong");

  let offset = body.indexOf(10) + 1;
  const manifest = parseManifest(decoder.decode(body.subarray(0, offset)));
  const contents = new Map<string, Uint8Array>();
  for (const [name, size] of manifest.contents) {
    contents.set(name, body.subarray(offset, offset + size));
    offset += size;
  }
  if (offset !== body.length) throw damaged("its length is wrong");
  return { manifest, contents };
}

function parseManifest(text: string): Manifest {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw damaged("its manifest is not JSON");
  }
  const [issue] = manifestSchema.safeParse(data).error?.issues ?? [];
  if (issue) throw damaged(`${z.toDotPath(["manifest", ...issue.path])} is wrong`);
  return data as Manifest;
}
