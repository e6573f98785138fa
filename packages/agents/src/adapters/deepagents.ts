import {
  BaseSandbox,
  type EditResult,
  type ExecuteResponse,
  type FileDownloadResponse,
  type FileOperationError,
  type FileUploadResponse,
  type SandboxBackendProtocolV2,
} from "deepagents";
import { settingFor, type ToolsOptions } from "../create-tools.ts";
import { replaceInFile } from "../files/replace.ts";
import { locate, writeWithParents } from "../files/text.ts";
import { endLine } from "../output/room.ts";
import type { AgentShell, Call } from "../tool.ts";
import { runCommand } from "./run-command.ts";

/** The `backend` of `createDeepAgent`. */
export function createDeepAgentsSandbox(
  shell: AgentShell,
  options?: Omit<ToolsOptions, "instructions">,
): SandboxBackendProtocolV2 & Pick<BaseSandbox, "uploadFiles" | "downloadFiles"> {
  const call = settingFor(shell, options);
  const files = new Files(call);
  return {
    id: files.id,
    async execute(command) {
      const { stdout, stderr, exitCode } = await runCommand(command, {}, call);
      // What is cut says so itself, and where the whole is.
      return { output: stderr ? endLine(stdout) + stderr : stdout, exitCode, truncated: false };
    },
    ls: files.ls.bind(files),
    read: files.read.bind(files),
    readRaw: files.readRaw.bind(files),
    grep: files.grep.bind(files),
    glob: files.glob.bind(files),
    write: files.write.bind(files),
    edit: files.edit.bind(files),
    delete: files.delete.bind(files),
    uploadFiles: files.uploadFiles.bind(files),
    downloadFiles: files.downloadFiles.bind(files),
  };
}

/**
 * deepagents makes its file tools from scripts, and parses what they print. Those run apart from the model's session, so
 * that no function, job, note or cut gets into their output.
 */
class Files extends BaseSandbox {
  readonly id = `nacre-${crypto.randomUUID()}`;
  readonly #call: Call;

  constructor(call: Call) {
    super();
    this.#call = call;
  }

  async execute(script: string): Promise<ExecuteResponse> {
    const { stdout, stderr, exitCode } = await this.#call.shell.withFiles((_, exec) => exec(["bash", "-c", script]));
    return { output: exitCode === 0 ? stdout : stdout + stderr, exitCode, truncated: false };
  }

  /** deepagents' own would drop a byte order mark, and miss lines that end in CRLF. */
  override edit(path: string, oldText: string, newText: string, all = false): Promise<EditResult> {
    if (oldText === "") return super.edit(path, oldText, newText, all);
    return replaceInFile(path, { oldText, newText, all }, this.#call).then(
      (lines) => ({ path, filesUpdate: null, occurrences: lines.length }),
      ({ message }: Error) => ({ error: message }),
    );
  }

  async uploadFiles(uploads: [string, Uint8Array][]): Promise<FileUploadResponse[]> {
    const { shell, root } = this.#call;
    const upload = (path: string, content: Uint8Array): Promise<FileUploadResponse> =>
      shell
        .withFiles((files) => writeWithParents(files, locate(path, root), content))
        .then(
          () => ({ path, error: null }),
          (error) => ({ path, error: nameOf(error) }),
        );
    return Promise.all(uploads.map(([path, content]) => upload(path, content)));
  }

  async downloadFiles(paths: string[]): Promise<FileDownloadResponse[]> {
    const { shell, root } = this.#call;
    const download = (path: string): Promise<FileDownloadResponse> =>
      shell
        .withFiles((files) => files.readBytes(locate(path, root)))
        .then(
          (content) => ({ path, content, error: null }),
          (error) => ({ path, content: null, error: nameOf(error) }),
        );
    return Promise.all(paths.map(download));
  }
}

const errorNames: Readonly<Record<string, FileOperationError>> = {
  ENOENT: "file_not_found",
  EISDIR: "is_directory",
  EACCES: "permission_denied",
  EPERM: "permission_denied",
  EROFS: "permission_denied",
  ENOTDIR: "invalid_path",
  EEXIST: "invalid_path",
  ELOOP: "invalid_path",
  ENAMETOOLONG: "invalid_path",
};

/** A failure for which deepagents has no name, such as a full disk, is thrown on. */
function nameOf(error: Error & { readonly code?: string }): FileOperationError {
  const name = errorNames[error.code ?? ""];
  if (!name) throw error;
  return name;
}
