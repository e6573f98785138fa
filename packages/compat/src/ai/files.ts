import { type Data, parentOf } from "@x/kernel";
import type { CommandFiles } from "@x/shell";

/** Writes a file, and first its missing parents. */
export async function writeWithParents(files: CommandFiles, path: string, content: Data): Promise<void> {
  await makeParents(files, path);
  await files.writeFile(path, content);
}

async function makeParents(files: CommandFiles, path: string): Promise<void> {
  const parent = parentOf(path);
  if (!path.includes("/") || parent === path || (await files.exists(parent))) return;
  await makeParents(files, parent);
  if (!(await files.exists(parent))) await files.makeDirectory(parent);
}
