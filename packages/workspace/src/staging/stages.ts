import { innerPath } from "@x/fs/internal";
import type { Geography } from "../layout/geography.ts";
import type { Stage } from "./stage.ts";

/** The stages of a workspace, and where they lie. */
export interface Stages {
  readonly geography: Geography;
  readonly stages: readonly Stage[];
}

/** A path of a stage, as its mount spells it. */
export interface StagePlace {
  readonly stage: Stage;
  readonly path: string;
}

/** Takes a path as scripts spell it. It has no stage where writes are not staged. */
export function findStage({ geography, stages }: Stages, path: string): StagePlace | undefined {
  const mount = geography.mountOf(path);
  const stage = stages.find((candidate) => candidate.mount === mount);
  return stage && { stage, path: innerPath(stage.mount.point, path) };
}
