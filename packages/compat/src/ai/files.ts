import { type Data, parentOf } from "@x/kernel";
import type { CommandFiles } from "@x/shell";

export async function writeWithParents(files: CommandFiles, path: string, content: Data): Promise<void> {
  if (path.includes("/")) await files.makeDirectory(parentOf(path), { recursive: true });
  await files.writeFile(path, content);
}
