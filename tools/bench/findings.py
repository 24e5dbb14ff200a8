"""One job of findings.ts with scikit-learn and the standard library: findings.py JOB ROWS.jsonl K"""

import json
import re
import sys
import time
from collections import Counter

from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer

job, path, k = sys.argv[1:]
start = time.perf_counter()
rows = [json.loads(line) for line in open(path, encoding="utf-8")]
texts = [row["text"] for row in rows]
topics = []
if job == "topics":
    matrix = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2).fit_transform(texts)
    topics = NMF(int(k), random_state=0).fit_transform(matrix).argmax(axis=1).tolist()
elif job == "similar":
    matrix = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts)
    (matrix @ matrix[0].T).toarray().ravel().argsort()
else:
    counts, terms = Counter(), [re.compile(rf"\b{term}\b", re.I) for term in ("oil", "trade")]
    for row in rows:
        counts[row["date"][:7]] += len(re.findall(r"\w+", row["text"]))
        for term in terms:
            counts[row["date"][:7], term] += len(term.findall(row["text"]))
json.dump({"seconds": time.perf_counter() - start, "topics": topics}, sys.stdout)
