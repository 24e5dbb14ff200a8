"""Opens the exports in one folder with the programs that they are meant for, and prints what each one found."""

import json
import os
import sys
from datetime import datetime

os.chdir(sys.argv[1])
os.environ.update(HF_HOME=os.path.abspath("hub"), HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1")

import conllu
import datasets
import duckdb
import pandas
import pyarrow
import pyarrow.json
import pyarrow.parquet
import scipy.io
from gensim.corpora import MmCorpus
from gensim.models.word2vec import LineSentence

datasets.disable_progress_bars()

# `datasets` picks no loader for .md files by itself.
MARKDOWN_FILES = {split: f"set-markdown/data/{split}/**/*.md" for split in ("train", "test")}


def with_pandas(read, path, **options):
    return json.loads(read(path, **options).to_json(orient="records"))


def with_duckdb(path):
    return duckdb.sql(f"select * from '{path}'").arrow().read_all().to_pylist()


def with_datasets(path, **options):
    return {name: split.to_list() for name, split in datasets.load_dataset(path, **options).items()}


def lines(path):
    with open(path, encoding="utf-8") as file:
        return file.read().splitlines()


def matrix():
    terms = lines("words.mm.vocab.txt")
    rows = [{terms[term]: count for term, count in row} for row in MmCorpus("words.mm")]
    return dict(zip(lines("words.mm.ids.txt"), rows, strict=True))


def exact(table):
    return {name: [str(value) if isinstance(value, datetime) else repr(value) for value in column] for name, column in table.to_pydict().items()}


found = {
    "rows": {
        "pandas, JSONL": with_pandas(pandas.read_json, "words.jsonl.gz", lines=True, dtype=False),
        "pandas, JSON": with_pandas(pandas.read_json, "words.json", dtype=False),
        "pandas, Parquet": with_pandas(pandas.read_parquet, "words.parquet"),
        "pandas, CSV": with_pandas(pandas.read_csv, "words.csv"),
        "pandas, TSV": with_pandas(pandas.read_csv, "words.tsv", sep="\t"),
        "pyarrow, JSONL": pyarrow.json.read_json("words.jsonl.gz").to_pylist(),
        "pyarrow, Parquet": pyarrow.parquet.read_table("words.parquet").to_pylist(),
        **{f"DuckDB, {name}": with_duckdb(f"words.{name}") for name in ("jsonl.gz", "parquet", "csv", "tsv")},
    },
    "folders": {
        **{name: with_datasets(f"set-{name}") for name in ("parquet", "jsonl.gz", "csv", "tsv", "text")},
        "markdown": with_datasets("text", data_files=MARKDOWN_FILES, sample_by="document"),
    },
    "lookalikes": {name: with_datasets(f"lookalikes-{name}")["train"] for name in ("csv", "tsv", "jsonl", "parquet")},
    "types": exact(pyarrow.parquet.read_table("types.parquet")),
    "sentences": list(LineSentence("words.txt")),
    "conllu": [[token["form"].lower() for token in sentence] for sentence in conllu.parse("\n".join(lines("words.conllu")))],
    "matrix": matrix(),
    "matrixSum": scipy.io.mmread("words.mm", spmatrix=False).sum(),
}

# And the other way round: files that these programs write.
rows = pandas.DataFrame({"id": ["a", "b"], "text": ['Café, "one"', "Two\nlines"], "hash": [2**62 + 1, 7]})
for codec in ("snappy", "gzip", "zstd", "brotli", "lz4"):
    rows.to_parquet(f"theirs-{codec}.parquet", compression=codec)
rows.to_json("theirs.jsonl", orient="records", lines=True)
duckdb.sql("copy rows to 'theirs-duckdb.parquet'")

json.dump(found, sys.stdout, default=str)
