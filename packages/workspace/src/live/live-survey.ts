import { type OverlayView, surveyOver, versionOf } from "@x/fs/internal";
import {
  attempt,
  type FileHandle,
  type FileSystem,
  joinPath,
  plainSurvey,
  runTaskSync,
  type Stat,
  type Survey,
  type Surveyor,
  SystemError,
  type Task,
} from "@x/kernel";
import { statOf } from "../staging/file-state.ts";
import type { Stage } from "../staging/stage.ts";
import type { Upper } from "./upper.ts";

/** What is known of the disk holds for an overlay of Linux's too, wherever its upper directory has nothing. */
export class LiveSurveys {
  readonly #stage: Stage;
  readonly #files: FileSystem;
  readonly #upper: Upper;
  /** For each device of the disk, the one that its files have in the overlay, unless their inodes differ too. */
  readonly #devices = new Map<number, number | undefined>();

  constructor(stage: Stage, files: FileSystem, upper: Upper) {
    this.#stage = stage;
    this.#files = files;
    this.#upper = upper;
  }

  *of(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    const { disk, view }: { disk: FileSystem; view: FileSystem } = this.#stage;
    const lower = disk.survey && (yield* attempt(disk.survey(path, surveyor)));
    if (!lower || lower instanceof SystemError) return undefined;
    const isUpper = this.#upper.has(path);
    const { entries } = isUpper ? plainSurvey(yield* this.#files.list(path)) : lower;
    const own = new Set(isUpper ? this.#upper.namesIn(path) : []);
    const renumber = (stat: Stat, name: string): Stat | undefined => {
      if (!this.#devices.has(stat.device)) {
        const shown = runTaskSync(statOf(this.#files, joinPath(path, name)));
        if (shown?.ctime !== stat.ctime) return undefined;
        this.#devices.set(stat.device, shown.inode === stat.inode ? shown.device : undefined);
      }
      const device = this.#devices.get(stat.device);
      return device === undefined ? undefined : { ...stat, device };
    };
    const open: OverlayView["open"] = (name, openLower) =>
      own.has(name) ? view.open(joinPath(path, name), "read") : this.#read(joinPath(path, name), openLower(name));
    return surveyOver(lower, { entries, own, renumber, open });
  }

  *#read(path: string, opening: Task<FileHandle>): Task<FileHandle> {
    const handle = yield* opening;
    if (!this.#stage.ledger.get(path)) this.#stage.read(path, versionOf(yield* handle.stat()));
    return handle;
  }
}
