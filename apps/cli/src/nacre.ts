#!/usr/bin/env node
import { loadProgram } from "./load.ts";

// An unfinished read of standard input would otherwise keep the program alive.
void loadProgram(__dirname)
  .program.start(process.argv.slice(2))
  .then((status) => process.exit(status));
