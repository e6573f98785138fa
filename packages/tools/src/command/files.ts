import { attempt, nameOf, type Process, readAll, SystemError, type Task } from "@x/kernel";

/** `@PATH`, as the value of a parameter that takes a file. As in curl, `;filename=` and `;type=` may follow. */
export class FileReference {
  readonly #path: string;
  readonly #settings: ReadonlyMap<string, string>;

  constructor(text: string) {
    const [path = "", ...settings] = text.slice(1).split(/;(?=(?:filename|type)=)/);
    this.#path = path;
    this.#settings = new Map(settings.map((setting) => setting.split(/=(.*)/s, 2) as [string, string]));
  }

  *read(process: Process): Task<File> {
    const path = this.#path;
    const bytes = yield* attempt(path === "-" ? readAll(process, process.stdin) : process.files.readFile(path));
    if (bytes instanceof SystemError) throw new Error(`${path}: ${bytes.message}`);
    process.hold(bytes.length);
    const name = this.#settings.get("filename") ?? nameOf(path);
    return new File([bytes as Uint8Array<ArrayBuffer>], name, { type: this.#settings.get("type") ?? "" });
  }
}

/** Puts a `File` in the place of a reference, or of each in a list. The shell's permit judges each read. */
export function* readFiles(process: Process, value: unknown): Task<unknown> {
  if (!Array.isArray(value)) return value instanceof FileReference ? yield* value.read(process) : value;
  const items: unknown[] = [];
  for (const item of value) items.push(item instanceof FileReference ? yield* item.read(process) : item);
  return items;
}
