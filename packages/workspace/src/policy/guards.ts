import { lstatSync } from "node:fs";
import { innerPath } from "@x/fs/internal";
import { effectOn, ifPossible } from "@x/host-node/internal";
import { Budget, type FileEffect, type FileSystem, isWithin, nameOf, runTaskSync } from "@x/kernel";
import { Permit, type Policy, type Rule } from "@x/permit";
import { readConfig } from "../git/config-file.ts";
import type { Geography } from "../layout/geography.ts";
import type { Mount } from "../layout/layout.ts";
import type { Disk } from "../layout/tree.ts";
import type { Stage } from "../staging/stage.ts";
import { findStage, type Stages } from "../staging/stages.ts";
import { denyAll, globUnder, matcherOf } from "./blocklist.ts";
import { isHarmlessChange } from "./git-config.ts";
import { type HostRuns, policyFiles, whyHostRuns } from "./host-runs.ts";
import type { Links } from "./links.ts";

/** What the rules that look at the disk need. */
export interface Ground extends Stages {
  readonly disks: ReadonlyMap<Mount, Disk>;
  readonly hostRuns: HostRuns;
  readonly links: Links;
}

export type Narrowing = NonNullable<Extract<Rule["match"], { kind: "path" }>["when"]>;

export function onWrites(action: Rule["action"], reason: string, glob: string, when?: Narrowing): Rule {
  return { action, reason, match: { kind: "path", access: "write", glob, ...(when && { when }) } };
}

/** Gives a policy's verdict on reading a path. The policy is compiled when the first is wanted. */
export function judgeOfReads(policy: Policy): (path: string) => ReturnType<Permit["judge"]> {
  let permit: Permit | undefined;
  return (path) => {
    permit ??= new Permit(policy);
    return permit.judge(effectOn(path, "read"), { budget: new Budget(), site: undefined });
  };
}

/** Covers every `.git`, and the project's repository if that lies elsewhere. */
export function repositoryGlobs({ mounts, repository }: Geography): string[] {
  const others = mounts.some(({ gitDirectory }) => gitDirectory) ? [globUnder(repository!.commonDirectory)] : [];
  return [`/**/${inAnyCase(".git")}/**`, ...others];
}

/** Some disks ignore case. */
function inAnyCase(name: string): string {
  return name.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

/**
 * Refuses writes to hooks and configuration. A repository that a script makes is its own to set up; where its writes
 * are staged, none that is on the disk can be.
 */
export function guardRepositories({ geography, stages, disks, hostRuns }: Ground): Rule[] {
  const start = Date.now();
  const when: Narrowing = (path, effect) => {
    const mount = geography.mountOf(path);
    const directory = mount && hostRuns.gitDirectoryControlledBy(geography.hostPathOf(path)!);
    const stage = findStage({ geography, stages }, path)?.stage;
    if (!directory || !existedAt(directory, stage ? Infinity : start)) return false;
    if (!stage) return !vouchesForConfig(disks.get(mount)!, mount, effect);
    // Once the repository itself is going, which only a review can approve, its hooks can go with it.
    const head = innerPath(stage.mount.point, geography.spell(`${directory}/HEAD`)[0] ?? path);
    if (effect.operation === "remove" && stage.ledger.get(head) && !runTaskSync(stage.view.stat(head))) return false;
    return !replacesConfigHarmlessly(stage, effect);
  };
  return repositoryGlobs(geography).map((glob) => onWrites("deny", whyHostRuns.git, glob, when));
}

/** A disk that keeps no time of birth gives 0, which counts as old. Its clock may lag ours by a tick. */
export function existedAt(hostPath: string, time: number): boolean {
  return (ifPossible(() => lstatSync(hostPath).birthtimeMs) ?? Infinity) < time - 10;
}

/**
 * git writes its configuration by renaming a new one into place, and that is when its keys can be judged. This gives
 * the new text if that is what the effect does, and the change is harmless.
 */
function harmlessConfigOf(files: FileSystem, { point }: Mount, { path, from }: FileEffect): string | undefined {
  if (nameOf(path) !== "config" || from !== `${path}.lock`) return undefined;
  const textAt = (file: string): string => runTaskSync(readConfig(files, innerPath(point, file)));
  return ifPossible(() => {
    const text = textAt(from);
    return isHarmlessChange(textAt(path), text) ? text : undefined;
  });
}

function replacesConfigHarmlessly({ mount, view }: Stage, effect: FileEffect): boolean {
  if (harmlessConfigOf(view, mount, effect) === undefined) return false;
  const source = innerPath(mount.point, effect.from!);
  // Through another name or an open descriptor, it could still be changed afterwards.
  return runTaskSync(view.stat(source))?.links === 1 && !view.beingWritten.includes(source);
}

/** Nothing tells who has a file of the disk open, so the disk is to write the very text that was judged. */
function vouchesForConfig(disk: Disk, mount: Mount, effect: FileEffect): boolean {
  const text = harmlessConfigOf(disk, mount, effect);
  if (text !== undefined) disk.judgedConfigs.set(innerPath(mount.point, effect.path), text);
  return text !== undefined;
}

/** Asks before a write that nobody will review to anything else that the host runs later. */
export function askBeforeHostRuns({ geography, hostRuns }: Ground, points: readonly string[]): Rule[] {
  const isKind =
    (kind: "agent" | "pointed"): Narrowing =>
    (path, { symlink }) => {
      const mount = geography.mountOf(path);
      if (!mount || !points.includes(mount.point)) return false;
      const hostPath = geography.hostPathOf(path)!;
      // A link in the place of a directory decides what is found beneath it.
      const leadsThere =
        kind === "pointed" && symlink && hostRuns.pointedNear(hostPath).some((place) => isWithin(place, hostPath));
      return leadsThere || hostRuns.kindOf(hostPath) === kind;
    };
  return points.flatMap((point) =>
    (["agent", "pointed"] as const).map((kind) => onWrites("ask", whyHostRuns[kind], globUnder(point), isKind(kind))),
  );
}

export function guardPolicyFiles(root: string): Rule[] {
  return policyFiles.map((name) => onWrites("deny", whyHostRuns.policy, globUnder(root, `**/${inAnyCase(name)}/**`)));
}

/** A link that the block-list names takes its target with it. */
export function blockLinkTargets(
  { geography, links }: Ground,
  blocking: readonly Rule[],
  unblock: readonly string[],
): Rule[] {
  let known: { readonly revision: number; readonly targets: readonly string[] } | undefined;
  let isUnblocked: ((path: string) => boolean) | undefined;
  const judge = judgeOfReads({ default: "allow", rules: blocking });
  const isListed = (link: string): boolean => geography.spell(link).some((path) => judge(path).rule);
  const targets = (): readonly string[] => {
    if (known?.revision !== links.revision)
      known = { revision: links.revision, targets: links.targets(isListed).flatMap((one) => geography.spell(one)) };
    return known.targets;
  };
  const when = (path: string): boolean => {
    if (!targets().some((target) => isWithin(path, target))) return false;
    isUnblocked ??= matcherOf(geography.layout.project, unblock);
    return !isUnblocked(path);
  };
  when.divides = (directory: string): boolean =>
    targets().some((target) => isWithin(target, directory) || isWithin(directory, target));
  const reason = "a link that is on the block-list leads there";
  return blocking.length === 0
    ? []
    : geography.layout.mounts.flatMap(({ point }) => denyAll(globUnder(point), reason, when));
}
