import { args, count, env, flag, name, path, text } from "../declare/parameters.ts";
import { declareTools } from "../declare/tool.ts";

const needs = ["network"] as const;
const packages = path("Packages, such as ./cmd/server").many().or(["./..."]);
const tags = name("-tags", "Build tags, separated by commas");
const race = flag("-race", "Detect data races");

export const go = declareTools("go", {
  GoBuild: {
    does: "Compile packages",
    runs: "go build",
    takes: { output: path("-o", "Where to write the result"), tags, race, env, packages },
    mutates: true,
  },
  GoTest: {
    does: "Run tests",
    runs: "go test",
    takes: {
      run: text("-run", "Only tests that match this regular expression"),
      bench: text("-bench", "Also benchmarks that match this one"),
      count: count("-count", "Run each this many times; 1 skips the cache"),
      verbose: flag("-v", "Name each test"),
      short: flag("-short", "Skip the long ones"),
      cover: flag("-cover", "Measure coverage"),
      failFast: flag("-failfast", "Stop at the first failure"),
      tags,
      race,
      env,
      packages,
    },
    mutates: true,
  },
  GoRun: {
    does: "Compile and run a program",
    runs: "go run",
    takes: { tags, race, env, package: path("The main package or file").or("."), args },
    mutates: true,
  },
  GoVet: { does: "Report likely mistakes", runs: "go vet", takes: { tags, packages } },
  GoFmt: { does: "Format packages", runs: "go fmt", takes: { packages }, mutates: true },
  GoGenerate: {
    does: "Run go:generate directives",
    runs: "go generate",
    takes: { run: text("-run", "Only those that match this regular expression"), packages },
    mutates: true,
  },
  GoList: {
    does: "List packages or modules",
    runs: "go list",
    takes: {
      modules: flag("-m", "Modules instead of packages"),
      dependencies: flag("-deps", "Their dependencies too"),
      json: flag("-json", "As JSON"),
      patterns: path("Patterns, such as ./... or all").many(),
    },
  },
  GoDoc: {
    does: "Show the documentation of a package or symbol",
    runs: "go doc",
    takes: {
      all: flag("-all", "All of the package's"),
      source: flag("-src", "With the source"),
      symbol: name("Such as net/http.Client"),
    },
  },
  GoGet: {
    does: "Add, upgrade or remove dependencies",
    runs: "go get",
    takes: {
      upgrade: flag("-u", "Upgrade their dependencies too"),
      modules: name("Such as example.com/module@v1.2.3").many().required(),
    },
    mutates: true,
    needs,
  },
  GoModInit: {
    does: "Start a module",
    runs: "go mod init",
    takes: { module: name("The module's path").required() },
    mutates: true,
  },
  GoModTidy: {
    does: "Make go.mod and go.sum match the source",
    runs: "go mod tidy",
    takes: { verbose: flag("-v", "Say what was removed") },
    mutates: true,
    needs,
  },
  GoModDownload: {
    does: "Download dependencies, so that the other tools need no network",
    runs: "go mod download",
    takes: { modules: name("Only these modules").many() },
    mutates: true,
    needs,
  },
});
