import { statSync } from "node:fs";
import { posix } from "node:path";
import type { FileSeeds } from "@x/fs";
import { ifPossible } from "@x/host-node/internal";
import { runTaskSync } from "@x/kernel";
import { counted } from "@x/review/listing";
import { createShell, type ShellOptions } from "@x/shell";
import { Watcher } from "./disk/watcher.ts";
import { approvedPrograms, openPrograms, type Prelude, shellOptionsOf } from "./equip.ts";
import { toWorkspaceError, WorkspaceError } from "./errors.ts";
import { Geography } from "./layout/geography.ts";
import { isSameLayout, type Layout, layoutOf, rootOf } from "./layout/layout.ts";
import { makeHome, openTree, putUpSignposts } from "./layout/tree.ts";
import { Live } from "./live/live.ts";
import type { SessionOptions, WorkspaceOptions } from "./options.ts";
import { announce, type Claim, claimSession, isDisposable, realSessionPath } from "./owner/claim.ts";
import { stateDirectory } from "./owner/state.ts";
import { HostRuns } from "./policy/host-runs.ts";
import { policyOf } from "./policy/layers.ts";
import { Links } from "./policy/links.ts";
import { Staging } from "./staging/staging.ts";
import { type Loaded, load } from "./store/saved.ts";
import { Session } from "./store/session.ts";
import { Recorder } from "./undo/recorder.ts";
import { blockerOf } from "./undo/rules.ts";
import { settingOf } from "./undo/setting.ts";
import { checkWorkspaceOptions } from "./validate.ts";
import { OwnedWorkspace, type Workspace } from "./workspace.ts";

/** Opens a project for an agent. It rejects with a `WorkspaceError`, or with a `TypeError` that names a wrong option. */
export async function openWorkspace(options: WorkspaceOptions = {}): Promise<Workspace> {
  if ("permit" in options) throw new TypeError("openWorkspace: options.permit: a workspace calls it `policy`");
  checkWorkspaceOptions("openWorkspace", options);
  return openOwned(options);
}

export async function openOwned(options: WorkspaceOptions): Promise<OwnedWorkspace> {
  const { purpose = "many-calls" } = options;
  const session = typeof options.session === "string" ? { file: options.session } : options.session;
  const claim = await claimFor(session, options);
  const { saved, path, lock } = claim;
  const endings = [() => lock?.release(), () => claim.contents.close()];
  const release = (): void => {
    for (const end of endings.splice(0).reverse()) end();
  };
  try {
    const layout = chooseLayout(options, session, claim);
    let workspace: OwnedWorkspace | undefined;
    const parts = await assemble(options, layout, claim, async (argv) => workspace?.prelude(argv));
    const { staging, watcher } = parts;
    endings.push(
      () => watcher.close(),
      () => parts.live?.close(),
    );
    // A saved shell may be in a directory that only its staged changes have.
    const shell = createShell({ ...parts.shellOptions, ...(saved && { cwd: layout.project }) });
    endings.push(() => shell.dispose());
    const keeper = new Session(claim, staging, shell, path !== undefined && isDisposable(path), (message) => {
      options.onWarning?.(message);
      if (purpose === "many-calls") staging.tell(message);
    });
    await keeper.restore();
    runTaskSync(putUpSignposts(staging.fileSystem, staging.geography));
    if (parts.live?.isPossible)
      runTaskSync(makeHome(staging.fileSystem, staging.geography, parts.shellOptions.env?.HOME));
    // What a new shell makes for itself, such as its home, is no call's doing.
    await parts.recorder?.witness(staging.fileSystem);
    const goesOn = keeper.isKept || purpose === "many-calls";
    const owned = new OwnedWorkspace({
      ...parts,
      shell,
      session: keeper,
      path,
      isResumed: saved !== undefined,
      goesOn,
      release,
    });
    workspace = owned;
    if (lock) endings.push(await (await import("./owner/desk.ts")).openDesk(owned, lock.holder));
    if (session && "announce" in session && session.announce) announce(rootOf(layout), path!);
    const count = saved && purpose === "many-calls" && !isOwnWork(session, path!) ? await owned.countChanges() : 0;
    if (count > 0)
      owned.tell(`this session goes on from an earlier one, which left ${counted(count, "change")} staged`);
    return owned;
  } catch (error) {
    release();
    throw error;
  }
}

/** The options of the shell that a workspace would have, for one that is kept elsewhere, as in a store. Nothing may be staged. */
export async function workspaceShellOptions(options: WorkspaceOptions): Promise<ShellOptions> {
  const layout = layoutOf(options);
  if (layout.mounts.some(({ writes }) => writes === "staged"))
    throw new WorkspaceError("options", "only openWorkspace can stage writes");
  const parts = await assemble({ ...options, purpose: "one-call", undo: false }, layout, load(undefined, false));
  return parts.shellOptions;
}

async function claimFor(session: SessionOptions | undefined, options: WorkspaceOptions): Promise<Claim> {
  const { purpose = "many-calls" } = options;
  if (session && purpose !== "plan") return claimSession(session, () => layoutOf(options), purpose === "many-calls");
  try {
    return load(session && "file" in session ? realSessionPath(session.file) : undefined, false);
  } catch (error) {
    throw toWorkspaceError(error, "damaged");
  }
}

/** A client that comes back to what this process saved for it notices nothing, and need not be told. */
function isOwnWork(session: SessionOptions | undefined, path: string): boolean {
  const leftBefore = session && "leftBefore" in session ? session.leftBefore : undefined;
  return statSync(path).mtimeMs > (leftBefore ?? Infinity);
}

function chooseLayout(options: WorkspaceOptions, session: SessionOptions | undefined, { saved }: Claim): Layout {
  if (!saved || !session || !("file" in session)) return layoutOf(options);
  if (session.keepLayout || isSameLayout(saved.layout, layoutOf(options))) return saved.layout;
  throw new WorkspaceError("mismatch", "it was saved with other directories");
}

async function assemble(
  options: WorkspaceOptions,
  layout: Layout,
  { contents, path, saved }: Loaded,
  prelude?: Prelude,
) {
  const { purpose = "many-calls", onWarning = () => {} } = options;
  const isLasting = purpose === "many-calls";
  const programs = await openPrograms(options);
  const geography = await Geography.of(layout, programs !== undefined);
  const roots = layout.mounts.flatMap(({ host, point }) =>
    host === "/" ? layout.project : point === "/tmp" ? [] : host,
  );
  const watcher = new Watcher(geography.mounts.map(({ host }) => host));
  if (isLasting) watcher.start();
  const links = new Links(roots, watcher);
  const hostRuns = new HostRuns(roots, geography.hostRepository, links);

  const isInMemory = geography.mountOf(layout.project) === undefined;
  const hasStages = geography.mounts.some(({ writes }) => writes === "staged");
  const live = programs?.live && new Live(programs.live, options, geography);
  const isMovable = prelude !== undefined && (live?.isPossible ?? false);
  const shellOptions = shellOptionsOf(options, geography, programs, hasStages ? prelude : undefined, live);
  const start = geography.hostPathOf(shellOptions.cwd!);
  if (!saved && start !== undefined && !ifPossible(() => statSync(start).isDirectory()))
    throw new WorkspaceError("options", `cwd ${options.cwd}: no such directory`);
  const files = options.files && placeFiles(options.files, layout.project);
  const frozen = isInMemory && options.writes === "refused" ? { ...files, [`${shellOptions.cwd}/`]: "" } : undefined;
  // Only files in memory can be saved with a session, or copied for a plan.
  const sharesTmp = programs !== undefined && !isInMemory && !isMovable && path === undefined && purpose !== "plan";
  const { fileSystem, stages, disks } = await openTree({
    geography,
    contents,
    links,
    isLasting,
    frozen,
    sharesTmp,
    isMovable,
    tell: onWarning,
  });

  const approved = approvedPrograms(options, programs);
  const secrets = [stateDirectory(), ...(path === undefined ? [] : [path])];
  const setting = settingOf(options, geography);

  const recorder =
    setting &&
    new Recorder({
      setting,
      geography,
      watcher,
      isLasting,
      isBlocked: (one) => isBlocked(one),
      hasLeftovers: () => live?.isBusy ?? false,
    });
  const policy = policyOf({
    options,
    geography,
    stages,
    disks,
    hostRuns,
    links,
    approved,
    secrets,
    recorder,
    hasLoopback: live?.hasLoopback,
  });
  const isBlocked: (path: string) => boolean = blockerOf(policy);
  const host = shellOptions.host && (recorder?.around(shellOptions.host) ?? shellOptions.host);
  const staging = new Staging(stages, geography, fileSystem, watcher);
  return {
    staging,
    live,
    disks,
    watcher,
    feed: watcher.openFeed(),
    links,
    hostRuns,
    policy,
    recorder,
    shellOptions: { ...shellOptions, host, fs: fileSystem, permit: policy, files: frozen ? undefined : files },
  };
}

function placeFiles(files: FileSeeds, project: string): FileSeeds {
  return Object.fromEntries(
    Object.entries(files).map(([path, seed]) => [posix.join(path.startsWith("/") ? "/" : project, path), seed]),
  );
}
