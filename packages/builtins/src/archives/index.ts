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

export const archiveUtilities: readonly LazyCommand[] = [
  ...family("gzip", "gunzip", "zcat"),
  ...family("bzip2", "bunzip2", "bzcat"),
  ...family("xz", "unxz", "xzcat"),
  ...family("zstd", "unzstd", "zstdcat"),
  { name: "tar", summary: "make, list and extract tar archives", load: async () => (await import("./tar/tar.ts")).tar },
  {
    name: "unzip",
    summary: "list, test and extract zip archives",
    load: async () => (await import("./zip/unzip.ts")).unzip,
  },
  {
    name: "zgrep",
    summary: "search files that may be compressed with gzip",
    load: async () => (await import("./compress/zgrep.ts")).zgrep,
  },
  { name: "zip", summary: "make and change zip archives", load: async () => (await import("./zip/zip.ts")).zip },
];
