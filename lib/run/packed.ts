// Not node:v8, whose serializer keeps all that it has seen: a stream of batches grew to 4 GB with it, and to 0.15 with
// this. The "pack" entry has no native part, which would need a permission.
import { addExtension, Packr } from "msgpackr/pack";
import { isRecord } from "../core/options.ts";

/** A value as bytes, which can be measured, spilled to disk and sent anywhere, and which nobody can change. */
export type Bytes<T> = Uint8Array & { readonly holds?: T };

/** A value for a task. It is packed only once it has to be stored or to leave its thread. */
export type Sendable<T> = T | Bytes<T>;

/** A value that MessagePack would change. It travels as JSON or, if it is an object, as a list of entries. */
class Fragile {
  constructor(readonly form: string | [string, unknown][]) {}
}

addExtension({
  Class: Fragile,
  type: 1,
  write: ({ form }: Fragile) => form,
  read: (form: Fragile["form"]) => typeof form === "string" ? JSON.parse(form) : Object.fromEntries(form),
});

const packr = new Packr({
  moreTypes: true,
  useToJSON: false,
  useBigIntExtension: true,
  int64AsType: "bigint",
  copyBuffers: true,
});

/** The value as bytes. */
export function pack<T>(value: T): Bytes<T> {
  // The packer writes into a buffer that it shares between values.
  return new Uint8Array(packr.pack(guarded(value)));
}

/** A fresh copy of what was packed. */
export function unpack<T>(bytes: Bytes<T>): T {
  return packr.unpack(bytes) as T;
}

/** The list as bytes, unless it is that already. */
export function packedList<T>(list: Sendable<T[]>): Bytes<T[]> {
  return Array.isArray(list) ? pack(list) : list;
}

const bytesByList = new WeakMap<unknown[], Uint8Array>();

/** A task's input for another thread. Its documents and studies are packed, once for all the rounds that send them. */
export function sendableInput(input: unknown): unknown {
  if (!isRecord(input)) return input;
  return Object.fromEntries(
    Object.entries(input).map(([name, value]) => {
      const isList = Array.isArray(value) && (name === "documents" || name === "studies");
      return [
        name,
        isList ? bytesByList.getOrInsertComputed(value, pack) : name === "input" ? sendableInput(value) : value,
      ];
    }),
  );
}

/** About how many bytes of memory a plain value takes. */
export function sizeOf(value: unknown): number {
  if (typeof value === "string") return 16 + 2 * value.length;
  if (typeof value !== "object" || value === null) return 8;
  if (ArrayBuffer.isView(value)) return 160 + value.buffer.byteLength;
  let size = 32;
  const isCollection = Array.isArray(value) || value instanceof Map || value instanceof Set;
  for (const part of isCollection ? value : Object.values(value)) size += sizeOf(part);
  return size;
}

/** The list itself, unpacked if need be. */
export function unpackedList<T>(list: Sendable<T[]>): T[] {
  return Array.isArray(list) ? list : unpack(list);
}

/** Wraps what would not come back the same: -0, half an emoji, a leading byte-order mark, and a `__proto__` field. */
function guarded(value: unknown): unknown {
  if (typeof value === "string") {
    return value[0] === "\ufeff" || !value.isWellFormed() ? new Fragile(JSON.stringify(value)) : value;
  }
  if (typeof value !== "object") return Object.is(value, -0) ? new Fragile("-0") : value;
  if (Array.isArray(value)) return value.map(guarded);
  if (value instanceof Map) return new Map(value.entries().map(([key, item]) => [guarded(key), guarded(item)]));
  if (!isRecord(value)) return value;
  if (Object.hasOwn(value, "__proto__")) return new Fragile(guarded(Object.entries(value)) as [string, unknown][]);
  const copy: Record<string, unknown> = {};
  for (const name in value) copy[name] = guarded(value[name]);
  return copy;
}
