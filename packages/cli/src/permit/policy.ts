import { parsePolicy } from "@x/permit";
import { relativeGlob, type WorkspaceOptions } from "@x/workspace";
import { Failure } from "../failure.ts";
import { type Flag, type FlagValues, text } from "../flags/declare.ts";
import { readJson } from "../json-file.ts";

const unblock: Flag<readonly string[]> = {
  spellings: ["--unblock"],
  placeholder: "GLOB,...",
  help: "except these from the block-list, as in .env or 'test/*.pem'",
  initial: [],
  read(argument, previous) {
    const globs = argument.split(",").map((glob) => glob.trim());
    try {
      globs.forEach(relativeGlob);
    } catch {
      throw new Failure(`--unblock ${argument}: expected globs within the project, as in .env or 'test/*.pem'`);
    }
    return [...previous, ...globs];
  },
};

export const policyFlags = {
  permit: text(["--permit"], "FILE", "lay a policy in JSON over the default rules; `none` switches them off"),
  unblock,
};

export function choosePolicy(
  { permit }: Pick<FlagValues<typeof policyFlags>, "permit">,
  cwd: string,
): WorkspaceOptions["policy"] {
  if (permit === undefined || permit === "none") return permit;
  const policy = readJson(`--permit ${permit}`, { path: permit, cwd });
  try {
    return parsePolicy(policy, permit);
  } catch (error) {
    throw new Failure(`--permit ${permit}: ${(error as Error).message}`);
  }
}
