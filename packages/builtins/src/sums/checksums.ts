import type { Process, Task } from "@x/kernel";
import { defineUtility, eachInput, flag, lastOf } from "@x/utility";
import { addToCrc } from "./crc.ts";

/** A checksum that is a small number, and is printed with the size. */
interface Checksum {
  update(sum: number, bytes: Uint8Array): number;
  format(sum: number, size: number): string;
}

function addRotating(start: number, bytes: Uint8Array): number {
  let sum = start;
  for (let index = 0; index < bytes.length; index++) sum = (((sum >> 1) | (sum << 15)) + bytes[index]!) & 0xffff;
  return sum;
}

function addPlainly(start: number, bytes: Uint8Array): number {
  let sum = start;
  for (let index = 0; index < bytes.length; index++) sum = (sum + bytes[index]!) | 0;
  return sum;
}

function foldHalves(sum: number): number {
  return (sum & 0xffff) + (sum >>> 16);
}

const checksums = {
  crc: {
    update: addToCrc,
    format(sum, size) {
      let crc = sum;
      for (let rest = size; rest > 0; rest = Math.floor(rest / 256)) crc = addToCrc(crc, Uint8Array.of(rest % 256));
      return `${~crc >>> 0} ${size}`;
    },
  },
  bsd: {
    update: addRotating,
    format: (sum, size) => `${`${sum}`.padStart(5, "0")} ${`${Math.ceil(size / 1024)}`.padStart(5)}`,
  },
  sysv: {
    update: addPlainly,
    format: (sum, size) => `${foldHalves(foldHalves(sum))} ${Math.ceil(size / 512)}`,
  },
} satisfies Record<string, Checksum>;

export function printChecksums(
  process: Process,
  names: string[],
  kind: keyof typeof checksums,
  ending: string,
): Task<number> {
  const { update, format } = checksums[kind];
  return eachInput(process, names, function* (input) {
    let [sum, size] = [0, 0];
    for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
      sum = update(sum, chunk);
      size += chunk.length;
    }
    yield* process.stdout.write(format(sum, size) + (names.length > 0 ? ` ${input.name}` : "") + ending);
  });
}

export const sum = defineUtility({
  name: "sum",
  summary: "print 16-bit checksums and counts of blocks",
  usage: "[OPTION]... [FILE]...",
  options: {
    kind: lastOf({
      bsd: flag("-r", "use BSD's sum and blocks of 1K, as is the default"),
      sysv: flag("-s, --sysv", "use System V's sum and blocks of 512 bytes"),
    }),
  },
  run: (process, { kind = "bsd" }, operands) => printChecksums(process, operands, kind, "\n"),
});
