export interface ExecutorToolDef {
  description?: string;
  // biome-ignore lint/suspicious/noExplicitAny: existing tools use their arguments without declaring a type
  execute: (args: any) => unknown;
}

export interface ExecutorApprovalRequest {
  toolPath: string;
  sourceId: string;
  sourceName: string;
  operationKind: "read" | "write" | "delete" | "execute" | "unknown";
  args: unknown;
  reason: string;
  approvalLabel: string | null;
}

export type ExecutorApprovalResponse = { approved: true } | { approved: false; reason?: string };

export interface ExecutorElicitationContext {
  readonly toolId: string;
  readonly args: unknown;
  readonly request: {
    readonly _tag: "FormElicitation";
    readonly message: string;
    readonly requestedSchema: Record<string, unknown>;
  };
}

export interface ExecutorElicitationResponse {
  readonly action: "accept" | "decline" | "cancel";
  readonly content?: Record<string, unknown>;
}

export type ExecutorElicitationHandler = (context: ExecutorElicitationContext) => Promise<ExecutorElicitationResponse>;

export interface ExecutorSDKHandle {
  tools: {
    list(filter?: {
      sourceId?: string;
      query?: string;
    }): Promise<readonly { id: string; sourceId: string; name: string; description: string }[]>;
    invoke(toolId: string, args: unknown): Promise<unknown>;
  };
  sources: {
    /** A tool that is added after `setup` can be invoked, but gets no command. */
    add(source: Record<string, unknown>): Promise<void>;
    list(): Promise<readonly { id: string; name: string; kind: string }[]>;
  };
  /** Ends the connections to MCP servers. */
  close(): Promise<void>;
}

export interface ExecutorConfig {
  tools?: Record<string, ExecutorToolDef>;
  setup?: (sdk: ExecutorSDKHandle) => Promise<void>;
  onToolApproval?: "allow-all" | "deny-all" | ((request: ExecutorApprovalRequest) => Promise<ExecutorApprovalResponse>);
  onElicitation?: ExecutorElicitationHandler | "accept-all";
  exposeToolsAsCommands?: boolean;
}
