import { UsageError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { parseExactly } from "../read/json.ts";
import type { DraftFolder } from "./draft.ts";
import { losslessJsonOf } from "./json.ts";
import { ColumnType } from "./types.ts";

/** Rows that are set aside together, and become one row group of Parquet. */
export interface SpooledRows {
  bytes: number;
  load(): object[];
}

/** The columns of a dataset, in order. */
export type DatasetColumns = readonly (readonly [name: string, type: ColumnType])[];

const BATCH_BYTES = 4_000_000;

function rowsOf(lines: readonly string[]): object[] {
  return lines.map((line) => parseExactly(line) as object);
}

/** Sets rows aside as JSON. A header or a schema comes first in its file, and is known only after the last row. */
export class Spool {
  /** The type of the rows. */
  readonly type: ColumnType = new ColumnType(LIMITS.columns);
  readonly #groups = new Map<string, { batches: SpooledRows[]; lines: string[]; bytes: number }>();
  #files = 0;

  constructor(readonly draft: DraftFolder, readonly batchBytes: number = BATCH_BYTES) {}

  /** Adds a row to a group, such as a split. */
  async add(row: object, name = ""): Promise<void> {
    const group = this.#groups.getOrInsertComputed(name, () => ({ batches: [], lines: [], bytes: 0 }));
    const line = `${losslessJsonOf(row)}\n`;
    group.lines.push(line);
    group.bytes += line.length;
    this.type.add(row);
    if (this.type.fields.size > LIMITS.columns) {
      throw new UsageError(`The rows have over ${LIMITS.columns} different fields. Export them as a .jsonl file.`);
    }
    if (group.bytes < Math.min(this.batchBytes, BATCH_BYTES)) return;
    const file = `spool/${this.#files++}`;
    await this.draft.write(file, group.lines, { durable: false });
    const load = (): object[] => rowsOf(Deno.readTextFileSync(this.draft.pathOf(file)).split("\n").slice(0, -1));
    group.batches.push({ bytes: group.bytes, load });
    [group.lines, group.bytes] = [[], 0];
  }

  /** A group's rows, in order. */
  batches(name = ""): SpooledRows[] {
    const { batches = [], lines = [], bytes = 0 } = this.#groups.get(name) ?? {};
    return lines.length > 0 ? [...batches, { bytes, load: () => rowsOf(lines) }] : batches;
  }

  /** The columns: those in `always`, those of `early` that any row has, then the rest as they were met. */
  columns(always: readonly string[], early: readonly string[] = []): DatasetColumns {
    const { fields } = this.type;
    const names = new Set([...always, ...early.filter((name) => fields.has(name)), ...fields.keys()]);
    return [...names].map((name) => [name, fields.get(name) ?? new ColumnType()]);
  }
}
