import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type ExecuteOptions, execute, npmInstall } from "../execute.ts";
import { publishedPackages } from "../packages/published.ts";
import { tarballOf } from "../packages/tarballs.ts";

/** A user's project, outside the checkout. */
export class Project {
  readonly directory: string;
  readonly #tarballs: string;

  constructor(directory: string, tarballs: string) {
    this.directory = directory;
    this.#tarballs = tarballs;
    mkdirSync(directory);
    this.write("package.json", '{ "private": true, "type": "module" }');
  }

  write(name: string, text: string): void {
    writeFileSync(join(this.directory, name), text);
  }

  read(name: string): string {
    return readFileSync(join(this.directory, name), "utf8");
  }

  run(argv: readonly string[], env?: ExecuteOptions["env"]): Promise<string> {
    return execute(argv, { cwd: this.directory, env });
  }

  /** Installs the tarballs of these packages and of what they depend on; without names, all of them. */
  async install(...names: string[]): Promise<void> {
    await npmInstall(
      this.directory,
      publishedPackages(names).map((found) => tarballOf(found, this.#tarballs)),
    );
  }

  /** What npm has recorded of each installed package, by its name. */
  installed(): Map<string, { readonly hasInstallScript?: boolean }> {
    const { packages } = JSON.parse(this.read("package-lock.json"));
    const paths = Object.keys(packages).filter(Boolean);
    return new Map(paths.map((path) => [path.split("node_modules/").at(-1)!, packages[path]]));
  }

  installedFiles(): { readonly path: string; readonly bytes: number }[] {
    const modules = join(this.directory, "node_modules");
    return readdirSync(modules, { recursive: true, encoding: "utf8" }).flatMap((path) => {
      const stat = statSync(join(modules, path));
      return stat.isFile() ? { path, bytes: stat.size } : [];
    });
  }

  /** Compiles under `strict`, and checks the declarations that the file reaches too. */
  compile(file: string, ...flags: string[]): Promise<string> {
    const settings = ["--strict", "--module", "nodenext", "--target", "es2023"];
    return this.run([resolve("node_modules/.bin/tsc"), ...settings, ...flags, file]);
  }

  /** Compiles and runs one of the manual's examples. It must print what its closing comment says. */
  async runExample(name: string): Promise<void> {
    copyFileSync(`docs/examples/${name}.ts`, join(this.directory, `${name}.ts`));
    await this.compile(`${name}.ts`);
    const promised = this.read(`${name}.ts`)
      .split("// It prints:\n")[1]
      ?.replaceAll(/^\/\/ /gm, "");
    const printed = await this.run([process.execPath, `${name}.js`]);
    if (printed !== promised) throw new Error(`docs/examples/${name}.ts printed:\n${printed}`);
  }
}
