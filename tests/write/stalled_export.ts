// Exports ten megabytes, says so, and then waits to be killed.
import { writeDataset } from "../../lib/write/dataset.ts";

async function* documents() {
  for (let id = 0; id < 100; id++) yield { id: `${id}`, origin: "memory", text: "word ".repeat(20_000) };
  console.log("stalled");
  await new Promise((resolve) => setTimeout(resolve, 60_000));
}

await writeDataset(
  Deno.args[0],
  documents(),
  () => ({ recipe: {}, steps: [], funnel: [], sources: [], redact: String }),
  { inputs: [] },
);
