import type { FileCall } from "../tool.ts";
import { beforeRemarks, cutMiddle, fits } from "./room.ts";

const outputDirectory = "/tmp/nacre-output";
const keptOutputs = 8;

/** Cuts long output in the middle, and keeps the whole where the model can read it. */
export async function shorten(text: string, call: FileCall): Promise<string> {
  const room = beforeRemarks(call.room);
  if (fits(text, room)) return text;
  const place = await keep(text, call).then(
    (path) => `the whole is in ${path}`,
    (error: Error) => `the whole could not be kept (${error.message})`,
  );
  return cutMiddle(text, room, place);
}

function keep(text: string, { shell, signal }: FileCall): Promise<string> {
  const path = `${outputDirectory}/${Date.now().toString(36)}${crypto.randomUUID().slice(0, 4)}.txt`;
  return shell.withFiles(
    async ({ makeDirectory, list, remove, writeFile }) => {
      await makeDirectory(outputDirectory, { recursive: true });
      const names = (await list(outputDirectory)).map(({ name }) => name).filter((name) => /^\w{12,}\.txt$/.test(name));
      for (const name of names.sort().slice(0, 1 - keptOutputs)) await remove(`${outputDirectory}/${name}`);
      await writeFile(path, text);
      return path;
    },
    { signal },
  );
}
