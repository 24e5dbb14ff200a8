"""Fits LightGBM, and a small network if asked, to the rows that learners.ts wrote: once without each fold it names.

usage: learners.py FOLDER
"""
import json
import sys
import warnings
from pathlib import Path

import lightgbm
import numpy

STEPS, BATCH, RATE, DECAY, DROPOUT = 3000, 256, 0.005, 0.15, 0.15


def fit_network(features, target, weight, units):
    """One hidden layer, by AdamW on rows drawn by weight. The result is a `Network` of network.ts."""
    random = numpy.random.default_rng(0)
    scales = numpy.array([numpy.median(abs(column[column != 0])) if column.any() else 1 for column in features.T], "f")
    inputs = features / (abs(features) + scales)
    mean, spread = inputs.mean(0), numpy.maximum(inputs.std(0), 0.08)
    inputs = (inputs - mean) / spread

    hidden, output = random.normal(0, 0.05, (len(scales), units)).astype("f"), random.normal(0, 0.1, units).astype("f")
    hidden_bias, bias = numpy.zeros(units, "f"), numpy.zeros(1, "f")
    state = [(values, 0 * values, 0 * values) for values in (hidden, hidden_bias, output, bias)]
    chances = weight.astype(float)
    for step, batch in enumerate(random.choice(len(target), (STEPS, BATCH), p=chances / chances.sum())):
        seen = inputs[batch] * (random.random((BATCH, len(scales)), "f") > DROPOUT) / (1 - DROPOUT)
        active = numpy.maximum(0, seen @ hidden + hidden_bias)
        error = (1 / (1 + numpy.exp(-(active @ output + bias))) - target[batch]) / BATCH
        blame = numpy.outer(error, output) * (active > 0)
        gradients = seen.T @ blame, blame.sum(0), active.T @ error, error.sum()
        for (values, momentum, square), gradient in zip(state, gradients):
            momentum += 0.1 * (gradient - momentum)
            square += 0.01 * (gradient * gradient - square)
            size = numpy.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8
            values -= RATE * (1 - step / STEPS) * (momentum / size + DECAY * values)

    # The mean and the spread go into the weights, so that extraction need not know them.
    hidden /= spread[:, None]
    hidden = numpy.vstack([hidden, hidden_bias - mean @ hidden]).T
    return {"features": list(range(len(scales))), "scales": scales.tolist(), "hidden": hidden.ravel().tolist(), "output": [*output.tolist(), *bias.tolist()]}


warnings.filterwarnings("ignore", "Usage of np.ndarray subset")
folder = Path(sys.argv[1])
job = json.loads((folder / "job.json").read_text())
table = numpy.fromfile(folder / "rows.bin", dtype=numpy.float32).reshape(-1, 4 + job["features"])
fold, target, weight, start = table[:, :4].T
features = table[:, 4:].copy()
rows = lightgbm.Dataset(features, target, weight=weight, init_score=start, params=job["parameters"]).construct()

results = []
for left_out in job["folds"]:
    part = numpy.flatnonzero(fold != left_out)
    booster = lightgbm.train(job["parameters"], rows.subset(part.tolist()), job["trees"])
    results.append({"trees": [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]})
    results[-1]["gains"] = booster.feature_importance("gain").tolist()
    if "units" in job:
        results[-1]["network"] = fit_network(features[part], target[part], weight[part], job["units"])
(folder / "results.json").write_text(json.dumps(results))
