import type { Task } from "@x/kernel";
import { compileGlob, type Glob } from "@x/pattern";
import { type WalkEntry, warn } from "@x/utility";
import { compilePathRegex } from "./regex.ts";
import type { Predicate, Primaries, Primary, Search } from "./search.ts";

function nameTest(ignoreCase: boolean): Primary {
  return {
    parameters: ["PATTERN"],
    compile({ process: { budget } }, [pattern]) {
      const glob = compileGlob(pattern!, { ignoreCase });
      return (entry: WalkEntry) => glob.matches(entry.name, budget);
    },
  };
}

function* compilePathTest({ process }: Search, [pattern]: string[], name: string): Task<Predicate> {
  const glob = compileGlob(pattern!, { ignoreCase: name.startsWith("-i") });
  // A starting point keeps its trailing slash, so it alone can match.
  const matchesStart = (): boolean => process.argv.filter((word) => glob.matches(word, process.budget)).length > 1;
  if (pattern!.endsWith("/") && !matchesStart()) {
    yield* warn(process, `warning: ${name} ${pattern} will not match anything because it ends with /.`);
  }
  return (entry) => glob.matches(entry.path, process.budget);
}

const pathTest: Primary = { parameters: ["PATTERN"], compile: compilePathTest };

function* targetMatches({ process }: Search, glob: Glob, entry: WalkEntry): Task<boolean> {
  return glob.matches(yield* process.files.readLink(entry.path), process.budget);
}

function targetTest(ignoreCase: boolean): Primary {
  return {
    parameters: ["PATTERN"],
    compile(search, [pattern]) {
      const glob = compileGlob(pattern!, { ignoreCase });
      return (entry: WalkEntry) => entry.type === "symlink" && targetMatches(search, glob, entry);
    },
  };
}

function regexTest(ignoreCase: boolean): Primary {
  return {
    parameters: ["REGEX"],
    compile({ process: { budget }, regexType }, [source]) {
      const regex = compilePathRegex(source!, regexType, ignoreCase);
      return (entry: WalkEntry) => regex.test(entry.path, budget);
    },
  };
}

export const nameTests: Primaries = {
  "-name": nameTest(false),
  "-iname": nameTest(true),
  "-path": pathTest,
  "-ipath": pathTest,
  "-wholename": pathTest,
  "-iwholename": pathTest,
  "-lname": targetTest(false),
  "-ilname": targetTest(true),
  "-regex": regexTest(false),
  "-iregex": regexTest(true),
};
