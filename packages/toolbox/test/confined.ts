import { MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { createProgramHost, DiskFileSystem, findSandbox } from "@x/host-node";
import { expect, test } from "vitest";
import { createToolbox, describeTools, hostPrograms } from "../src/index.ts";
import { directoryWith, driving } from "./project.ts";

const sandbox = await findSandbox();
const host = sandbox.available ? await createProgramHost() : undefined;

/** A test that is skipped without the sandbox or one of these programs, except in CI. */
export function testWith(...programs) {
  return test.skipIf(!process.env.CI && !(host && programs.every((program) => host.has(program))));
}

/** A project on the disk whose tools run real programs, for a user whose home has `home` in it. */
export function confined(files, { home: homeFiles = {}, env = {}, staged = false, on = host, ...options } = {}) {
  const root = directoryWith(files);
  const home = directoryWith(homeFiles);
  const disk = new DiskFileSystem(root, { writable: true });
  const fs = new MountedFileSystem({ [root]: staged ? new OverlayFileSystem(disk) : disk });
  const programs = hostPrograms(on, { root, env: { HOME: home, DOCKER_HOST: `unix://${home}/none.sock`, ...env } });
  const driver = driving(createToolbox({ root, fs, programs, ...options }));
  const given = new Set();

  /** The output of a call that must end with this status. */
  async function output(name, input = {}, status = 0) {
    for (const key of Object.keys(input)) given.add(`${name}.${key}`);
    const { stdout, stderr, exitCode } = await driver.call(name, input);
    expect(exitCode, `${name} ${JSON.stringify(input)}: ${stdout}${stderr}`).toBe(status);
    return stdout + stderr;
  }

  /** The flags of a domain that no call has given. */
  function untried(domain) {
    return describeTools()
      .filter((tool) => tool.domain === domain)
      .flatMap(({ name, parameters }) => parameters.filter(({ flag }) => flag).map((each) => `${name}.${each.name}`))
      .filter((parameter) => !given.has(parameter));
  }

  return { root, home, output, untried, ...driver };
}
