packages:
  - apps/*
  - packages/*
  - tooling/*

catalog:
  chevrotain: 11.2.0
  "@chevrotain/types": 11.2.0
  esbuild: 0.28.2
  oxc-parser: 0.162.0
  zod: ^4.6.7

ignoredBuiltDependencies:
  - esbuild

verifyDepsBeforeRun: install
