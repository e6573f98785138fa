import { nameOf, type Process, type Stat, userId } from "@x/kernel";

/** Also the name of the group, since each user has a group of their own. */
export function ownerName(process: Process, owner: number): string {
  if (owner === userId) return process.user.name;
  return owner === 0 ? "root" : `${owner}`;
}

const minorNumbers: ReadonlyMap<string, number> = new Map([
  ["null", 3],
  ["zero", 5],
  ["full", 7],
  ["random", 8],
  ["urandom", 9],
]);

/** The major and minor numbers that Linux gives a device of this name. */
export function deviceNumbers(path: string, { owner }: Stat): readonly [number, number] {
  const minor = owner === 0 ? minorNumbers.get(nameOf(path)) : undefined;
  return minor === undefined ? [0, 0] : [1, minor];
}

/** The id of a user or a group that is given by name or by number. */
export function ownerId(process: Process, name: string): number | undefined {
  if (name === process.user.name) return userId;
  if (name === "root") return 0;
  return /^\+?\d+$/.test(name) ? Number(name) : undefined;
}

const typeNames = {
  file: "regular file",
  directory: "directory",
  symlink: "symbolic link",
  fifo: "fifo",
  device: "character special file",
};

export function describeType({ type, size }: Stat): string {
  return type === "file" && size === 0 ? "regular empty file" : typeNames[type];
}
