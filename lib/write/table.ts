import { UsageError } from "../core/errors.ts";
import { extensionOf } from "../read/formats.ts";
import { publishAlone } from "./atomic.ts";
import { DraftFolder } from "./draft.ts";
import { refuseToReplace } from "./guard.ts";
import { holdsRows, ROW_FORMATS, targetOf } from "./options.ts";
import { encodeRowFile, packed } from "./rows.ts";

/** Writes rows to one file, whole or not at all, in the format of its extension. It will not replace an input. */
export async function writeTable(
  path: string,
  columns: readonly string[],
  rows: AsyncIterable<object>,
  inputs: readonly string[],
): Promise<void> {
  const target = extensionOf(path) ? targetOf(path) : undefined;
  if (!target || target.isFolder || !holdsRows(target.format)) {
    const endings = ROW_FORMATS.map((format) => `.${format}`).join(", ");
    throw new UsageError(`A table cannot be exported as "${path}". End the name in one of ${endings}.`);
  }
  refuseToReplace([path], inputs);
  using draft = new DraftFolder(path);
  const { content } = await encodeRowFile(rows, draft, { format: target.format, always: columns, inputs });
  await draft.write("table", packed(content, target.isGzipped));
  await publishAlone(draft, "table", path, inputs);
}
