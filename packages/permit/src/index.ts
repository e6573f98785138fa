export { describeEffect, describeMatch } from "./describe.ts";
export type { Disk, Foreseen } from "./effects/scene.ts";
export { globForPath } from "./matching/path-glob.ts";
export { Permit, type Verdict } from "./permit.ts";
export type { Action, Answer, Choice, Match, Policy, Prompter, Question, Rule, Ruleset } from "./policy/policy.ts";
export { defaultRules, protectPaths, readOnlyRules } from "./policy/presets.ts";
export { parsePolicy } from "./policy/schema.ts";
export {
  type CommandVerdict,
  checkScript,
  precheck,
  type ScriptCheck,
  type Surroundings,
} from "./static/check-script.ts";
