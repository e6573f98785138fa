import { surveyOver } from "@x/fs";
import {
  attempt,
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
import type { Upper } from "./upper.ts";

/** What is known of the disk holds for an overlay of Linux's too, wherever its upper directory has nothing. */
export class LiveSurveys {
  readonly #disk: FileSystem;
  readonly #files: FileSystem;
  readonly #upper: Upper;
  /** For each device of the disk, the one that its files have in the overlay, unless their inodes differ too. */
  readonly #devices = new Map<number, number | undefined>();

  constructor(disk: FileSystem, files: FileSystem, upper: Upper) {
    this.#disk = disk;
    this.#files = files;
    this.#upper = upper;
  }

  *of(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    const lower = this.#disk.survey && (yield* attempt(this.#disk.survey(path, surveyor)));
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
    return surveyOver(lower, { entries, isOwn: (name) => own.has(name), renumber });
  }
}
