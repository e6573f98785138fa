import type { WorkerShell } from "@x/host-browser";
import type { Activity } from "../activity.ts";
import { byId, notify } from "../dom.ts";
import { clearOfJobs } from "../jobs.ts";
import { projectRoot } from "../sample.ts";
import { messageOf, visibleLine } from "../text.ts";

/** The whole session is saved after each command, so a large file slows every one. */
const maxMebibytes = 16;

/** Puts files that are dropped on the page, or chosen, in the project. None replaces a file that is there. */
export function acceptUploads(shell: WorkerShell, activity: Activity, onAdded: (path: string) => Promise<void>): void {
  const add = async (files: readonly File[]): Promise<void> => {
    if (activity.isRunning) notify("The files will be added when the command has ended.");
    if (!(await clearOfJobs(shell, "for files to be added"))) return;
    const failures: string[] = [];
    for (const file of files) {
      await store(shell, file).then(onAdded, (error) =>
        failures.push(`${file.name} was not added: ${messageOf(error)}`),
      );
    }
    if (failures.length > 0) notify(visibleLine(failures.join(". ")));
  };
  const chooser = byId<HTMLInputElement>("chooser");
  byId("add").onclick = () => chooser.click();
  chooser.onchange = () => {
    void add([...chooser.files!]);
    chooser.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void add([...event.dataTransfer.files]);
    });
  }
}

async function store(shell: WorkerShell, file: File): Promise<string> {
  if (file.size > maxMebibytes * 2 ** 20) throw new Error(`it is larger than ${maxMebibytes} MiB`);
  const content = await file.arrayBuffer().catch(() => {
    throw new Error("it cannot be read; for a folder, drop an archive of it");
  });
  const path = await freePath(shell, file.name);
  await shell.writeFile(path, new Uint8Array(content));
  // It is the person's own file, and not a change to review: undoing an edit to it must bring it back.
  await shell.apply({ paths: [path] });
  return path;
}

/** A file whose removal is still pending keeps its name, so that the removal can be undone. */
async function freePath(shell: WorkerShell, name: string): Promise<string> {
  const [entries, { files }] = await Promise.all([shell.readDirectory(projectRoot), shell.changes()]);
  const taken = new Set(entries.map((entry) => `${projectRoot}/${entry.name}`));
  for (const { path, from = path } of files) taken.add(from);
  let path = `${projectRoot}/${name}`;
  for (let copy = 2; taken.has(path); copy++) path = `${projectRoot}/${name.replace(/^\.?[^.]*/, `$&-${copy}`)}`;
  return path;
}
