"""Runs the notebook on standard input in a fresh kernel, and writes it to standard output with its outputs."""

import json
import sys

import nbclient
import nbformat

PATIENCE = 180  # seconds

client = nbclient.NotebookClient(
    nbformat.reads(sys.stdin.buffer.read().decode("utf-8"), as_version=4),
    allow_errors=True,
    record_timing=False,
    coalesce_streams=True,
    timeout=PATIENCE,
    startup_timeout=PATIENCE,
    iopub_timeout=PATIENCE,
    raise_on_iopub_timeout=True,
)
json.dump(client.execute(), sys.stdout)
