import { defineUtility, type Utility } from "@x/utility";
import { Compressor } from "./compressor.ts";
import { formats } from "./formats.ts";
import { type CompressOptions, optionsFor } from "./options.ts";

export type Role = "compress" | "decompress" | "print";

/** gzip, gunzip or zcat, or its counterpart for another format. */
export function defineCompressor(name: string, summary: string, formatName: string, role: Role): Utility {
  const format = formats.find((each) => each.name === formatName)!;
  return defineUtility({
    name,
    summary,
    usage: "[OPTION]... [FILE]...",
    version: `(nacre, compatible with ${format.name}) ${format.version}`,
    options: optionsFor(format),
    run(process, options: CompressOptions, operands) {
      const mode = options.lists ? "test" : (options.mode ?? (role === "compress" ? "compress" : "decompress"));
      const toStdout = options.toStdout || role === "print";
      const force = options.force || name === "zstdcat";
      return new Compressor(process, format, { ...options, mode, toStdout, force }).run(operands);
    },
  });
}
