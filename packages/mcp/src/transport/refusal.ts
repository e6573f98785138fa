export function refusal(status: number, message: string, headers: Record<string, string> = {}): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }, { status, headers });
}

export function sessionEnded(): Response {
  return refusal(404, "that session has ended; start a new one");
}
