/** Some disks ignore case. */
const repository = /^.*?\/\.git(?=\/|$)/is;
const control = /^$|^(\/modules\/.+|\/worktrees\/[^/]+)?\/(hooks(\/.*)?|config|config\.worktree|commondir)$/is;

/** The `.git` in which this path tells git what to run, or where to find the repository that tells it, if it does. */
export function gitDirectoryControlledBy(path: string): string | undefined {
  const directory = repository.exec(path)?.[0];
  return directory !== undefined && control.test(path.slice(directory.length)) ? directory : undefined;
}
