import type { LazyCommand } from "@x/kernel";
import type { Role } from "./compress/commands.ts";

function compressor(name: string, format: string, role: Role): LazyCommand {
  const summary =
    role === "compress" ? `compress files in the ${format} format` : `${role} files that ${format} compressed`;
  return {
    name,
    summary,
    load: async () => (await import("./compress/commands.ts")).defineCompressor(name, summary, format, role),
  };
}

function family(format: string, decompressor: string, printer: string): LazyCommand[] {
  return [
    compressor(format, format, "compress"),
    compressor(decompressor, format, "decompress"),
    compressor(printer, format, "print"),
  ];
}

/** `gzip`, `bzip2`, `xz` and `zstd`, each with its `un` and `cat` forms. */
export const compressors: readonly LazyCommand[] = [
  ...family("gzip", "gunzip", "zcat"),
  ...family("bzip2", "bunzip2", "bzcat"),
  ...family("xz", "unxz", "xzcat"),
  ...family("zstd", "unzstd", "zstdcat"),
];
