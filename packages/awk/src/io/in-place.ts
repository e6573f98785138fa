import { attempt, BufferedWriter, type Data, done, type Process, SystemError, type Task } from "@x/kernel";
import { Failure } from "@x/utility";

/** What `-i inplace` has printed for one file. The original stays whole until its replacement is complete. */
export class InPlaceEdit {
  readonly writer: BufferedWriter;
  readonly #process: Process;
  readonly #path: string;
  readonly #mode: number;
  readonly #chunks: Data[] = [];

  constructor(process: Process, path: string, mode: number) {
    this.#process = process;
    this.#path = path;
    this.#mode = mode;
    this.writer = new BufferedWriter({
      write: (data) => {
        process.hold(data.length);
        this.#chunks.push(data);
        return done;
      },
    });
  }

  *commit(backupSuffix: string): Task<void> {
    const { files } = this.#process;
    const path = this.#path;
    const chunks = this.#chunks;
    yield* this.writer.flush();
    const error = yield* attempt(
      files.replace(path, this.#mode, function* (writer) {
        for (const chunk of chunks) yield* writer.write(chunk);
        if (backupSuffix !== "") yield* files.rename(path, path + backupSuffix);
      }),
    );
    if (error instanceof SystemError) throw new Failure(`inplace: cannot replace \`${path}': ${error.message}`);
    this.#process.hold(-chunks.reduce((size, chunk) => size + chunk.length, 0));
  }
}
