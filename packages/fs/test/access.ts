import { compareText, decode, encode, joinPath, runTaskSync as run } from "@x/kernel";

export function read(fs, path) {
  const handle = run(fs.open(path, "read"));
  const text = decode(run(handle.read(0, 1 << 24)));
  run(handle.close());
  return text;
}

export function write(fs, path, text, position = 0) {
  if (!run(fs.stat(path))) run(fs.create(path, { type: "file", mode: 0o644 }));
  const handle = run(fs.open(path, "write"));
  run(handle.write(position, encode(text)));
  run(handle.close());
}

export function names(fs, path) {
  return run(fs.list(path))
    .map(({ name }) => name)
    .sort(compareText);
}

/** The code that a task fails with, if it does. */
export function failure(task) {
  try {
    run(task);
  } catch (error) {
    if (!error.code) throw error;
    return error.code;
  }
}

/** Every path with its type, mode, links and content. */
export function dump(fs, path = "/") {
  const { type, mode, links, size } = run(fs.stat(path));
  const heading = `${path} ${type} ${mode.toString(8)}`;
  if (type === "directory") return [heading, ...names(fs, path).flatMap((name) => dump(fs, joinPath(path, name)))];
  return [`${heading} ${links} ${size} ${type === "file" ? read(fs, path) : run(fs.readLink(path))}`];
}
