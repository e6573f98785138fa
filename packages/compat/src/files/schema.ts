import { z } from "@x/schema";

const needed = ["lstat", "readFileBuffer", "readdir"];

/** It asks only for what reading needs, since a filesystem that is never written may leave the rest out. */
export const fileSystemSchema: z.ZodMiniType = z.custom(
  (value) => needed.every((name) => typeof Reflect.get(Object(value), name) === "function"),
  `expected an IFileSystem, with at least ${needed.join(", ")}`,
);
