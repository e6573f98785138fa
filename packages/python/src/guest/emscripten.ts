/** The parts of Emscripten that are used here. Pyodide's version is pinned for their sake. */
export interface Emscripten {
  readonly FS: FileSystem;
  readonly HEAP8: Int8Array;
  readonly ERRNO_CODES: Readonly<Record<string, number>>;
  readonly SOCKFS: { readonly websocket_sock_ops: object };
  /** The address of two pointers, each to 17 bytes. */
  readonly _tzname: number;
  stringToUTF8(text: string, pointer: number, most: number): void;
  stringToNewUTF8(text: string): number;
  _PyRun_SimpleString(code: number): number;
  _Py_FinalizeEx(): number;
}

export interface FileSystem {
  readonly ErrnoError: new (errno: number) => object;
  readonly streams: (OpenFile | null)[];
  readonly filesystems: { readonly NODEFS: object };
  currentPath: string;
  mkdirTree(path: string): void;
  mount(type: object, options: { readonly root: string }, point: string): void;
  createStream(stream: object, descriptor?: number): OpenFile;
  lookupPath(path: string, options?: { readonly follow?: boolean }): { path: string; node: object };
  lookupNode(parent: object, name: string): object;
  open(path: string, flags: number, mode?: number): OpenFile;
  readdir(path: string): string[];
}

export interface OpenFile {
  readonly position: number;
}

export interface Changes {
  readonly mode?: number;
  readonly size?: number;
  readonly atime?: number | null;
  readonly mtime?: number | null;
}

export const openFlags = {
  access: 3,
  create: 64,
  exclusive: 128,
  truncate: 512,
  append: 1024,
  directory: 65_536,
  noFollow: 131_072,
};
