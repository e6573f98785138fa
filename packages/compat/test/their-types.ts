// What is typed against just-bash fits here. `types.test.ts` compiles this, and nothing runs it.
import { Bash, decodeBytesToUtf8, MountableFs } from "@x/compat";
import type * as theirs from "just-bash";

declare const fs: theirs.IFileSystem;
declare const memory: theirs.InMemoryFs;
declare const commands: theirs.CustomCommand[];
declare const context: theirs.CommandContext;
declare const options: Pick<theirs.BashOptions, "files" | "executionLimits" | "network" | "fetch" | "logger">;

new Bash({ ...options, fs, customCommands: commands });
new MountableFs({ base: memory, mounts: [{ mountPoint: "/m", filesystem: fs }] });
decodeBytesToUtf8(context.stdin);
// @ts-expect-error Text is not bytes.
decodeBytesToUtf8("é");
// @ts-expect-error Nor is an array.
decodeBytesToUtf8(new Uint8Array());
