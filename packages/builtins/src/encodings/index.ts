import type { LazyCommand } from "@x/kernel";

export const dos2unix: LazyCommand = {
  name: "dos2unix",
  summary: "turn CRLF line endings into LF",
  load: async () => (await import("./dos2unix.ts")).dos2unix,
};

export const iconv: LazyCommand = {
  name: "iconv",
  summary: "convert text from one encoding to another",
  load: async () => (await import("./iconv.ts")).iconv,
};

export const unix2dos: LazyCommand = {
  name: "unix2dos",
  summary: "turn LF line endings into CRLF",
  load: async () => (await import("./dos2unix.ts")).unix2dos,
};

export const encodingUtilities: readonly LazyCommand[] = [dos2unix, iconv, unix2dos];
