import { counted, formatNumber } from "../../text/format.ts";
import type { Document } from "../../core/document.ts";
import { Corpus } from "../../corpus/corpus.ts";
import { documentsOf } from "../../run/pipeline.ts";
import type { WrapperJson } from "../wrapper/format.ts";
import type { DataRecord } from "../wrapper/interpret.ts";
import type { PageResult } from "../wrapper/notes.ts";

/** A record, under the id of its page. A doubtful one has the reason in `suspect`. */
export type RecordRow = DataRecord & { id: string; suspect?: string };

/** How well a wrapper fits one page. */
export interface FitRow {
  /** The page's id. */
  id: string;
  /** Whether there was no problem. */
  fits: boolean;
  /** How many records it found. */
  records: number;
  /** From 0 to 1, how far its rules agreed. */
  agreement: number;
  /** Why the wrapper seems not to fit. */
  problem: string | null;
}

/** A page on which the rules agree this well is not worth labelling. */
const AGREED = 0.9;
const SHOWN_CAUSES = 6, SHOWN_IDS = 3;

/** A corpus followed by a wrapper, which leaves one document for each page. */
export function withWrapper(corpus: Corpus, wrapper: WrapperJson): Corpus {
  return corpus.withRecipe({ version: 1, steps: [{ step: "records", options: { wrapper, per: "page" } }] });
}

/** The documents of such a corpus. */
export function resultsOf(corpus: Corpus): AsyncIterable<Document> {
  return documentsOf(Corpus.planOf(corpus));
}

/** The rows of one of those documents. */
export function rowsOf({ id, record: result }: Document): RecordRow[] {
  return (result as PageResult).records.map(({ record, doubts }) =>
    // A wrapper's own field of that name keeps its value.
    ({ id, ...record, ...doubts.length > 0 && !("suspect" in record) && { suspect: doubts.join("; ") } }) as RecordRow
  );
}

/** The count of one run of a wrapper, kept as its pages go by. */
export class FitTally {
  pages = 0;
  records = 0;
  /** How many of the records are doubtful. */
  suspects = 0;
  #misfits = 0;
  #next?: FitRow;
  readonly #causes = new Map<string, { pages: number; ids: string[] }>();

  /** Counts a page, and gives how it fitted. */
  add({ id, record: result }: Document): FitRow {
    const { records, agreement, problem } = result as PageResult;
    const causes = new Set([...problem ? [problem] : [], ...records.flatMap(({ doubts }) => doubts)]);
    const fit = {
      id,
      fits: causes.size === 0,
      records: records.length,
      agreement: Number(agreement.toFixed(3)),
      problem: [...causes].join("; ") || null,
    };
    this.pages++;
    this.records += records.length;
    this.suspects += records.filter(({ doubts }) => doubts.length > 0).length;
    if (!fit.fits) this.#misfits++;
    for (const cause of causes) {
      const tally = this.#causes.getOrInsertComputed(cause, () => ({ pages: 0, ids: [] }));
      if (tally.pages++ < SHOWN_IDS) tally.ids.push(id);
    }
    if ((!fit.fits || fit.agreement < AGREED) && (!this.#next || byLesson(fit, this.#next) < 0)) this.#next = fit;
    return fit;
  }

  /** The page most worth labelling next, unless the wrapper was sure of every page. */
  get next(): string | undefined {
    return this.#next?.id;
  }

  /** The figures in a sentence or two, then a line for each of the commonest causes of a misfit. */
  get summary(): string {
    const suspects = this.suspects > 0 ? `, ${formatNumber(this.suspects)} of them suspect` : "";
    const found = `${counted(this.records, "record")} from ${counted(this.pages, "page")}${suspects}.`;
    if (this.#misfits === 0) return found;
    const causes = [...this.#causes].sort((a, b) => b[1].pages - a[1].pages);
    const lines = causes.slice(0, SHOWN_CAUSES).map(([cause, { pages, ids }]) =>
      `  ${counted(pages, "page")}: ${cause} (${ids.join(", ")}${pages > ids.length ? ", …" : ""}).`
    );
    const more = causes.length > SHOWN_CAUSES ? [`  And ${counted(causes.length - SHOWN_CAUSES, "rarer cause")}.`] : [];
    const misfits = `The wrapper does not fit ${formatNumber(this.#misfits)} of the pages; label ${this.next} next.`;
    return [`${found} ${misfits}`, ...lines, ...more].join("\n");
  }
}

/** Orders pages by how much a label would teach. A page with no records comes last, since it may really have none. */
function byLesson(a: FitRow, b: FitRow): number {
  const isDoubted = ({ fits, records }: FitRow): number => Number(!fits && records > 0);
  return isDoubted(b) - isDoubted(a) || byFit(a, b);
}

/** Orders pages from the worst fit to the best. */
export function byFit(a: FitRow, b: FitRow): number {
  return Number(a.fits) - Number(b.fits) || a.agreement - b.agreement || (a.id < b.id ? -1 : 1);
}
