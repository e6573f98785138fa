import { attempt, type Process, SystemError, type Task } from "@x/kernel";

/** Makes the directories that lead to `path`, where they are missing. */
export function* makeParents({ files }: Process, path: string): Task<void> {
  const last = path.lastIndexOf("/");
  if (last <= 0 || (yield* files.probe(path.slice(0, last)))) return;
  for (let end = path.indexOf("/", 1); end > 0; end = path.indexOf("/", end + 1)) {
    const error = yield* attempt(files.makeDirectory(path.slice(0, end)));
    if (error instanceof SystemError && error.code !== "EEXIST") throw error;
  }
}
