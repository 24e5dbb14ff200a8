// A worker thread. It runs each task that the main thread sends.
import { parentPort } from "node:worker_threads";
// Loading the corpus defines every step.
import "./corpus/corpus.ts";
import { packedList } from "./run/packed.ts";
import { runTask, type TaskInput, type TaskName } from "./run/tasks.ts";

const port = parentPort!;
let queue = Promise.resolve();

async function reply([[name, input]]: Map<TaskName, TaskInput<TaskName>>): Promise<void> {
  // A task that throws is run again on the main thread, which gets the error itself, with its class and stack.
  const output = await runTask(name, input).catch(() => undefined);
  // As bytes, documents cost the main thread nothing unless it opens them.
  if (output && "documents" in output) {
    output.documents = packedList(output.documents);
    output.studies &&= packedList(output.studies);
  }
  const arrays = Object.values(output ?? {}).filter((value) => ArrayBuffer.isView(value));
  const whole = arrays.filter((array) => array.byteLength === array.buffer.byteLength);
  port.postMessage(output, whole.map((array) => array.buffer as ArrayBuffer));
}

// Replies carry no number, so they must go in the order of the tasks.
port.on("message", (task) => queue = queue.then(() => reply(task)));
port.postMessage("ready");
