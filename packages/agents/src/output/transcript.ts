import type { Call, ToolResult } from "../tool.ts";
import { endLine } from "./room.ts";
import { shorten } from "./shorten.ts";

/** Standard output and error in the order that they were written, as on a terminal. */
export class Transcript {
  readonly #call: Call;
  #text = "";

  constructor(call: Call) {
    this.#call = call;
  }

  readonly hear = (text: string): void => {
    this.#text += text;
    this.#call.onOutput?.(text);
  };

  /** Adds a closing remark, unless it was heard already. */
  remark(line: string): void {
    if (!this.#text.endsWith(line)) this.#text = endLine(this.#text) + line;
  }

  /** Takes back the line in which the shell says why it stopped the run. */
  dropStopMessage(): void {
    this.#text = this.#text.slice(0, this.#text.lastIndexOf("nacre: "));
  }

  /** The `notes` follow the output, each in brackets. */
  async conclude({ exitCode, notes = [] }: { exitCode: number; notes?: readonly string[] }): Promise<ToolResult> {
    const output = await shorten(this.#text, this.#call);
    const remarks = [...(exitCode === 0 ? [] : [`exit status ${exitCode}`]), ...notes].map((note) => `[${note}]`);
    const text = remarks.length > 0 ? endLine(output) + remarks.join("\n") : output || "[no output]";
    return exitCode === 0 ? { text } : { text, failed: true };
  }
}
