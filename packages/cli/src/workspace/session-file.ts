import { closeSync, fsyncSync, openSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { Shell } from "@x/shell";
import { causeOf, Failure } from "../failure.ts";
import type { Layout } from "./layout.ts";

const mark = "nacre-session ";

/** A line that gives the layout, and then a snapshot. */
export class SessionFile {
  /** `undefined` if the file is not there yet. */
  readonly layout: Layout | undefined;
  readonly #name: string;
  readonly #path: string;
  #bytes: Buffer | undefined;

  constructor(name: string, cwd: string) {
    if (name === "") throw new Failure("--session: the name is empty");
    this.#name = name;
    this.#path = resolve(cwd, name);
    this.#bytes = this.#read();
    this.layout = this.#bytes?.length ? this.#parseLayout(this.#bytes) : undefined;
  }

  fail(why: string, status?: number): Failure {
    return new Failure(`--session ${this.#name}: ${why}`, status);
  }

  async restore(shell: Shell): Promise<void> {
    if (!this.layout) return;
    await shell.restore(this.#bytes!.subarray(this.#bytes!.indexOf("\n") + 1)).catch((error) => {
      throw this.fail(causeOf(error));
    });
  }

  /** The file is replaced whole or not at all, and never over what another call has saved meanwhile. */
  async save(shell: Shell, layout: Layout): Promise<void> {
    const bytes = Buffer.concat([Buffer.from(`${mark}${JSON.stringify(layout)}\n`), await shell.snapshot()]);
    const path = this.#bytes ? realpathSync(this.#path) : this.#path;
    const draft = `${path}.${Math.random().toString(36).slice(2)}.draft`;
    let overtaken: boolean;
    try {
      const descriptor = openSync(draft, "wx", 0o600);
      writeFileSync(descriptor, bytes);
      fsyncSync(descriptor);
      closeSync(descriptor);
      overtaken = !(this.#read() ?? Buffer.of()).equals(this.#bytes ?? Buffer.of());
      if (!overtaken) renameSync(draft, path);
    } catch (error) {
      rmSync(draft, { force: true });
      throw this.fail(causeOf(error), 1);
    }
    if (overtaken) throw this.fail(`another call has saved it meanwhile; this one's session is in ${draft}`, 1);
    this.#bytes = bytes;
  }

  #read(): Buffer | undefined {
    try {
      return readFileSync(this.#path);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      throw this.fail(causeOf(error));
    }
  }

  #parseLayout(bytes: Buffer): Layout {
    const line = bytes.subarray(0, Math.max(0, bytes.indexOf("\n"))).toString();
    if (!line.startsWith(mark)) throw this.fail("this is not a session of nacre's");
    try {
      const layout = JSON.parse(line.slice(mark.length)) as Layout;
      const sound = layout.mounts.every(
        ({ point, host, access }) => point.startsWith("/") && isAbsolute(host) && /^(ro|overlay|rw)$/.test(access),
      );
      if (sound && layout.project.startsWith("/")) return layout;
    } catch {
      // Whatever is wrong with the line, the answer is the same.
    }
    throw this.fail("its first line is damaged");
  }
}
