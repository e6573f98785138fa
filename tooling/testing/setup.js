import { statSync } from "node:fs";
import { beforeEach } from "vitest";

// If the last `stat` was of a pipe or a socket, Node 20 resolves the next import without following links, and so loads
// second copies of the packages. Tests share a process, so none may leave that to the next.
statSync("/");
beforeEach(() => void statSync("/"));
