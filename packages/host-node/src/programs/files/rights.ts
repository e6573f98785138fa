import { lstatSync } from "node:fs";
import { gitDirectoryControlledBy, innerPath, outerPath } from "@x/fs/internal";
import {
  attempt,
  type FileEffect,
  type Forecast,
  type HostAccess,
  hostAccessOf,
  isWithin,
  joinPath,
  type Process,
  Refused,
  type Task,
} from "@x/kernel";
import { ifPossible, toHostPath } from "../../host-calls.ts";
import type { Backing } from "./backing.ts";
import { anyName, effectOn } from "./effects.ts";

const allowed: Forecast = { action: "allow" };
const gitReason = "git would later run an existing repository's hooks and configuration on the host";

/** What a program may do in one mount. Paths are the shell's. */
export class Rights {
  readonly #process: Process;
  readonly #access: HostAccess;
  readonly #backing: Backing;
  readonly #since: number;
  readonly #writableUnder: string;
  /** What the gate says of the mount as a whole. If it asks, one answer covers every path that the same rule decides. */
  readonly #whole: Forecast;
  #answer: true | Refused | undefined;

  /** Repositories that are older than `since` are guarded, and so are all that lie beneath an overlay. */
  constructor(process: Process, backing: Backing, since: number, writableUnder: string) {
    this.#process = process;
    this.#access = hostAccessOf(process);
    this.#backing = backing;
    this.#since = since;
    this.#writableUnder = writableUnder;
    this.#whole = this.#foresee(joinPath(backing.point, anyName), "write");
  }

  divides(directory: string, access: FileEffect["access"]): boolean {
    const holdsBoundary =
      access === "write" && directory !== this.#writableUnder && isWithin(this.#writableUnder, directory);
    return holdsBoundary || this.#access.divides(directory, access);
  }

  /** Whether no rule singles out any of these names in a directory, and they may be read. */
  areOrdinary(directory: string, names: readonly string[]): boolean {
    const isGits = (name: string): boolean => name.length === 4 && name.toLowerCase() === ".git";
    const isPlain = this.#writableUnder === "/" && !/\/\.git(\/|$)/i.test(directory) && !names.some(isGits);
    return (
      isPlain && this.#access.judgesAlike(directory, [anyName, ...names]) && this.mayRead(joinPath(directory, anyName))
    );
  }

  /** Nobody can be asked once a program runs. */
  mayRead(path: string): boolean {
    return this.#foresee(path, "read").action === "allow";
  }

  /** Writes that are staged can be asked about afterwards. */
  mayWrite(path: string): boolean {
    if (!isWithin(path, this.#writableUnder)) return false;
    const forecast = this.#foresee(path, "write");
    if (forecast.action === "deny" || this.#guardsGit(path, forecast)) return false;
    const isStaged = !this.#backing.disk || this.#backing.overlay !== undefined;
    return forecast.action === "allow" || isStaged || (this.#answer === true && this.#isLikeWhole(forecast));
  }

  /** A file that may not even be read is taken for the user's secret, and left alone. */
  forbidsMaking(path: string, symlink: boolean): boolean {
    const forecast = this.#access.foresee(effectOn(path, "write", { symlink })) ?? allowed;
    const isUnasked = forecast.action === "ask" && !this.#isLikeWhole(forecast);
    return (forecast.action === "deny" || isUnasked || this.#guardsGit(path, forecast)) && this.mayRead(path);
  }

  /** Asks about the mount as a whole, if the gate would. */
  *askAhead(): Task<void> {
    if (this.#whole.action !== "ask" || this.#answer) return;
    const refusal = yield* attempt(this.#process.authorize(effectOn(this.#backing.point, "write", { subtree: true })));
    this.#answer = refusal instanceof Refused ? refusal : true;
  }

  /** Passes a staged write through the gate. Throws `Refused`. */
  *authorize(path: string, more: Partial<FileEffect>): Task<void> {
    const effect = effectOn(path, "write", more);
    const forecast = this.#access.foresee(effect) ?? allowed;
    if (forecast.action !== "deny" && this.#guardsGit(path, forecast)) {
      const denial = {
        effect,
        command: this.#process.name,
        message: `writing ${path}: ${gitReason}`,
        explanation: gitReason,
      };
      this.#process.recordDenial(denial);
      throw new Refused(denial);
    }
    if (!this.#isLikeWhole(forecast)) return yield* this.#process.authorize(effect);
    yield* this.askAhead();
    if (this.#answer instanceof Refused) throw this.#answer;
  }

  #foresee(path: string, access: FileEffect["access"]): Forecast {
    return this.#access.foresee(effectOn(path, access)) ?? allowed;
  }

  #isLikeWhole({ action, rule }: Forecast): boolean {
    return action === "ask" && this.#whole.action === "ask" && rule !== undefined && rule === this.#whole.rule;
  }

  /** A rule lifts the guard only if it singles the path out from the rest of the mount. */
  #guardsGit(path: string, { action, rule }: Forecast): boolean {
    const { point, disk, overlay } = this.#backing;
    const repository = disk && gitDirectoryControlledBy(innerPath(point, path));
    if (!repository || (action === "allow" && rule !== undefined && rule !== this.#whole.rule)) return false;
    const stats = ifPossible(() => lstatSync(toHostPath(outerPath(disk.directory, repository))));
    return stats !== undefined && (overlay !== undefined || stats.birthtimeMs < this.#since);
  }
}
