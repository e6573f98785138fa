/** Appends a name to a directory. */
export function joinPath(directory: string, name: string): string {
  return directory[directory.length - 1] === "/" ? directory + name : `${directory}/${name}`;
}

/** The directory that holds a normal, absolute path. */
export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

/** The last name in a normal path. */
export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether a normal, absolute path is `directory` or lies under it. */
export function isWithin(path: string, directory: string): boolean {
  return directory === "/" || (path.startsWith(directory) && (path[directory.length] ?? "/") === "/");
}

/** Makes a path absolute and drops `.`, `..` and extra slashes by the text alone, without looking for links. */
export function normalizePath(path: string, from = "/"): string {
  const names: string[] = [];
  for (const name of (path.startsWith("/") ? path : `${from}/${path}`).split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}

/** The directories that a path passes through, as it spells them: `a` and `a/b` for `a/b/c`. */
export function ancestorsOf(path: string): string[] {
  const stripped = stripTrailingSlashes(path);
  const ancestors: string[] = [];
  for (let end = stripped.indexOf("/", 1); end > 0; end = stripped.indexOf("/", end + 1))
    if (path[end - 1] !== "/") ancestors.push(path.slice(0, end));
  return ancestors;
}

/** The root keeps its one slash. */
export function stripTrailingSlashes(path: string): string {
  let end = path.length;
  while (end > 1 && path[end - 1] === "/") end--;
  return path.slice(0, end);
}
