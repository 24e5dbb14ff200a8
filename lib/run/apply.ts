import { type Document, needText } from "../core/document.ts";
import { messageOf, UsageError } from "../core/errors.ts";
import type { FunnelStage } from "../core/funnel.ts";
import { Job } from "../core/progress.ts";
import type { Entry } from "../core/source.ts";
import type { AnyStep, Decision } from "../core/step.ts";
import { completed } from "../read/complete.ts";
import { loadPage } from "../read/page.ts";
import { type Call, holdsFunction, lackOfTokens, prepare, type Prepared } from "./call.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { type Bytes, pack, type Sendable, unpackedList } from "./packed.ts";
import { type Depth, Recorder, type Removal } from "./recorder.ts";
import { BatchContexts, type RoundInput } from "./rounds.ts";
import type { Stage } from "./stages.ts";
import { studied, type Study } from "./study.ts";

/** One stage to run on one batch. */
export interface StageTask {
  stage: Stage;
  input: { entries: Entry[] } | RoundInput;
  depth: Depth;
}

/** What a stage made of one batch. */
export interface StageResult {
  documents: Sendable<Document[]>;
  studies?: Sendable<Study[]>;
  funnel: FunnelStage[];
  removals: Bytes<Removal[]>;
  /** A line for each document that failed. */
  warnings: string[];
}

/** The entry with its file read, if it was waiting for that. */
export function loaded(entry: Entry): Exclude<Entry, { file: unknown }> {
  if (!("file" in entry)) return entry;
  const page = loadPage(entry.file) as Exclude<Entry, { file: unknown }>;
  return "document" in page ? { ...page, document: { ...page.document, id: entry.id } } : { ...page, id: entry.id };
}

async function* read(entries: readonly Entry[], recorder: Recorder): AsyncGenerator<Document> {
  for (const waiting of entries) {
    const entry = await completed(loaded(waiting));
    if ("document" in entry) {
      if (entry.warning) recorder.warnings.push(entry.warning);
      recorder.kept(entry.document);
      yield entry.document;
      continue;
    }
    const unread = { id: entry.id, origin: "", text: "" };
    if ("skipped" in entry) recorder.dropped(unread, { reason: entry.skipped });
    else recorder.failed(unread, entry.failed);
  }
}

/** The document as a step gets it. Tokens that were read with a text would not fit it once a step has changed it. */
export function inputFor({ before }: AnyStep, document: Document): Document {
  return document.tokens && before?.includes("tokenize") ? { ...document, tokens: undefined } : document;
}

/** A corpus-wide step's decision on one document of a batch. */
export function decisionAt(contexts: BatchContexts, index: number): Decision {
  const { settled, failure } = contexts.studies[index] ?? {};
  if (failure !== undefined) throw new Error(failure);
  const { step } = contexts.prepared;
  if (!step.rounds) throw new Error(`${step.name}() is not corpus-wide.`);
  return settled ?? (contexts.input.answers ? step : step.alone!).apply(contexts.at(index));
}

/** A step's decision on a document that it judges by itself. */
export async function decisionOn(document: Document, { step, settings }: Prepared): Promise<Decision> {
  if (!step.takesPages) needText(step.name, document);
  if (step.after && !document.tokens) throw lackOfTokens(step);
  if (!step.rounds) return step.apply(document, settings);
  const result = await step.study?.(document, settings) ?? { document, notes: undefined };
  return Array.isArray(result) ? result : step.alone!.apply({ ...result, settings });
}

/** The task that takes a batch through a stage. A step that throws costs only the document that it was given. */
export async function applyStage({ stage, input, depth }: StageTask): Promise<StageResult> {
  const steps = await Promise.all(stage.calls.map(prepare));
  const studying = stage.study && await prepare(stage.study);
  const reading = new Recorder("read", 0, depth);
  const recorders = stage.calls.map(({ step }, index) => new Recorder(step, stage.start + index + 1, depth));
  const contexts = "entries" in input || !stage.resumes ? undefined : new BatchContexts(steps[0], input);
  const [documents, studies]: [Document[], Study[]] = [[], []];

  /** Takes a document through the steps from `step` on. `index` is its place in the batch. */
  async function pass(document: Document, index: number, step: number): Promise<void> {
    if (step === steps.length) return await finish(document);
    document = inputFor(steps[step].step, document);
    let outcome: Outcome;
    try {
      const decision = step === 0 && contexts ? decisionAt(contexts, index) : await decisionOn(document, steps[step]);
      outcome = outcomeOf(document, decision);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      return recorders[step].failed(document, messageOf(error));
    }
    if (outcome.dropped) return recorders[step].dropped(document, outcome.dropped);
    recorders[step].passed(document, outcome);
    for (const next of outcome.pieces ?? [outcome.document]) await pass(next, index, step + 1);
  }

  async function finish(document: Document): Promise<void> {
    const [kept, study] = studying ? await studied(document, studying) : [document];
    documents.push(kept);
    if (study) studies.push(study);
  }

  // A user's function may take any time, so it can be interrupted within a batch.
  using job = callsOf(stage).some(holdsFunction) ? new Job() : undefined;
  const given = "entries" in input
    ? read(input.entries, reading)
    : contexts?.documents ?? unpackedList(input.documents);
  let index = 0;
  for await (const document of given) {
    if (job) await job.report({ label: "this batch", pages: index });
    await pass(document, index++, 0);
  }
  const used = "entries" in input ? [reading, ...recorders] : recorders;
  return {
    documents,
    studies: studying && studies,
    funnel: used.map((recorder) => recorder.stage()),
    removals: pack(used.flatMap(({ removals }) => removals)),
    warnings: used.flatMap(({ warnings }) => warnings),
  };
}

/** Every call that a stage's task runs. */
export function callsOf({ calls, study }: Stage): readonly Call[] {
  return study ? [...calls, study] : calls;
}
