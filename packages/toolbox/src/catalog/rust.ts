import { args, choice, count, env, flag, name, requirement } from "../declare/parameters.ts";
import { declareTools } from "../declare/tool.ts";

const needs = ["network"] as const;
const member = name("--package", "Only this package of the workspace");
const workspace = flag("--workspace", "Every package of the workspace");
const features = name("--features", "Features to turn on").many();
const allFeatures = flag("--all-features", "Every feature");
const release = flag("--release", "With optimizations");
const allTargets = flag("--all-targets", "Tests, examples and benchmarks too");
const selection = { package: member, workspace, features, allFeatures };
const dev = flag("--dev", "As development dependencies");

export const rust = declareTools("rust", {
  CargoBuild: {
    does: "Compile a package",
    runs: "cargo build",
    takes: { ...selection, release, allTargets, target: name("--target", "The platform to build for"), env },
    mutates: true,
  },
  CargoCheck: {
    does: "Check a package for errors without building it",
    runs: "cargo check",
    takes: { ...selection, allTargets, format: choice(["human", "short", "json"], "--message-format", "Of messages") },
    mutates: true,
  },
  CargoTest: {
    does: "Run tests",
    runs: "cargo test",
    takes: {
      ...selection,
      release,
      library: flag("--lib", "Only the library's"),
      test: name("--test", "Only this integration test"),
      keepGoing: flag("--no-fail-fast", "Go on after a failure"),
      env,
      filter: name("Only tests whose names hold this"),
      args,
    },
    dashesBefore: "args",
    mutates: true,
  },
  CargoRun: {
    does: "Compile and run a program",
    runs: "cargo run",
    takes: {
      package: member,
      binary: name("--bin", "Which program"),
      example: name("--example", "Which example").without("binary"),
      features,
      release,
      env,
      args,
    },
    dashesBefore: "args",
    mutates: true,
  },
  CargoClippy: {
    does: "Report likely mistakes",
    runs: "cargo clippy",
    takes: {
      ...selection,
      allTargets,
      deny: name("--deny", "Lints that are errors, such as warnings").many().afterDashes(),
    },
    mutates: true,
  },
  CargoFmt: {
    does: "Format the source",
    runs: "cargo fmt",
    takes: {
      package: member,
      all: flag("--all", "Every package"),
      check: flag("--check", "Only show what would change"),
    },
    mutates: true,
  },
  CargoDoc: {
    does: "Build the documentation",
    runs: "cargo doc --no-deps",
    takes: { ...selection, private: flag("--document-private-items", "Private items too") },
    mutates: true,
  },
  CargoTree: {
    does: "Show the tree of dependencies",
    runs: "cargo tree --locked",
    takes: {
      ...selection,
      depth: count("--depth", "At most this deep"),
      invert: name("--invert", "What depends on this crate"),
      duplicates: flag("--duplicates", "Only crates that come in several versions"),
    },
  },
  CargoAdd: {
    does: "Add dependencies",
    runs: "cargo add",
    takes: { package: member, dev, features, crates: requirement("Such as serde or serde@1").many().required() },
    mutates: true,
    needs,
  },
  CargoRemove: {
    does: "Remove dependencies",
    runs: "cargo remove",
    takes: { package: member, dev, crates: name("The crates").many().required() },
    mutates: true,
  },
  CargoUpdate: {
    does: "Update the lock file",
    runs: "cargo update",
    takes: {
      precise: name("--precise", "To this version").onlyWith("crates"),
      crates: name("Only these crates").many(),
    },
    mutates: true,
    needs,
  },
  CargoFetch: {
    does: "Download dependencies, so that the other tools need no network",
    runs: "cargo fetch",
    takes: { locked: flag("--locked", "Fail if the lock file would change") },
    mutates: true,
    needs,
  },
  CargoClean: {
    does: "Remove what was built",
    runs: "cargo clean",
    takes: { package: member, release: flag("--release", "Only optimized builds") },
    mutates: true,
    destroys: true,
  },
});
