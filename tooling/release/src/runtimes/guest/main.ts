import { readCaseSources } from "@x/testing";
import { runSuite } from "./suite.ts";

await runSuite(readCaseSources(["."]));
