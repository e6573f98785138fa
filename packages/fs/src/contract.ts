import {
  attempt,
  decode,
  encode,
  type FileHandle,
  type FileSystem,
  type NewEntry,
  runTask,
  SystemError,
  type Task,
} from "@x/kernel";

/** One thing that the kernel relies on. `run` takes a new, empty, writable filesystem, and rejects if it does not hold. */
export interface ContractCase {
  readonly name: string;
  /** Set if a filesystem without symbolic and hard links is excused. */
  readonly needsLinks: boolean;
  run(fileSystem: FileSystem): Promise<void>;
}

const file: NewEntry = { type: "file", mode: 0o644 };
const directory: NewEntry = { type: "directory", mode: 0o755 };

function same(actual: unknown, expected: unknown, what: string): void {
  const [found, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (found !== wanted) throw new Error(`${what}: expected ${wanted}, found ${found}`);
}

function* textOf(handle: FileHandle): Task<string> {
  let text = "";
  for (let chunk = yield* handle.read(0, 4); chunk.length > 0; chunk = yield* handle.read(text.length, 4)) {
    same(chunk.length <= 4, true, "a read gives no more than was asked for");
    text += decode(chunk);
  }
  return text;
}

function* read(fs: FileSystem, path: string): Task<string> {
  const handle = yield* fs.open(path, "read");
  const text = yield* textOf(handle);
  yield* handle.close();
  return text;
}

function* write(fs: FileSystem, path: string, text: string, position = 0): Task<void> {
  if (!(yield* fs.stat(path))) yield* fs.create(path, file);
  const handle = yield* fs.open(path, "write");
  yield* handle.write(position, encode(text));
  yield* handle.close();
}

function* listing(fs: FileSystem, path: string): Task<string[]> {
  return (yield* fs.list(path)).map(({ name, type }) => `${name} ${type}`).sort();
}

function define(name: string, body: (fs: FileSystem) => Task<void>, needsLinks = false): ContractCase {
  async function run(fileSystem: FileSystem): Promise<void> {
    const failure = await runTask(attempt(body(fileSystem)));
    if (failure instanceof SystemError) throw new Error(`a call failed with ${failure.code}`);
  }
  return { name, needsLinks, run };
}

/** What every `FileSystem` must do, for any test runner. */
export const fileSystemContract: readonly ContractCase[] = [
  define("it starts as an empty directory", function* (fs) {
    same((yield* fs.stat("/"))?.type, "directory", "the root");
    same(yield* listing(fs, "/"), [], "its entries");
    same(yield* fs.stat("/missing"), undefined, "a missing name");
  }),
  define("new names are listed, with their types and exact modes", function* (fs) {
    yield* fs.create("/d", { type: "directory", mode: 0o777 });
    yield* fs.create("/d/é f\n", { type: "file", mode: 0o666 });
    same([yield* listing(fs, "/"), yield* listing(fs, "/d")], [["d directory"], ["é f\n file"]], "entries");
    const [outer, inner] = [(yield* fs.stat("/d"))!, (yield* fs.stat("/d/é f\n"))!];
    same([outer.mode, inner.mode, inner.size], [0o777, 0o666, 0], "modes and size");
    same(outer.inode === inner.inode, false, "two files have one inode");
  }),
  define("a write lands at its position, and a gap reads as zeros", function* (fs) {
    yield* write(fs, "/f", "hello");
    yield* write(fs, "/f", "EL", 1);
    yield* write(fs, "/f", "!", 7);
    same([yield* read(fs, "/f"), (yield* fs.stat("/f"))?.size], ["hELlo\0\0!", 8], "content and size");
  }),
  define("truncating shortens and lengthens", function* (fs) {
    yield* write(fs, "/f", "hello");
    const handle = yield* fs.open("/f", "write");
    yield* handle.truncate(2);
    yield* handle.truncate(3);
    same((yield* handle.stat()).size, 3, "the size");
    yield* handle.close();
    same(yield* read(fs, "/f"), "he\0", "content");
  }),
  define("a new file can be written whatever its mode", function* (fs) {
    yield* fs.create("/f", { type: "file", mode: 0o444 });
    yield* write(fs, "/f", "text");
    same([yield* read(fs, "/f"), (yield* fs.stat("/f"))?.mode], ["text", 0o444], "content and mode");
  }),
  define("handles see each other's writes, and bytes that were read never change", function* (fs) {
    yield* write(fs, "/f", "old");
    const [reader, writer] = [yield* fs.open("/f", "read"), yield* fs.open("/f", "write")];
    const early = yield* reader.read(0, 3);
    yield* writer.write(0, encode("new"));
    same([decode(early), yield* textOf(reader)], ["old", "new"], "the two reads");
    yield* reader.close();
    yield* writer.close();
  }),
  define("an open file follows a rename, and outlives its name", function* (fs) {
    yield* write(fs, "/f", "one");
    const handle = yield* fs.open("/f", "write");
    yield* fs.rename("/f", "/g");
    yield* handle.write(3, encode("two"));
    same(yield* read(fs, "/g"), "onetwo", "the renamed file");
    yield* fs.remove("/g");
    yield* handle.write(6, encode("!"));
    same(yield* textOf(handle), "onetwo!", "the removed file");
    yield* handle.close();
    same(yield* listing(fs, "/"), [], "what is left");
  }),
  define("a rename replaces a file, and takes a directory's files along", function* (fs) {
    yield* fs.create("/d", directory);
    yield* write(fs, "/d/a", "first");
    yield* write(fs, "/d/b", "second");
    yield* fs.rename("/d/a", "/d/b");
    yield* fs.create("/e", directory);
    yield* fs.rename("/d", "/e");
    same([yield* listing(fs, "/"), yield* listing(fs, "/e")], [["e directory"], ["b file"]], "entries");
    same(yield* read(fs, "/e/b"), "first", "content");
  }),
  define("only an empty directory is removed or replaced", function* (fs) {
    yield* fs.create("/d", directory);
    yield* fs.create("/e", directory);
    yield* write(fs, "/d/f", "");
    same((yield* attempt(fs.remove("/d")))?.code, "ENOTEMPTY", "removing");
    same((yield* attempt(fs.rename("/e", "/d")))?.code, "ENOTEMPTY", "replacing");
    yield* fs.remove("/d/f");
    yield* fs.remove("/d");
    same(yield* listing(fs, "/"), ["e directory"], "what is left");
  }),
  define("a mode and a time are set apart", function* (fs) {
    yield* write(fs, "/f", "text");
    yield* fs.setAttributes("/f", { mtime: 1_000_000 });
    yield* fs.setAttributes("/f", { mode: 0o700 });
    const stat = yield* fs.stat("/f");
    same([stat?.mode, stat?.mtime], [0o700, 1_000_000], "mode and time");
  }),
  define(
    "a symbolic link is kept as text, and never followed",
    function* (fs) {
      yield* write(fs, "/f", "text");
      yield* fs.create("/l", { type: "symlink", target: "./f" });
      same([(yield* fs.stat("/l"))?.type, yield* fs.readLink("/l")], ["symlink", "./f"], "the link");
      yield* fs.remove("/l");
      same(yield* listing(fs, "/"), ["f file"], "what is left");
    },
    true,
  ),
  define(
    "hard links are one file",
    function* (fs) {
      yield* write(fs, "/f", "one");
      yield* fs.link("/f", "/g");
      yield* write(fs, "/g", "two");
      const [first, second] = [(yield* fs.stat("/f"))!, (yield* fs.stat("/g"))!];
      same([yield* read(fs, "/f"), first.links, first.inode], ["two", 2, second.inode], "content, links and inode");
      yield* fs.remove("/f");
      same((yield* fs.stat("/g"))?.links, 1, "links that are left");
    },
    true,
  ),
];
