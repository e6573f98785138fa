import { effectOn, ifPossible, type LiveExtras, provideForSandbox } from "@x/host-node/internal";
import { type HostAccess, just } from "@x/kernel";
import type { Rule } from "@x/permit";
import { committedVersion } from "../git/committed-version.ts";
import { personalFiles } from "../git/personal.ts";
import type { Geography } from "../layout/geography.ts";
import type { WorkspaceOptions } from "../options.ts";
import { isBlocklistRule } from "../policy/blocklist.ts";

export interface ExtrasContext extends Pick<HostAccess, "foresee"> {
  readonly options: WorkspaceOptions;
  readonly geography: Geography;
  /** The script's. */
  readonly home: string;
  /** Whether programs have a loopback of their own in place of the host's network. */
  readonly hasLoopback: boolean;
  /** Leaves a note for the call's result. */
  tell(note: string): void;
}

/** What a workspace's sandbox gets beyond its files. It is asked when the first real program starts. */
export async function extrasFor(context: ExtrasContext): Promise<LiveExtras> {
  const { options, geography, home, hasLoopback, tell } = context;
  const { layout, hostRepository, mounts } = geography;
  const personal = personalFiles(hostRepository);
  const provisions = await provideForSandbox({
    project: geography.hostPathOf(layout.project)!,
    home,
    scratch: options.programs && "scratch" in options.programs ? options.programs.scratch : undefined,
    mounted: mounts.flatMap(({ point, host }) => [point, host]),
    git: layout.sandbox ? { ...personal, config: "" } : personal,
    hosts: hasLoopback ? (options.network?.hosts ?? []) : undefined,
    tell,
  });
  return { ...provisions, contentFor: (path) => just(standInFor(path, context)) };
}

/** A program could take a blocked file's committed version from `.git` anyway, so long as it may read that. */
function standInFor(path: string, { geography, foresee }: ExtrasContext): Uint8Array | undefined {
  const { repository, hostRepository } = geography;
  const hostPath = geography.hostPathOf(path);
  if (!repository || !hostRepository || hostPath === undefined) return undefined;
  const reading = (file: string) => foresee(effectOn(file, "read"));
  const isOpen = reading(`${repository.commonDirectory}/objects/pack`)?.action === "allow";
  if (!isOpen || !isBlocklistRule(reading(path)?.rule as Rule | undefined)) return undefined;
  return ifPossible(() => committedVersion(hostRepository, hostPath));
}
