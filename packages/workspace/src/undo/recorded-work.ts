import { ifPossible } from "@x/host-node/internal";
import { causeOf } from "../errors.ts";
import { Geography } from "../layout/geography.ts";
import { deliver } from "../owner/deliver.ts";
import type { Request } from "../owner/line.ts";
import { rootsAround } from "../owner/state.ts";
import { shellWord } from "../wording.ts";
import { type Found, JointHistory, type RecordedWork } from "./joint-history.ts";
import type { Desk } from "./requests.ts";
import { idPrefixOf, recordsOf, takeRecord } from "./shelf.ts";

/**
 * The calls that have written to a directory or, if none has, to the nearest above it. It warns of a damaged record, and
 * of a later call further up, which may be the one that is meant.
 */
export async function findRecordedWork(
  directory: string,
  onWarning: (message: string) => void,
): Promise<RecordedWork | undefined> {
  const [nearest, ...above] = rootsAround(directory).filter((root) => recordsOf(root).length > 0);
  const found = nearest === undefined ? [] : await findAt(nearest, onWarning);
  if (found.length === 0) return undefined;
  const latest = Math.max(...found.map(({ calledAt }) => calledAt));
  for (const root of above) {
    if ((await findAt(root, () => {})).some(({ calledAt }) => calledAt > latest))
      onWarning(`these are the calls in ${nearest}; for the later ones above it, give --root ${shellWord(root)}`);
  }
  return new JointHistory(found);
}

async function findAt(root: string, onWarning: (message: string) => void): Promise<Found[]> {
  const found: Found[] = [];
  for (const file of recordsOf(root)) {
    const desk = deskOf(file);
    await desk.standing().then(
      (standing) => found.push({ ...standing, prefix: idPrefixOf(file), desk }),
      (error) => onWarning(`${file}: ${causeOf(error).replace("the session", "the record")}`),
    );
  }
  return found;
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
