import type { Document } from "../core/document.ts";
import { METADATA_FIELDS, rowOf } from "../core/row.ts";
import { WITHIN } from "../read/exports.ts";
import type { DraftFolder, FileContent } from "./draft.ts";
import type { Checksum } from "./ownership.ts";
import type { Census } from "./census.ts";
import type { RowFormat } from "./options.ts";
import { encodeBatches, markOf, packed } from "./rows.ts";
import { type DatasetColumns, Spool, type SpooledRows } from "./spool.ts";
import type { ColumnType, Kind } from "./types.ts";

/** Files written into a draft's data folder, and how Hugging Face `datasets` is to load them. */
export interface Layout {
  /** Each file's path in the dataset. */
  files: string[];
  /** The files' checksums, where they are known already. */
  checksums?: Checksum[];
  /** How many documents each split has. */
  splits: ReadonlyMap<string, number>;
  /** The files of a split, as a glob. */
  pattern(split: string): string;
  /** Settings for the loader. */
  settings?: Record<string, unknown>;
  /** The columns' types, where the files do not state them. */
  features?: object[];
  /** For CSV and TSV: the card's line that names the columns whose cells are JSON. */
  mark?: string;
}

/** The form of a folder's shards. */
export interface ShardFormat {
  format: RowFormat;
  isGzipped: boolean;
}

/**
 * Writes a folder's shards into its draft by other means than {@link writeShards}, and counts their rows in `census`.
 */
export type ShardWriter = (draft: DraftFolder, form: ShardFormat, census: Census) => Promise<Layout>;

/** A row's `split`, spelt as `datasets` allows. A row with none is in "train". */
export function splitOf({ fields }: Document): string {
  const name = String(fields?.split ?? "").trim().toLowerCase().replace(/\W/g, "_").slice(0, 40) || "train";
  return /^[a-z]/.test(name) && name !== "all" ? name : `split_${name}`;
}

/** Sets each document's row aside under its split, and gives how many each split has. */
export async function spoolSplits(documents: AsyncIterable<Document>, spool: Spool): Promise<Map<string, number>> {
  const splits = new Map<string, number>();
  for await (const document of documents) {
    const split = splitOf(document);
    splits.set(split, (splits.get(split) ?? 0) + 1);
    await spool.add(rowOf(document), split);
  }
  return splits;
}

/** The columns of the shards that are made of a spool's rows. */
export function shardColumns(spool: Spool): DatasetColumns {
  return spool.columns(["id", "text"], METADATA_FIELDS);
}

/** A shard's path in its dataset, such as data/train-00000-of-00002.parquet. */
export function shardName(split: string, index: number, count: number, { format, isGzipped }: ShardFormat): string {
  const [place, all] = [index, count].map((number) => String(number).padStart(5, "0"));
  return `${WITHIN.data}/${split}-${place}-of-${all}.${format}${isGzipped ? ".gz" : ""}`;
}

/** What one shard holds. `datasets` needs every shard of a folder to have the same `columns`. */
export async function shardContent(
  batches: readonly SpooledRows[],
  columns: DatasetColumns,
  form: ShardFormat,
): Promise<FileContent> {
  return packed(await encodeBatches(form.format, batches, columns), form.isGzipped);
}

/** Describes the finished shards for the card. */
export function shardLayout(
  files: string[],
  splits: Layout["splits"],
  columns: DatasetColumns,
  format: RowFormat,
): Layout {
  const isFlat = format === "csv" || format === "tsv";
  const features = columns.map(([name, type]) => ({ name, ...isFlat ? { dtype: "string" } : featureOf(type) }));
  const pattern = (split: string): string => `${WITHIN.data}/${split}-*`;
  // The loader of CSV guesses types before it casts them, so that "007" would be "7", and "NA" would be missing.
  const mayBeMissing = columns.map(([name]) => name).filter((name) => name !== "id" && name !== "text");
  const na_values = Object.fromEntries(mayBeMissing.map((name) => [name, [""]]));
  const settings = isFlat ? { features, keep_default_na: false, na_values } : undefined;
  return {
    files,
    splits,
    pattern,
    settings,
    features: format === "parquet" ? undefined : features,
    mark: markOf(format, columns),
  };
}

/** Writes documents as rows, in numbered shards for each split. */
export async function writeShards(
  documents: AsyncIterable<Document>,
  draft: DraftFolder,
  form: ShardFormat,
  shardBytes = 256_000_000,
  inputs: readonly string[] = [],
): Promise<Layout> {
  const spool = new Spool(draft, shardBytes);
  const splits = await spoolSplits(documents, spool);
  if (splits.size === 0) splits.set("train", 0);
  const columns = shardColumns(spool);
  if (form.format === "parquet") {
    const batches = [...splits.keys()].flatMap((split) => spool.batches(split));
    await (await import("./input_types.ts")).keepInputTypes(columns, batches, inputs);
  }
  const files: string[] = [];
  for (const split of splits.keys()) {
    const shards = shardsOf(spool.batches(split), shardBytes);
    for (const [index, batches] of shards.entries()) {
      files.push(shardName(split, index, shards.length, form));
      await draft.write(files.at(-1)!, await shardContent(batches, columns, form));
    }
  }
  return shardLayout(files, splits, columns, form.format);
}

function shardsOf(batches: readonly SpooledRows[], shardBytes: number): SpooledRows[][] {
  const shards: SpooledRows[][] = [[]];
  let bytes = 0;
  for (const batch of batches) {
    if (bytes >= shardBytes) {
      shards.push([]);
      bytes = 0;
    }
    shards.at(-1)!.push(batch);
    bytes += batch.bytes;
  }
  return shards;
}

const JSON_TYPES: Partial<Record<Kind, string>> = {
  boolean: "bool",
  int64: "int64",
  uint64: "uint64",
  float64: "float64",
};

function featureOf(type: ColumnType): object {
  const { kind, fields } = type;
  if (kind === "list") return { list: featureOf(type.item) };
  if (kind === "struct") return { struct: [...fields].map(([name, field]) => ({ name, ...featureOf(field) })) };
  return { dtype: JSON_TYPES[kind] ?? "string" };
}
