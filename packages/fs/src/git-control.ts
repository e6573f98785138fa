/** Some disks ignore case. */
const repository = /^.*?\/\.git(?=\/|$)/is;
const control = /^$|^(\/modules\/.+|\/worktrees\/[^/]+)?\/(hooks(\/.*)?|config|config\.worktree|commondir)$/is;

/** The outermost `.git` that a path is, or lies under. */
export function repositoryOf(path: string): string | undefined {
  return repository.exec(path)?.[0];
}

/** Whether a path in this git directory tells git what to run, or where to find the repository that tells it. */
export function controlsGit(path: string, gitDirectory: string): boolean {
  return control.test(path.slice(gitDirectory.length));
}

/** Whether this is what `git worktree add` writes to lead a new work tree back to the repository that holds it. */
export function leadsToOwnRepository(path: string, text: string): boolean {
  return /\/worktrees\/[^/]+\/commondir$/.test(path) && text === "../..\n";
}

/** The `.git` in which this path `controlsGit`, if it does. */
export function gitDirectoryControlledBy(path: string): string | undefined {
  const directory = repositoryOf(path);
  return directory !== undefined && controlsGit(path, directory) ? directory : undefined;
}
