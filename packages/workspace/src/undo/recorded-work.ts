import { realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { causeOf, ifPossible } from "../errors.ts";
import { Geography } from "../layout/geography.ts";
import { deliver } from "../owner/deliver.ts";
import type { Request } from "../owner/line.ts";
import { type Found, JointHistory, type RecordedWork } from "./joint-history.ts";
import type { Desk } from "./requests.ts";
import { idPrefixOf, recordsOf, takeRecord } from "./shelf.ts";

/** The calls that have written to a directory or, if none has, to the nearest above it. A damaged record is warned of. */
export async function findRecordedWork(
  directory: string,
  onWarning: (message: string) => void,
): Promise<RecordedWork | undefined> {
  for (let root = ifPossible(() => realpathSync(directory)) ?? resolve(directory); ; root = dirname(root)) {
    const found: Found[] = [];
    const files = recordsOf(root);
    for (const file of files) {
      const desk = deskOf(file);
      await desk.standing().then(
        (standing) => found.push({ ...standing, prefix: idPrefixOf(file), desk }),
        (error) => onWarning(`${file}: ${causeOf(error).replace("the session", "the record")}`),
      );
    }
    if (found.length > 0) return new JointHistory(found);
    if (files.length > 0 || dirname(root) === root) return undefined;
  }
}

function deskOf(file: string): Desk {
  const send =
    <T>(method: keyof Desk) =>
    (options?: unknown): Promise<T> =>
      deliver(file, { method, options }, serve) as Promise<T>;
  return {
    standing: send("standing"),
    log: send("log"),
    undo: send("undo"),
    redo: send("redo"),
    show: send("show"),
    apply: send("apply"),
    discard: send("discard"),
  };
}

async function serve(path: string, request: Request): Promise<{ value: unknown } | undefined> {
  const [{ History, answer }, { recover }] = await Promise.all([import("./machinery.ts"), import("./open-tape.ts")]);
  const { record, lock } = takeRecord(path, false) ?? {};
  if (!record) return undefined;
  try {
    const { layout, mounts } = record.summary.setting;
    const geography = await Geography.of(layout, false);
    recover(record, geography);
    ifPossible(() => record.tidy());
    return { value: await answer(new History(record, { geography, mounts }), request) };
  } finally {
    record.contents.close();
    lock!.release();
  }
}
