#!/usr/bin/env node
import { loadModule } from "./load.js";

const { start } = loadModule<typeof import("./program.ts")>("./program.mjs");
// An unfinished read of standard input would otherwise keep the program alive.
void start(process.argv.slice(2)).then((status) => process.exit(status));
