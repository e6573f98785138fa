export { ConfigError, configFileName, maxTimeoutSecs, parseConfig, toolStyles } from "./config/file.ts";
export { resolveSettings, type Settings } from "./config/settings.ts";
export { workspaceOptionsOf } from "./config/workspace.ts";
export type { ServiceOptions } from "./service.ts";
export type { MakeShell, OpenWorkspace, SharedWorkspaces, ShellLender } from "./session/workspace.ts";
export { type HttpOptions, type HttpServer, serveHttp } from "./transport/http.ts";
export { type StdioOptions, serveStdio } from "./transport/stdio.ts";
