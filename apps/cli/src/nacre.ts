#!/usr/bin/env node
import { main } from "@x/cli";
import manifest from "../package.json" with { type: "json" };

// An unfinished read of standard input would otherwise keep the program alive.
process.exit(
  await main({ args: process.argv.slice(2), cwd: process.cwd(), version: manifest.version, streams: process }),
);
