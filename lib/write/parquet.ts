import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import { VERSION } from "../core/version.ts";
import type { DatasetColumns, SpooledRows } from "./spool.ts";
import { type ColumnType, fieldOf, type Kind, type StoredType } from "./types.ts";

// The format asks writers for both the logical type and the converted type that it replaces.
const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } } as const;

const LEAVES: Record<Exclude<Kind, "list" | "struct">, Omit<SchemaElement, "name">> = {
  string: TEXT,
  mixed: TEXT,
  boolean: { type: "BOOLEAN" },
  int64: { type: "INT64" },
  // hyparquet-writer encodes the logical type of an integer wrongly, and Arrow then refuses the file.
  uint64: { type: "INT64", converted_type: "UINT_64" },
  float64: { type: "DOUBLE" },
  time: {
    type: "INT64",
    converted_type: "TIMESTAMP_MILLIS",
    logical_type: { type: "TIMESTAMP", isAdjustedToUTC: true, unit: "MILLIS" },
  },
  bytes: { type: "BYTE_ARRAY" },
};

/** A column's elements of the schema, depth first. A list has the three levels that the format prescribes. */
function elementsOf(name: string, type: ColumnType): SchemaElement[] {
  const { kind, fields } = type;
  const own = { name, repetition_type: "OPTIONAL" } as const;
  if (kind === "struct") {
    return [{ ...own, num_children: fields.size }, ...[...fields].flatMap((field) => elementsOf(...field))];
  }
  if (kind !== "list") return [{ ...own, ...LEAVES[kind] }];
  return [
    { ...own, converted_type: "LIST", logical_type: { type: "LIST" }, num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    ...elementsOf("element", type.item),
  ];
}

/** The bytes of a Parquet file, with a row group for each batch. */
export function* parquetBytes(batches: readonly SpooledRows[], columns: DatasetColumns): Generator<Uint8Array> {
  const stored = columns.map(([name, type]): StoredType =>
    type.stored ?? { elements: elementsOf(name, type), convert: type.converter() }
  );
  const schema = [
    { name: "root", num_children: columns.length },
    ...stored.flatMap(({ elements }) => elements),
  ] as SchemaElement[];
  const writer = new ByteWriter();
  const drained = (): Uint8Array => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  // Spark's reader distrusts the statistics of a file whose writer is not named in this form.
  const file = new ParquetWriter({ writer, schema, createdBy: `winnow version ${VERSION}` });
  for (const batch of batches) {
    const rows = batch.load();
    const columnData = columns.map(([name], at) => ({
      name,
      data: rows.map((row) => stored[at].convert(fieldOf(row, name))),
    }));
    file.write({ columnData, rowGroupSize: rows.length });
    yield drained();
  }
  file.finish();
  yield drained();
}
