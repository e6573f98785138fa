import { type Process, permits, type Stat, type Task, userId } from "@x/kernel";
import { compareFileTimes } from "../dates/file-times.ts";

const predicates: ReadonlyMap<string, (stat: Stat) => boolean> = new Map<string, (stat: Stat) => boolean>([
  ["-a", () => true],
  ["-b", () => false],
  ["-c", (stat) => stat.type === "device"],
  ["-d", (stat) => stat.type === "directory"],
  ["-e", () => true],
  ["-f", (stat) => stat.type === "file"],
  ["-g", (stat) => (stat.mode & 0o2000) !== 0],
  ["-h", (stat) => stat.type === "symlink"],
  ["-k", (stat) => (stat.mode & 0o1000) !== 0],
  ["-p", (stat) => stat.type === "fifo"],
  ["-r", (stat) => permits(stat, "read")],
  ["-s", (stat) => stat.size > 0],
  ["-t", () => false],
  ["-u", (stat) => (stat.mode & 0o4000) !== 0],
  ["-w", (stat) => permits(stat, "write")],
  ["-x", (stat) => permits(stat, "execute")],
  ["-G", (stat) => stat.owner === userId],
  ["-L", (stat) => stat.type === "symlink"],
  ["-N", (stat) => stat.mtime > stat.atime],
  ["-O", (stat) => stat.owner === userId],
  ["-S", () => false],
]);

export function isFileOperator(operator: string): boolean {
  return predicates.has(operator);
}

/** Answers a unary operator such as `-f`. There are no block devices, sockets or terminals (`-t`). */
export function* testFile(process: Process, operator: string, path: string): Task<boolean> {
  const predicate = predicates.get(operator);
  if (!predicate) throw new TypeError(`${operator} is not a test of a file`);
  const stat = yield* process.files.probe(path, operator !== "-h" && operator !== "-L");
  return stat !== undefined && predicate(stat);
}

/** Answers `-nt`, `-ot` or `-ef`. A missing file is older than any other. */
export function* compareFiles(process: Process, operator: string, left: string, right: string): Task<boolean> {
  const first = yield* process.files.probe(left);
  const second = yield* process.files.probe(right);
  if (operator === "-ef") return first !== undefined && first.device === second?.device && first.inode === second.inode;
  const [newer, older] = operator === "-nt" ? [first, second] : [second, first];
  return newer !== undefined && (older === undefined || compareFileTimes(newer, older, "mtime") > 0);
}
