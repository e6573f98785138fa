import { decode, encode, type FileSystem, SystemError, type Task } from "@x/kernel";
import { readWhole } from "@x/review/content";
import { maxConfigBytes } from "../policy/git-config.ts";

export function* readConfig(fileSystem: FileSystem, path: string): Task<string> {
  if (((yield* fileSystem.stat(path))?.size ?? 0) > maxConfigBytes) throw new SystemError("EFBIG");
  return decode(yield* readWhole(fileSystem, path));
}

/**
 * Writes it in place. A file that was renamed there could still be open to whoever wrote it, and would take the place
 * of the mount that guards it from running programs.
 */
export function* overwriteConfig(fileSystem: FileSystem, path: string, text: string): Task<void> {
  const bytes = encode(text);
  const handle = yield* fileSystem.open(path, "write");
  try {
    yield* handle.write(0, bytes);
    yield* handle.truncate(bytes.length);
  } finally {
    yield* handle.close();
  }
}
