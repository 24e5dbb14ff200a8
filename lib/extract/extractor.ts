/**
 * What `extract()` does to one page, in two halves. `study` scans the page, once, and notes all that is needed of it.
 * The site's rounds may then run, and `finish` writes the document from the notes.
 */
import type { FormatName } from "../core/blocks.ts";
import type { Cut } from "../core/cuts.ts";
import { garbledReason } from "../core/decode.ts";
import { type Document, siteOf } from "../core/document.ts";
import type { Decision, Revision, Studied } from "../core/step.ts";
import { languageOf } from "../read/metadata.ts";
import { judgePage } from "./auto/auto.ts";
import { verdictOf } from "./auto/verdict.ts";
import {
  amended,
  type Content,
  type ContentFinder,
  type Fates,
  fatesOf,
  overrule,
  type Overruled,
  overruledOf,
  type PageText,
  pageTextOf,
  traceOf,
  verdictOfFates,
} from "./content.ts";
import type { DomParserClass, DomReader } from "./dom.ts";
import {
  type Draft,
  draftOf,
  keepBelongings,
  packDraft,
  type PackedDraft,
  unpackDraft,
  writeDraft,
} from "./draft/draft.ts";
import { readDeclarations } from "./metadata/declarations.ts";
import { readMetadata } from "./metadata/metadata.ts";
import { type MetadataNotes, metadataOnSite, siblingsOf } from "./metadata/site.ts";
import type { Favor, Method, Verdict } from "./method.ts";
import { loadMethod, type MethodName } from "./methods.ts";
import { withPlaces } from "./placed.ts";
import { notHtml, otherLanguage } from "./refusals.ts";
import type { ScannedPage } from "./scan/page.ts";
import type { overruler, Selectors } from "./select.ts";
import { scanPage } from "./shell.ts";
import { shippedModel } from "./site/model.ts";
import { type SiteNotes, siteNotesOf } from "./site/rounds.ts";
import { sketchOf } from "./site/sketch.ts";
import { possibleBlocks, verdictOnSite } from "./site/verdict.ts";
import { sharesTemplate, type SiteEvidence } from "./site/votes.ts";

/** The options of `extract()`, checked and with their defaults. */
export interface ExtractSettings extends Selectors {
  method: MethodName;
  bySite: boolean;
  favor?: Favor;
  format?: FormatName;
  images: boolean;
  parser?: DomParserClass;
  using?: DomReader;
  requireHtml: boolean;
  languages?: readonly string[];
}

/** What is noted of a page. It is plain data, and holds no HTML. Text that was already extracted has no notes. */
export interface PageNotes extends SiteNotes {
  /** For a page that is judged alone, and so is written already: what its trace is made from. */
  settled?: Traceable & { fates: Fates };
}

/** What a trace needs besides the verdict. */
interface Traceable {
  pageText: PageText;
  overruled?: Overruled;
}

/** A page that waits for its site. Its bulk is here and not in the notes, which every round would have to unpack. */
interface WaitingDocument extends Document {
  waiting?: Traceable & { draft: PackedDraft; metadata: MetadataNotes };
}

/** Loads what these settings need. */
export async function extractorFor(settings: ExtractSettings): Promise<Extractor> {
  const { method, favor, select, drop, keep, parser, using } = settings;
  const find = parser && using ? (await import("./dom.ts")).contentByFunction(parser, using) : undefined;
  const rule = select || drop || keep ? (await import("./select.ts")).overruler(settings) : undefined;
  return new Extractor(settings, await loadMethod(find ? "all" : method, favor), rule, find);
}

/** Extracts pages with one set of options. */
export class Extractor {
  private readonly languages?: string[];

  constructor(
    private readonly settings: ExtractSettings,
    private readonly method: Method,
    private readonly rule?: ReturnType<typeof overruler>,
    private readonly find?: ContentFinder,
  ) {
    this.languages = settings.languages?.map((tag) => languageOf(tag)!);
  }

  /** Scans a page. The document that it returns has the page's metadata, and no HTML. */
  study(input: Document): Studied<PageNotes> | Cut[] | Promise<Studied<PageNotes>> {
    const { format, requireHtml, bySite } = this.settings, { html, charset, ...given } = input;
    if (format) given.format = format;
    if (html === undefined) return { document: given, notes: {} };
    const page = scanPage(html, charset);
    const refusal = (requireHtml ? notHtml(page) : undefined) ??
      (this.languages && otherLanguage(page, this.languages));
    if (refusal) return [refusal];

    const { metadata, notes } = readMetadata(page, given), { base } = readDeclarations(page);
    const fields = base ? { ...metadata, base } : metadata;
    if (bySite) return this.forSite({ ...given, ...fields }, page, notes());
    // A slice of a string keeps the whole alive, so the fields are copied off the page.
    const document: Document = { ...given, ...structuredClone(fields) };
    if (this.find) return Promise.resolve(this.find(page)).then((content) => this.byFunction(document, page, content));
    return this.alone(document, page);
  }

  /** The document, given what its site says. A page that is the only one of its site has no evidence. */
  finish({ waiting, ...document }: WaitingDocument, { sketch, settled }: PageNotes, evidence?: SiteEvidence): Decision {
    if (settled) return { document, trace: tracer(settled, verdictOfFates(settled.fates)) };
    if (!waiting || !sketch) return { document };
    const { favor } = this.settings, draft = unpackDraft(waiting.draft);
    if (evidence && !sharesTemplate(sketch, evidence)) evidence = undefined;
    const judged = evidence
      ? verdictOnSite(sketch, evidence, shippedModel().site, favor)
      : verdictOf(sketch.judgement, favor);
    const verdict = this.completed(judged, draft, waiting.overruled);
    for (const { block, from } of draft.pieces) block.place = (verdict.places?.[from] ?? 0) >>> 0;
    const described = evidence ? withSiteMetadata(document, waiting.metadata, evidence) : document;
    return { document: written(described, draft, verdict), trace: tracer(waiting, verdict) };
  }

  private forSite(document: Document, page: ScannedPage, metadata: MetadataNotes): Studied<PageNotes> {
    const { sheet, judgement } = judgePage(page, shippedModel()), sketch = sketchOf(sheet, judgement, metadata.marks);
    const keptAlone = (): Uint8Array => verdictOf(judgement, this.settings.favor).keep;
    const { draft, overruled } = this.drafted(page, possibleBlocks(sketch), keptAlone);
    const waiting = { pageText: pageTextOf(page), overruled, draft: packDraft(draft), metadata };
    return {
      document: { ...document, waiting } as WaitingDocument,
      notes: siteNotesOf(siteOf(document), document.id, sketch),
    };
  }

  private alone(document: Document, page: ScannedPage): Studied<PageNotes> {
    const judged = this.method(page), { draft, overruled } = this.drafted(page, judged.keep, () => judged.keep);
    const verdict = this.completed(judged, draft, overruled);
    const settled = { pageText: pageTextOf(page), overruled, fates: fatesOf(verdict) };
    return { document: written(document, draft, verdict), notes: { settled } };
  }

  private byFunction(document: Document, page: ScannedPage, { kept, verdict }: Content): Studied<PageNotes> {
    const draft = draftOf(kept.page, kept.keep, { images: this.settings.images });
    const settled = { pageText: pageTextOf(page), fates: fatesOf(verdict) };
    return { document: written(document, draft, { ...verdict, keep: kept.keep }), notes: { settled } };
  }

  /** Drafts the blocks that may stay, after the user's selectors. Those need to know what the page alone keeps. */
  private drafted(
    page: ScannedPage,
    mayKeep: Uint8Array,
    judged: () => Uint8Array,
  ): { draft: Draft; overruled?: Overruled } {
    const options = { images: this.settings.images };
    if (!this.rule) return { draft: draftOf(page, mayKeep, options) };
    const ruled = this.rule(page, judged()), { rulings } = ruled;
    const wanted = mayKeep.map((may, block) => rulings[block] === 0 ? may : Number(rulings[block] > 0));
    return { draft: draftOf(ruled.page, wanted, options), overruled: overruledOf(ruled) };
  }

  /** The method's verdict, with what belongs to the blocks that "auto" keeps, and then the user's rulings. */
  private completed(verdict: Verdict, draft: Draft, overruled?: Overruled): Verdict {
    if (this.settings.method === "auto") {
      const keep = verdict.keep.slice(), added = new Set(keepBelongings(draft, keep));
      if (added.size > 0) {
        verdict = amended(verdict, keep, (block) => added.has(block) ? "belongs to the text beside it" : undefined);
      }
    }
    return overruled ? overrule(verdict, overruled) : verdict;
  }
}

function withSiteMetadata(document: Document, notes: MetadataNotes, { counts }: SiteEvidence): Document {
  const own = counts.subarray(counts.length - notes.marks.length);
  return metadataOnSite(document, notes, siblingsOf(notes, own, counts[0]));
}

function tracer({ pageText, overruled }: Traceable, verdict: Verdict): Revision["trace"] {
  return withPlaces(() => traceOf(pageText, verdict, overruled?.inside));
}

function written(document: Document, draft: Draft, verdict: Verdict): Document {
  const { text, structure } = writeDraft(draft, verdict.keep), extracted: Document = { ...document, text, structure };
  const suspect = document.suspect ?? (text === "" ? "no text was found" : garbledReason(text) ?? verdict.suspect);
  if (suspect) extracted.suspect = suspect;
  if (verdict.doubt !== undefined) extracted.doubt = verdict.doubt;
  return extracted;
}
