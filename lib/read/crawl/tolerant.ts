// node:http refuses some answers that browsers read, even in its lenient mode. http-parser-js was written for those.
import { addAbortSignal } from "node:stream";
import type { Socket } from "node:net";
import { HTTPParser } from "http-parser-js";
import { messageOf } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";

/** An answer whose head has come. */
export interface RawResponse {
  status: number;
  statusText: string;
  /** Names and values in turn, read as Latin-1. */
  rawHeaders: string[];
  /** The address that answered. */
  address: string;
  /** As it was sent. It throws if it is cut off. */
  body: AsyncIterable<Uint8Array>;
  /** Gives up the rest of the body. */
  abandon(): void;
}

HTTPParser.encoding = "latin1";
HTTPParser.maxHeaderSize = LIMITS.headerBytes;

/** Sends one GET on a new socket, which it then closes. */
export async function getTolerantly(
  socket: Socket,
  path: string,
  headers: Record<string, string>,
  signal: AbortSignal,
): Promise<RawResponse> {
  const lines = Object.entries({ ...headers, connection: "close" }).map(([name, value]) => `${name}: ${value}\r\n`);
  addAbortSignal(signal, socket).write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`, "latin1");

  const parser = new HTTPParser(HTTPParser.RESPONSE);
  const received: Uint8Array[] = [];
  let head: Pick<RawResponse, "status" | "statusText" | "rawHeaders"> | undefined;
  let isWhole = false;
  let place = "the status line";
  const hooks = {
    parseHeader(line: string, found: string[]): void {
      place = `the header "${line.split(":")[0].trim().slice(0, 60)}"`;
      Object.getPrototypeOf(parser).parseHeader(mended(line), found);
    },
    [HTTPParser.kOnHeadersComplete](info: { statusCode: number; statusMessage: string; headers: string[] }): void {
      place = "the body";
      // An interim answer, such as 103, comes before the real one.
      if (info.statusCode < 200) return;
      head ??= { status: info.statusCode, statusText: info.statusMessage, rawHeaders: info.headers };
    },
    [HTTPParser.kOnBody]: (chunk: Uint8Array) => isWhole || received.push(chunk),
    [HTTPParser.kOnMessageComplete]: () => isWhole = head !== undefined,
  };
  Object.assign(parser, hooks);

  const chunks = socket[Symbol.asyncIterator]();
  async function readMore(): Promise<void> {
    const { done, value } = await chunks.next();
    const fault: unknown = done ? parser.finish() : parser.execute(value);
    if (isWhole || !(done || fault instanceof Error)) return;
    socket.destroy();
    if (done) throw new Error("the connection was reset");
    if ((fault as { code?: string }).code === "HPE_UNEXPECTED_CONTENT_LENGTH") place = 'the header "Content-Length"';
    throw new Error(`${place} is malformed (${messageOf(fault)})`);
  }
  async function* body(): AsyncGenerator<Uint8Array> {
    for (; !isWhole; await readMore()) yield* received.splice(0);
    socket.destroy();
    yield* received;
  }
  const address = socket.remoteAddress!;
  while (!head) await readMore();
  return { ...head, address, body: body(), abandon: () => socket.destroy() };
}

/** A header line as browsers take it. The parser would pass over a name that is followed by a space. */
function mended(line: string): string {
  const plain = line.replaceAll("\r", " ").replace(/^([^:\s]+)[ \t]+:/, "$1:");
  if (!/^content-length:/i.test(plain)) return plain;
  const length = /^[^:]+:\s*(\d+)(?:\s*,\s*\1)*\s*$/.exec(plain)?.[1];
  if (length === undefined) throw new Error("not one number");
  return `content-length: ${length}`;
}
