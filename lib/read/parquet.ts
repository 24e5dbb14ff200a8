import {
  type AsyncBuffer,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type RowGroup,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { messageOf } from "../core/errors.ts";
import { LimitError, LIMITS } from "../core/limits.ts";
import type { Entry } from "../core/source.ts";
import { overLimit } from "./bytes.ts";
import type { InputPlace, OpenTable, RawRow } from "./formats.ts";
import { parseExactly } from "./json.ts";
import type { OpenFile } from "./open.ts";
import type { ReadOptions } from "./options.ts";
import { converterOf, TIME_PARSERS, withRawDecimals } from "./parquet_values.ts";
import { headerFault, rowEntries } from "./row.ts";

/** Reads the documents of a Parquet file. */
export async function* readParquet(file: OpenFile, place: InputPlace, options: ReadOptions): AsyncGenerator<Entry> {
  const { columns, rows } = await openParquet(file);
  const fault = headerFault(columns, options);
  if (fault) yield { id: place.name, failed: fault };
  else yield* rowEntries(rows, place, options);
}

/** A Parquet file as a table, which is read one row group at a time. */
export async function openParquet(file: OpenFile): Promise<OpenTable> {
  const metadata = await metadataOf(file);
  return { columns: parquetSchema(metadata).children.map(({ element }) => element.name), rows: rowsOf(file, metadata) };
}

/** The schema and the index of a Parquet file. */
export function metadataOf(file: OpenFile): Promise<FileMetaData> {
  return parquetMetadataAsync(bufferOf(file)).catch((cause) => {
    throw new Error("cut off, or not Parquet: it lacks the index that ends the file", { cause });
  });
}

function bufferOf({ size, slice }: OpenFile): AsyncBuffer {
  return {
    byteLength: size,
    slice(start, end = size): ArrayBuffer {
      const bytes = slice(start, end - start);
      return (bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer;
    },
  };
}

async function* rowsOf(file: OpenFile, metadata: FileMetaData): AsyncGenerator<RawRow> {
  const convert = converterOf(parquetSchema(metadata));
  const jsonFromBytes = (bytes?: Uint8Array): unknown => bytes && parseExactly(new TextDecoder().decode(bytes));
  const settings = {
    file: bufferOf(file),
    metadata: withRawDecimals(metadata),
    compressors,
    parsers: { ...TIME_PARSERS, jsonFromBytes },
    // Otherwise a page that is stored as bytes would be decoded whatever its charset.
    utf8: false,
  };
  let rowEnd = 0;
  for (const group of metadata.row_groups) {
    const rowStart = rowEnd;
    rowEnd += Number(group.num_rows);
    let rows: object[];
    try {
      checkSize(group);
      rows = await parquetReadObjects({ ...settings, rowStart, rowEnd });
    } catch (error) {
      const failed = error instanceof LimitError ? error.message : `a damaged row group (${messageOf(error)})`;
      yield { number: `${rowStart + 1}-${rowEnd}`, failed };
      continue;
    }
    for (const [index, row] of rows.entries()) {
      const number = rowStart + index + 1;
      file.onBytes?.(Math.round(file.size * number / Number(metadata.num_rows)));
      yield { number, value: convert(row) };
    }
  }
}

function checkSize({ columns }: RowGroup): void {
  const total = (figure: "total_uncompressed_size" | "num_values"): number =>
    columns.reduce((sum, { meta_data }) => sum + Number(meta_data?.[figure] ?? 0), 0);
  const refuse = (size: string): never => {
    throw new LimitError(`a row group ${size}; write the file again with a smaller row_group_size`);
  };
  if (total("total_uncompressed_size") > LIMITS.rowGroupBytes) refuse(overLimit(LIMITS.rowGroupBytes));
  // Repeated values take almost no bytes.
  if (total("num_values") > LIMITS.rowGroupValues) refuse(`of over ${LIMITS.rowGroupValues} values`);
}
