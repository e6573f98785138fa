/** `listPets` and `list_pets` are `list-pets`. */
export function kebabCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3-$2$4")
    .replace(/(?<=[^._])_/g, "-")
    .toLowerCase();
}

/** The command and the subcommand that stand for a host tool's path, which is also how a permit sees a call of it. */
export function commandLineOfTool(path: string): [command: string, subcommand: string] {
  const [command = "", ...segments] = path.split(".");
  return [command, kebabCase(segments.join("."))];
}
