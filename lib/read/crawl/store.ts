import { UsageError } from "../../core/errors.ts";
import type { Reply, Served } from "./request.ts";

/** Where a page went. */
export interface StoredPage {
  /** Its path below the output, where that is a folder. */
  file?: string;
  /** The size of its file once it was written. */
  size: number;
  /** In a folder: the file's checksum, and those headers that the next crawl needs. */
  sha256?: string;
  headers?: Served["headers"];
}

/** A page in the output of the crawl before. */
export interface EarlierCopy extends Served {
  /** Copies it into the new output as it is. */
  keep(): StoredPage;
}

/** An output in the making. It grows under the name `OUTPUT.part`, so that nothing unfinished passes for whole. */
export interface Store {
  /** Looks through the output of the crawl before, and gives its URLs. It throws if that must not be replaced. */
  readEarlier(): Promise<string[]>;
  /** The crawl before's copy of a page, if it is intact. */
  earlierCopy(url: URL): Promise<EarlierCopy | undefined>;
  /** Whether a page of an interrupted run reached the disk. */
  holds(page: StoredPage): boolean;
  /** Drops everything but these pages of an interrupted run, which are by their URLs. */
  resumeWith(pages: ReadonlyMap<string, StoredPage>): Promise<void>;
  add(url: URL, page: Reply): Promise<StoredPage>;
  /** Puts the output in place of any earlier one. */
  finish(): void;
}

/** The refusal to replace a file that is not known to be a crawl's own. */
export function wouldLose(path: string): UsageError {
  return new UsageError(
    `The crawl would replace "${path}", which no crawl wrote, or which was changed since. ` +
      "Choose another output, or replace it with { overwrite: true } or --overwrite.",
  );
}
