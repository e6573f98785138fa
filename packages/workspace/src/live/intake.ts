import { leadsToOwnRepository, outerPath } from "@x/fs/internal";
import { anyName, effectOn, ifPossible } from "@x/host-node/internal";
import {
  attempt,
  decode,
  type FileEffect,
  type Forecast,
  hostAccessOf,
  joinPath,
  nameOf,
  type Process,
  parentOf,
  Refused,
  type Stat,
  SystemError,
  type Task,
} from "@x/kernel";
import { describeEffect, type Rule } from "@x/permit";
import { readWhole } from "@x/review/content";
import { directoriesAbove, parentsFirst } from "../paths.ts";
import { isHarmlessChange, maxConfigBytes } from "../policy/git-config.ts";
import { whyHostRuns } from "../policy/host-runs.ts";
import { statOf } from "../staging/file-state.ts";
import type { Stage } from "../staging/stage.ts";
import { namesIn } from "./copy.ts";
import type { LiveView } from "./live-view.ts";

/** Something that a program has done to one path of a stage. */
interface Write {
  readonly path: string;
  readonly effect: FileEffect;
}

/** The files of a git directory that are judged by what they hold. */
const judgedNames = ["config", "commondir"];

/** Enters in a stage's account what programs have written, as far as the path rules allow, and undoes the rest. */
export class Intake {
  readonly #stage: Stage;
  readonly #view: LiveView;
  /** The writes that wait for someone's approval. */
  #doubts: Write[] = [];

  constructor(stage: Stage, view: LiveView) {
    this.#stage = stage;
    this.#view = view;
  }

  get hasDoubts(): boolean {
    return this.#doubts.length > 0;
  }

  /**
   * Judges the news by this process's gate, and gives complaints. It asks nobody: `answers` has what `ask` was told.
   * Run it as the workspace's own task.
   */
  *run(process: Process, answers: ReadonlyMap<string, Refused | undefined> = new Map()): Task<string[]> {
    const { upper } = this.#view;
    const writes = yield* this.#writesAt(upper.news);
    const refused = new Map<string, string | undefined>();
    const doubted = new Set<string>();
    const { foresee } = hostAccessOf(process);
    for (const { path, effect } of writes) {
      const forecast = foresee(effect);
      if (!forecast || forecast.action === "allow" || (yield* this.#isHarmlessConfig(path, forecast))) continue;
      if (forecast.action === "deny")
        refused.set(path, (forecast.rule as Rule | undefined)?.reason ?? "a rule refuses it");
      else if (!answers.has(path)) doubted.add(path);
      else if (answers.get(path)) refused.set(path, answers.get(path)!.denial.explanation);
    }
    this.#doubts = writes.filter(({ path }) => doubted.has(path));
    const [undone, held] = [entangled(refused.keys(), writes), entangled(doubted, writes)];
    upper.news.clear();
    for (const { path, effect } of writes) {
      if (held.has(path) && !undone.has(path)) upper.news.add(path);
      else if (!undone.has(path)) yield* this.#stage.touch(path, effect.operation === "remove" ? "remove" : "keep");
    }
    for (const path of parentsFirst(undone)) yield* attempt(this.#undo(path));
    return writes.flatMap(({ path, effect }) => {
      const explanation = refused.get(path);
      if (explanation === undefined || refused.has(parentOf(path))) return [];
      if (process.status === undefined && !answers.has(path)) {
        const message = `${describeEffect(effect)}: ${explanation}`;
        process.recordDenial({ effect, command: process.name, message, explanation });
      }
      return `its change to ${effect.path} was dropped: ${explanation}`;
    });
  }

  /** One answer covers every path that is decided by the rule which decides the mount as a whole. */
  *ask(process: Process): Task<Map<string, Refused | undefined>> {
    const { foresee } = hostAccessOf(process);
    const { point } = this.#stage.mount;
    const general = foresee(effectOn(joinPath(point, anyName), "write"))?.rule;
    const answers = new Map<string, Refused | undefined>();
    let whole: { readonly refusal: Refused | undefined } | undefined;
    for (const { path, effect } of this.#doubts) {
      const isGeneral = general !== undefined && foresee(effect)?.rule === general;
      if (isGeneral) whole ??= { refusal: yield* refusalOf(process, effectOn(point, "write", { subtree: true })) };
      answers.set(path, isGeneral ? whole!.refusal : yield* refusalOf(process, effect));
    }
    return answers;
  }

  /** Parents first. Linux marks only the top of what was removed, so the rest is found by comparing. */
  *#writesAt(news: Iterable<string>): Task<Write[]> {
    const [stage, view] = [this.#stage, this.#view];
    const writes: Write[] = [];
    const marked = new Set(news);
    const fresh = new Set<string>();
    const paths = new Set(parentsFirst(marked));
    for (const path of paths) {
      const entry = stage.ledger.get(path);
      const onDisk = entry || fresh.has(parentOf(path)) ? undefined : yield* stage.statOnDisk(path);
      if (!entry && !onDisk) fresh.add(path);
      const before = entry ? entry.staged : onDisk;
      const found = yield* statOf(view, path);
      const now = found?.type === "device" ? undefined : found;
      // What has come to the disk meanwhile was not removed by anyone.
      if (onDisk && !marked.has(path) && view.follower.lagsBehind(path, onDisk)) continue;
      if (before?.type === "directory") for (const child of yield* this.#missingIn(path, now)) paths.add(child);
      if ((now && !marked.has(path)) || before?.type === "device" || (!now && !before && !entry)) continue;
      if (now?.type === "directory" && before?.type === "directory" && now.mode === before.mode) continue;
      const isShells = stage.isTouchedAt(path) && (!now || now.type === "directory");
      if (isShells || view.beingWritten.includes(path)) continue;
      const operation = !now ? "remove" : !before ? "create" : now.type === "directory" ? "attributes" : "open";
      const effect = effectOn(outerPath(stage.mount.point, path), "write", {
        operation,
        symlink: now?.type === "symlink",
      });
      writes.push({ path, effect });
    }
    return writes.sort((left, right) => (left.path < right.path ? -1 : 1));
  }

  *#missingIn(directory: string, now: Stat | undefined): Task<string[]> {
    const { disk, ledger } = this.#stage;
    const shown = new Set(now?.type === "directory" ? yield* namesIn(this.#view, directory) : []);
    const known = (yield* namesIn(disk, directory)).map((name) => joinPath(directory, name));
    return [...known, ...ledger.childrenOf(directory)].filter(
      (path) => !shown.has(nameOf(path)) && (!ledger.get(path) || ledger.get(path)!.staged),
    );
  }

  /** git's configuration is judged by key. The bytes that were judged are the ones that get staged. */
  *#isHarmlessConfig(path: string, { rule }: Forecast): Task<boolean> {
    if (!judgedNames.includes(nameOf(path)) || (rule as Rule | undefined)?.reason !== whyHostRuns.git) return false;
    const stat = yield* statOf(this.#view, path);
    if (!stat) return !(yield* this.#stage.statOnDisk(path));
    if (stat.type !== "file" || stat.links > 1 || stat.size > maxConfigBytes) return false;
    const bytes = yield* attempt(readWhole(this.#view, path));
    if (bytes instanceof SystemError || !(yield* this.#leavesDiskHarmless(path, bytes))) return false;
    this.#view.memo(path)!.hash = this.#stage.contents.add(bytes).hash;
    return true;
  }

  *#leavesDiskHarmless(path: string, bytes: Uint8Array): Task<boolean> {
    if (nameOf(path) === "commondir") return leadsToOwnRepository(path, decode(bytes));
    const before = yield* attempt(readWhole(this.#stage.disk, path));
    return (
      !(before instanceof SystemError) && (ifPossible(() => isHarmlessChange(decode(before), decode(bytes))) ?? false)
    );
  }

  *#undo(path: string): Task<void> {
    const stage = this.#stage;
    const entry = stage.ledger.get(path);
    if (!entry) return yield* this.#view.follower.force(path);
    const config = judgedNames.includes(nameOf(path)) ? yield* stage.bytesOf(entry.staged) : undefined;
    yield* stage.show(path);
    if (config && entry.disk && !(yield* this.#leavesDiskHarmless(path, config))) yield* stage.revert(path);
  }
}

function* refusalOf(process: Process, effect: FileEffect): Task<Refused | undefined> {
  const refusal = yield* attempt(process.authorize(effect));
  return refusal instanceof Refused ? refusal : undefined;
}

/** These writes, and those that cannot stand without them: what lies in a new directory, and the removal of one above. */
function entangled(paths: Iterable<string>, writes: readonly Write[]): Set<string> {
  const found = new Set(paths);
  if (found.size === 0) return found;
  const operations = new Map(writes.map(({ path, effect }) => [path, effect.operation]));
  for (const path of [...found].filter((place) => operations.get(place) === "remove"))
    for (const above of directoriesAbove(path)) if (/remove|open/.test(operations.get(above) ?? "")) found.add(above);
  for (const { path, effect } of writes)
    if (effect.operation === "create" && found.has(parentOf(path)) && operations.get(parentOf(path)) !== "attributes")
      found.add(path);
  return found;
}
