/** A value as bytes, which can be measured, spilled to disk and sent anywhere, and which nobody can change. */
export type Bytes<T> = Uint8Array & { readonly holds?: T };

/** A value for a task. It is packed only once it has to be stored or to leave its thread. */
export type Sendable<T> = T | Bytes<T>;

interface Serializer {
  serialize(value: unknown): Uint8Array;
  deserialize(bytes: Uint8Array): unknown;
}

// This is the serializer behind structuredClone. The one in node:v8 holds all that it has seen through one more full
// garbage collection, so a stream of batches makes the heap grow without bound.
const { serialize, deserialize }: Serializer = Reflect.get(Deno, Reflect.get(Deno, "internal")).core;

/** The value as bytes. A typed array brings the whole of its buffer. */
export function pack<T>(value: T): Bytes<T> {
  return serialize(value);
}

/** The list as bytes, unless it is that already. */
export function packedList<T>(list: Sendable<T[]>): Bytes<T[]> {
  return Array.isArray(list) ? pack(list) : list;
}

/** The list itself, unpacked if need be. */
export function unpackedList<T>(list: Sendable<T[]>): T[] {
  return Array.isArray(list) ? list : unpack(list);
}

/** A fresh copy of what was packed. */
export function unpack<T>(bytes: Bytes<T>): T {
  return deserialize(bytes) as T;
}
