"""pandas at the jobs of tables.ts. It prints each job's best seconds and the size of its result."""

import json
import sys
import time

import pandas

folder = sys.argv[1]
path = lambda name: f"{folder}/{name}"
read = lambda name: pandas.read_json(path(name), lines=True, dtype=False)
books, labels = pandas.read_csv(path("books.csv")), pandas.read_csv(path("labels.csv"))


def changes():
    both = read("now.jsonl").merge(read("earlier.jsonl"), on="id", how="outer")
    return both[both.text_x != both.text_y]


jobs = {
    "readTable, CSV": lambda: pandas.read_csv(path("books.csv")),
    "readTable, JSONL": lambda: read("books.jsonl"),
    "readTable, Parquet": lambda: pandas.read_parquet(path("books.parquet"), use_threads=False),
    "filter, sortBy, select": lambda: books[books.price > 50].sort_values("title", kind="stable")[["id", "title"]],
    "Table.join": lambda: books.merge(labels, on="id", how="left"),
    "Corpus.join": lambda: read("now.jsonl").merge(pandas.read_csv(path("labels.csv")), on="id", how="left"),
    "changes": changes,
}


def measure(job):
    seconds = []
    for _ in range(2):
        start = time.process_time()
        size = len(job())
        seconds.append(time.process_time() - start)
    return {"seconds": min(seconds), "size": size}


json.dump({name: measure(job) for name, job in jobs.items()}, sys.stdout)
