/** What a guest asks of the host. A guest is an interpreter in another thread or process, and waits for each reply. */
export interface GuestCall {
  readonly name: string;
  /** JSON values. */
  readonly args: readonly unknown[];
  readonly bytes?: Uint8Array | undefined;
}

export interface GuestReply {
  /** A JSON value. */
  readonly value?: unknown;
  readonly bytes?: Uint8Array | undefined;
  readonly error?: { readonly code: string; readonly message: string };
}

/** The host's end of the line. A guest's first call is `start`, and its last is `exit`. */
export interface Guest {
  /** The next call. It rejects if the guest has died. */
  receive(): Promise<GuestCall>;
  send(reply: GuestReply): void;
  /** Called once, at the end. A guest that did not exit by itself may be doing anything, and must be killed. */
  release(exited: boolean): void;
}

/** On a pipe, a message is two lengths, then its JSON, then its bytes. */
export const frameHeaderSize = 8;

export function encodeFrame({ bytes, ...fields }: GuestCall | GuestReply): Uint8Array[] {
  const json = Buffer.from(JSON.stringify(fields));
  const header = Buffer.alloc(frameHeaderSize);
  header.writeUInt32LE(json.length, 0);
  header.writeUInt32LE(bytes?.length ?? 0, 4);
  return [Buffer.concat([header, json]), ...(bytes?.length ? [bytes] : [])];
}

export function frameBodySize(header: Buffer): number {
  return header.readUInt32LE(0) + header.readUInt32LE(4);
}

export function decodeFrame(header: Buffer, body: Buffer): Record<string, unknown> {
  const jsonSize = header.readUInt32LE(0);
  const bytes = body.length > jsonSize ? new Uint8Array(body.subarray(jsonSize)) : undefined;
  return { ...JSON.parse(body.toString("utf8", 0, jsonSize)), bytes };
}
