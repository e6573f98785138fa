import type { CaseSource } from "@x/testing/portable";
import { runSuite } from "./suite.ts";

export default {
  test: (_controller: unknown, { sources }: { readonly sources: readonly CaseSource[] }) => runSuite(sources),
};
