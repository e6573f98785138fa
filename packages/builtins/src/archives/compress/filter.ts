import { type Process, type Stream, SystemError, type Task } from "@x/kernel";
import { type Piped, startPiped } from "../../system/piping.ts";
import { ByteSource } from "../codecs/byte-source.ts";
import { Corrupt, decodeAll } from "../codecs/codec.ts";
import { type Format, phrase } from "./formats.ts";

function* reporting(child: Process, format: Format, work: Task<unknown>): Task<number> {
  try {
    yield* work;
    yield* child.stdout.flush();
    return 0;
  } catch (error) {
    if (!(error instanceof Corrupt || error instanceof SystemError)) throw error;
    const complaint =
      error instanceof Corrupt ? format.complaints[error.problem] : ([`$: ${error.message}`, 1] as const);
    yield* child.stderr.write(`${phrase(complaint, format.name, format.stdinName)}\n`);
    return complaint[1];
  }
}

/** Decompresses `input` in a child. */
export function decompressing(process: Process, format: Format, input: Stream): Task<Piped> {
  return startPiped(process, "from", function* (descriptors) {
    const program = (child: Process): Task<number> =>
      reporting(child, format, decodeAll(format.codec, child, new ByteSource(child, child.stdin), child.stdout));
    return process.fork(program, { argv: [format.name], descriptors: descriptors.set(0, input) });
  });
}

/** Compresses into `output` in a child. */
export function compressing(process: Process, format: Format, output: Stream): Task<Piped> {
  return startPiped(process, "to", function* (descriptors) {
    const program = (child: Process): Task<number> =>
      reporting(
        child,
        format,
        format.codec.encode(child, new ByteSource(child, child.stdin), child.stdout, format.levels[1], {}),
      );
    return process.fork(program, { argv: [format.name], descriptors: descriptors.set(1, output) });
  });
}

/** Runs a command that reads `other` and is read from, or that is written to and writes `other`. */
export function piping(
  process: Process,
  argv: readonly string[],
  direction: "from" | "to",
  other: Stream,
): Task<Piped> {
  return startPiped(process, direction, (descriptors) =>
    process.spawn(argv, { descriptors: descriptors.set(direction === "from" ? 0 : 1, other) }),
  );
}
