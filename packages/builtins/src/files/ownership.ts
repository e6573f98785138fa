import { type Process, type Stat, SystemError, userId } from "@x/kernel";
import { Failure, quote } from "@x/utility";
import { ownerId } from "./describe.ts";

/** A user and a group as they were written. Either may be left out. */
export interface Ownership {
  readonly user?: string | undefined;
  readonly group?: string | undefined;
}

export function requireKnown(process: Process, name: string | undefined, message: string, shown = name): void {
  if (name && ownerId(process, name) === undefined) throw new Failure(`${message} ${quote(shown!)}`);
}

export function hasOwnership(process: Process, { owner }: Stat, { user, group }: Ownership): boolean {
  return [user, group].every((name) => !name || ownerId(process, name) === owner);
}

/** The user is not root and has one group, so the only change that is permitted is one that changes nothing. */
export function refusalToChange(process: Process, stat: Stat, wanted: Ownership): SystemError | undefined {
  const permitted = !(wanted.user || wanted.group) || (stat.owner === userId && hasOwnership(process, stat, wanted));
  return permitted ? undefined : new SystemError("EPERM");
}
