import { createHash } from "node:crypto";
import { appendFileSync, renameSync, statSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { WARCParser, WARCRecord, WARCSerializer } from "warcio";
import { UsageError } from "../../core/errors.ts";
import { chunksOf, isGzip, sliceOf } from "../bytes.ts";
import { mediaTypeOf } from "../message.ts";
import { statOf } from "../paths.ts";
import type { CrawlSettings } from "./options.ts";
import type { Reply } from "./request.ts";
import { type EarlierCopy, type Store, type StoredPage, wouldLose } from "./store.ts";

/** The body is stored decoded, which makes these untrue. */
const DROPPED_HEADERS = new Set(["content-encoding", "transfer-encoding", "content-length"]);
const warcVersion = "WARC/1.1";

/** A WARC with a response record for each page, each gzipped apart where the name ends in .gz. */
export class WarcStore implements Store {
  readonly #part: string;
  #size = 0;
  /** Where each page's record lies in the earlier output. */
  #earlier = new Map<string, { start: number; length: number }>();

  constructor(readonly output: string, readonly settings: CrawlSettings) {
    this.#part = `${output}.part`;
    if (statSync(output, { throwIfNoEntry: false })?.isDirectory()) {
      throw new UsageError(`"${output}" is a folder. Choose another name for the WARC.`);
    }
  }

  async readEarlier(): Promise<string[]> {
    if (!statOf(this.output)?.size) return [];
    const isOwn = await this.#indexEarlier().catch(() => false);
    if (!isOwn && !this.settings.overwrite) throw wouldLose(this.output);
    return [...this.#earlier.keys()];
  }

  async earlierCopy(url: URL): Promise<EarlierCopy | undefined> {
    const place = this.#earlier.get(url.href);
    if (!place) return undefined;
    using file = Deno.openSync(this.output);
    const bytes = sliceOf(file, place.start, place.length);
    try {
      const record = (await WARCParser.parse([isGzip(bytes) ? gunzipSync(bytes) : bytes]))!;
      const body = await record.readFully(false);
      if (record.warcPayloadDigest !== digestOf("", body)) return undefined;
      const headers = Object.fromEntries(
        [...record.httpHeaders!.headers].map(([name, text]) => [name.toLowerCase(), text]),
      );
      return { headers, ...mediaTypeOf(headers["content-type"]), body, keep: () => this.#appendBytes(bytes) };
    } catch {
      // A damaged record is no copy, and its page is fetched whole.
      return undefined;
    }
  }

  holds({ size }: StoredPage): boolean {
    return size <= (statSync(this.#part, { throwIfNoEntry: false })?.size ?? 0);
  }

  async resumeWith(pages: ReadonlyMap<string, StoredPage>): Promise<void> {
    this.#size = pages.values().reduce((end, { size }) => Math.max(end, size), 0);
    using file = Deno.openSync(this.#part, { create: true, write: true });
    file.truncateSync(this.#size);
    if (this.#size > 0) return;
    const about = { software: "winnow", robots: "obey", "http-header-user-agent": this.settings.userAgent };
    await this.#append(WARCRecord.createWARCInfo({ warcVersion, filename: basename(this.output) }, about));
  }

  add(url: URL, { status, statusText, headers, body }: Reply): Promise<StoredPage> {
    const kept = Object.entries(headers).filter(([name]) => !DROPPED_HEADERS.has(name));
    const httpHeaders = [...kept, ["content-length", body.length]].map((pair) => pair.map(String) as [string, string]);
    const statusline = `HTTP/1.1 ${status} ${statusText}`;
    const record = WARCRecord.create({ warcVersion, type: "response", url: url.href, statusline, httpHeaders }, [body]);
    // The library would add these itself, at several times the cost.
    record.warcHeaders.headers.set("WARC-Payload-Digest", digestOf("", body));
    record.warcHeaders.headers.set("WARC-Block-Digest", digestOf(`${record.httpHeaders}\r\n`, body));
    return this.#append(record);
  }

  finish(): void {
    {
      using file = Deno.openSync(this.#part, { write: true });
      file.syncSync();
    }
    renameSync(this.#part, this.output);
  }

  /** Finds the pages of the earlier output, and tells whether a crawl wrote all of it. */
  async #indexEarlier(): Promise<boolean> {
    using file = Deno.openSync(this.output);
    const parser = new WARCParser(chunksOf(file), { parseHttp: false });
    const info = await parser.parse();
    if (info?.warcType !== "warcinfo" || !/^software: winnow\r$/m.test(await info.contentText())) return false;
    let last: { start: number; length: number } | undefined;
    for (let record; (record = await parser.parse());) {
      if (record.warcType !== "response") return false;
      if (last) last.length = parser.offset - last.start;
      last = { start: parser.offset, length: file.statSync().size - parser.offset };
      this.#earlier.set(record.warcTargetURI!, last);
    }
    return true;
  }

  async #append(record: WARCRecord): Promise<StoredPage> {
    const plain = await WARCSerializer.serialize(record);
    return this.#appendBytes(/\.gz$/i.test(this.output) ? gzipSync(plain, { level: 2 }) : plain);
  }

  #appendBytes(bytes: Uint8Array): StoredPage {
    appendFileSync(this.#part, bytes);
    this.#size += bytes.length;
    return { size: this.#size };
  }
}

function digestOf(head: string, body: Uint8Array): string {
  return `sha256:${createHash("sha256").update(head).update(body).digest("hex")}`;
}
