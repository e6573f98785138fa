#!/usr/bin/env node
import { loadStart } from "./load.js";

const { start } = loadStart().modules["program.mjs"];
// An unfinished read of standard input would otherwise keep the program alive.
void start(process.argv.slice(2)).then((status) => process.exit(status));
