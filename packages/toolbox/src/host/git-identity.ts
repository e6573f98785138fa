import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findRepository, personalFiles } from "@x/workspace/internal";
import type { Grant, User } from "./grants.ts";

/** A global configuration with what a workspace's git has of the user's, kept in `directory`. */
export async function gitIdentityOf(user: User, root: string, directory: string): Promise<Grant> {
  const { config, ignores } = personalFiles(await findRepository(root), user);
  const write = (name: string, text: string): string => {
    const file = join(directory, name);
    writeFileSync(`${file}.${process.pid}`, text);
    renameSync(`${file}.${process.pid}`, file);
    return file;
  };
  const ignored = write("gitignore", ignores);
  const file = write("gitconfig", `[core]\nexcludesFile = ${JSON.stringify(ignored)}\n${config}`);
  return { binds: [{ host: file }, { host: ignored }], env: { GIT_CONFIG_GLOBAL: file } };
}
