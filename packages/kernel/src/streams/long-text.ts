import { type Task, turn } from "../tasks/task.ts";
import { chunksOf } from "../text/pieces.ts";
import type { Writer } from "./stream.ts";

/** Encodes and writes long text a piece at a time, and gives way in between. */
export function* writeLongText(writer: Writer, text: string): Task<void> {
  for (const chunk of chunksOf(text)) {
    yield* writer.write(chunk);
    yield turn;
  }
}
