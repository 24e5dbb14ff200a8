import { Buffer } from "node:buffer";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pythonEnvironment } from "../../lib/core/python.ts";
import { DEPTH, type Forest, LEAVES } from "../../lib/extract/auto/forest.ts";
import type { ModelStage } from "../../lib/extract/auto/model.ts";
import type { Network } from "../../lib/extract/auto/network.ts";
import { FOLDS } from "./example.ts";
import { Dice } from "./invented/dice.ts";

/** One stage's size. */
export interface Plan {
  trees: number;
  rate: number;
  /** The hidden units of its network, if it has one. */
  units?: number;
  /** LightGBM's parameters, where they are not the usual ones. */
  parameters?: Record<string, unknown>;
}

/** A stage, with how much its trees gained from each feature. */
export interface LearnedStage extends ModelStage {
  gains: number[];
}

/** The rows that a stage learns from: each a fold, a target, a weight and the odds to start from, then the features. */
export class TrainingRows {
  readonly rows: Float32Array[] = [];
  private readonly dice = new Dice(0);

  /** Rows that weigh less than `light` are sampled, and stand in for those left out. */
  constructor(readonly width: number, private readonly light: number) {}

  /** Adds a row, or perhaps not if it is light. `features` is called only if it is added. */
  add(fold: number, target: number, weight: number, start: number, features: () => Float32Array): void {
    if (!this.dice.chance(weight / this.light)) return;
    const row = new Float32Array(4 + this.width);
    row.set([fold, target, Math.max(this.light, weight), start]);
    row.set(features(), 4);
    this.rows.push(row);
  }
}

/** A split or a leaf, as LightGBM's `dump_model` gives it. */
type Node = { leaf_value: number } | { split_feature: number; threshold: number; left_child: Node; right_child: Node };

/** A stage for each fold, fitted to the rows of all other folds, and last one fitted to all the rows. */
export async function learnStages({ rows, width }: TrainingRows, plan: Plan): Promise<LearnedStage[]> {
  const folds = Array.from({ length: FOLDS + 1 }, (_, fold) => fold);
  const packages = { conda: ["python=3.12", "lightgbm", "numpy"], pip: ["lightgbm", "numpy"] };
  const { python, env } = await pythonEnvironment("train", packages);
  const parameters = {
    objective: "cross_entropy",
    learning_rate: plan.rate,
    max_depth: DEPTH,
    num_leaves: LEAVES,
    min_data_in_leaf: 20,
    min_sum_hessian_in_leaf: 0.1,
    lambda_l2: 0.5,
    feature_fraction: 0.35,
    max_bin: 31,
    num_threads: 1,
    force_col_wise: true,
    deterministic: true,
    verbose: -1,
    ...plan.parameters,
  };
  const folder = await Deno.makeTempDir({ prefix: "winnow-train-" });
  try {
    await Deno.writeFile(join(folder, "rows.bin"), Buffer.concat(rows.map((row) => new Uint8Array(row.buffer))));
    await Deno.writeTextFile(join(folder, "job.json"), JSON.stringify({ ...plan, features: width, folds, parameters }));
    const args = [fileURLToPath(new URL("learners.py", import.meta.url)), folder];
    if (
      !(await new Deno.Command(python, { args, env: { ...env, OPENBLAS_NUM_THREADS: "1" } }).spawn().status).success
    ) throw new Error("learners.py failed.");
    return JSON.parse(await Deno.readTextFile(join(folder, "results.json"))).map(stageOf);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

function stageOf(
  { trees, gains, network }: { trees: Node[]; gains: number[]; network?: Record<keyof Network, number[]> },
): LearnedStage {
  const forest = forestOf(trees);
  if (!network) return { forest, gains };
  const [scales, hidden, output] = [network.scales, network.hidden, network.output].map((list) =>
    Float32Array.from(list)
  );
  return { forest, gains, network: { features: Uint8Array.from(network.features), scales, hidden, output } };
}

function forestOf(trees: Node[]): Forest {
  const size = Math.ceil(trees.length / 4) * 4 * LEAVES;
  const forest = { features: new Uint8Array(size), thresholds: new Float32Array(size), leaves: new Float32Array(size) };
  const place = (node: Node, tree: number, position: number): void => {
    if ("leaf_value" in node) {
      // A leaf above the last level fills all the leaves below it.
      const span = LEAVES >> 31 - Math.clz32(position), first = tree + position * span - LEAVES;
      forest.leaves.fill(node.leaf_value, first, first + span);
      return;
    }
    forest.features[tree + position] = node.split_feature;
    forest.thresholds[tree + position] = node.threshold;
    place(node.left_child, tree, 2 * position);
    place(node.right_child, tree, 2 * position + 1);
  };
  trees.forEach((tree, index) => place(tree, index * LEAVES, 1));
  return forest;
}
