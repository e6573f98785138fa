import type { Process } from "@x/kernel";

/** Whether standard output is the file with this real path. A search of that file would find what it has printed. */
export function isOutput(process: Process, realPath: string | undefined): boolean {
  return realPath !== undefined && realPath === process.descriptors.get(1)?.path;
}
