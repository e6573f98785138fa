import { resolve } from "node:path";
import { defaultRules, globForPath, type Policy, parsePolicy, protectPaths, type Rule, type Ruleset } from "@x/permit";
import type { Protection, WorkspaceOptions } from "../options.ts";
import type { Recorder } from "../undo/recorder.ts";
import { askBeforeDeletingRepositories, askingOnce, askPastRoom } from "../undo/rules.ts";
import { blocklistRules, defaultBlocklist, denyAll } from "./blocklist.ts";
import {
  askBeforeHostRuns,
  blockLinkTargets,
  type Ground,
  guardPolicyFiles,
  guardRepositories,
  judgeOfReads,
} from "./guards.ts";

export interface PolicyParts extends Ground {
  readonly options: WorkspaceOptions;
  /** The real programs that run unasked. */
  readonly approved: readonly string[] | "all";
  /** Paths of the host that hold sessions. */
  readonly secrets: readonly string[];
  /** Whether requests can reach the servers of real programs, if nothing else. */
  readonly hasLoopback?: boolean | undefined;
  /** Set if writes that go straight to the disk can be undone. */
  readonly recorder: Recorder | undefined;
}

const isAboutPrograms = ({ match }: Rule): boolean => match.kind === "origin" && match.origin === "program";

/** A workspace's policy. Its layers are listed weakest first, and the last that has a matching rule decides. */
export function policyOf(parts: PolicyParts): Policy {
  const { options, geography, approved, recorder } = parts;
  const { prompter, protect = {} } = options;
  const policy = typeof options.policy === "function" ? options.policy(geography.layout) : options.policy;
  const own = policy === undefined || policy === "none" ? undefined : parsePolicy(policy);
  const defaults =
    policy === "none"
      ? []
      : [
          // With a policy of the user's own, its default decides for real programs.
          { name: "default rules", rules: defaultRules.filter((rule) => !own || !isAboutPrograms(rule)) },
          { name: "network", rules: networkRules(parts) },
          { name: "workspace", rules: writeRules(parts) },
          { name: "approved programs", rules: programRules(approved) },
          { name: "room for undo", rules: recorder ? askPastRoom(geography, recorder) : [] },
          {
            name: "safeguards",
            rules: [...guardRepositories(parts), ...askBeforeHostRuns(parts, unreviewedPoints(parts))],
          },
          { name: "repositories", rules: recorder ? askBeforeDeletingRepositories(geography, recorder) : [] },
        ];
  const { project, mounts } = geography.layout;
  const roots = new Set([
    project,
    ...mounts.flatMap(({ point, host }) => (host === "/" || point === "/tmp" ? [] : point)),
  ]);
  const blocking = [...roots].flatMap((root) =>
    blocklistRules(root, protect.blocklist ?? defaultBlocklist, protect.unblock),
  );
  const rulesets: Ruleset[] = [
    ...(options.programs ? hostLayers(options) : []),
    ...defaults,
    ...(own?.rulesets ?? []),
    ...(protect.rules ? [protect.rules] : []),
    { name: "block-list", rules: [...blocking, ...blockLinkTargets(parts, blocking, protect.unblock ?? [])] },
    { name: "nacre", rules: [...guardPolicyFiles(project), ...filesInUse(parts)] },
  ];
  const asking = own?.prompter ?? prompter;
  const questions = asking && { prompter: recorder ? askingOnce(asking, recorder) : asking };
  return { default: policy === "none" ? "allow" : "ask", ...own, ...questions, rulesets };
}

/** The last layers alone, for a shell whose files are not a workspace's. */
export function protectionsOf(root: string, { rules, blocklist, unblock }: Protection): Ruleset[] {
  return [
    ...(rules ? [rules] : []),
    { name: "block-list", rules: blocklistRules(root, blocklist, unblock) },
    { name: "nacre", rules: guardPolicyFiles(root) },
  ];
}

/** Tells whether a policy lets scripts read a path, unasked. */
export function readerOf(policy: Policy): (path: string) => boolean {
  const judge = judgeOfReads(policy);
  return (path) => judge(path).action === "allow";
}

/** A plan makes no request, and notes each that it would. */
function networkRules({ options: { network, purpose }, hasLoopback }: PolicyParts): Rule[] {
  const reason = "the network is disabled; whoever runs nacre can allow a URL with --allow-url PREFIX";
  const isOn = network || purpose === "plan" || hasLoopback;
  const verdict = isOn ? ({ action: "allow" } as const) : ({ action: "deny", reason } as const);
  return ["curl", "wget"].map((name) => ({ ...verdict, match: { kind: "cmd-name", name } }));
}

/** Real programs have no network but what is listed or approved, whatever the policy's default. */
function hostLayers({ network }: WorkspaceOptions): Ruleset[] {
  const to = (host: string): Rule["match"] => ({ kind: "host", host, methods: ["CONNECT"] });
  const reason = "real programs reach only the hosts that are allowed";
  return [
    { name: "other hosts", rules: [{ action: "ask", match: to("*"), reason }] },
    { name: "allowed hosts", rules: (network?.hosts ?? []).map((host) => ({ action: "allow", match: to(host) })) },
  ];
}

/** The way that writes go is the answer to asking about each. A recursive delete can be reviewed, or undone. */
function writeRules({ geography, recorder }: PolicyParts): Rule[] {
  const anyWrite: Rule = { action: "allow", match: { kind: "path", access: "write", glob: "/**" } };
  if (geography.mounts.some(({ writes, host }) => writes === "direct" && (!recorder || host === "/")))
    return [anyWrite];
  const recursiveDeletes = defaultRules.filter(
    ({ match }) => match.kind === "argv-flags" && ["rm", "find"].includes(match.head[0]!),
  );
  return [anyWrite, ...recursiveDeletes.map(({ match }): Rule => ({ action: "allow", match }))];
}

function programRules(approved: PolicyParts["approved"]): Rule[] {
  if (approved === "all") return [{ action: "allow", match: { kind: "origin", origin: "program" } }];
  return approved.map((name) => ({ action: "allow", match: { kind: "cmd-name", name } }));
}

function unreviewedPoints({ geography, options }: PolicyParts): string[] {
  const isUnreviewed = (writes: string): boolean =>
    writes === "direct" || (writes === "staged" && options.purpose === "apply");
  return geography.layout.mounts.filter(({ writes }) => isUnreviewed(writes)).map(({ point }) => point);
}

/** A session holds what scripts may change and not read, and its lock holds the right to apply. */
function filesInUse({ geography, options, secrets }: PolicyParts): Rule[] {
  const reason = "nacre is using this file";
  const spell = (path: string): string[] => geography.scriptPathsOf(resolve(path));
  return [
    ...protectPaths((options.protect?.files ?? []).flatMap(spell), reason),
    ...secrets
      .flatMap(spell)
      .flatMap((path) =>
        ["", ".lock*/*", ".draft"].flatMap((suffix) => denyAll(`${globForPath(path)}${suffix}/**`, reason)),
      ),
  ];
}
