"""Checks an installed FAISS against NumPy. Usage: checks.py cpu | gpu"""

import sys

import faiss
import numpy as np


def main(device: str) -> None:
    if not hasattr(faiss, "GpuIndexFlatL2"):
        sys.exit("CheckError: it was built for the CPU alone")
    points = np.random.default_rng(0).random((1000, 32), dtype=np.float32)
    queries = points[:50] + np.float32(0.01)
    expected = ((queries[:, None] - points) ** 2).sum(axis=2).argsort(axis=1)[:, :2]

    index = faiss.IndexFlatL2(32)
    if device == "gpu":
        index = faiss.index_cpu_to_gpu(faiss.StandardGpuResources(), 0, index)
    index.add(points)
    wrong = int((index.search(queries, 2)[1] != expected).sum())
    if wrong:
        sys.exit(f"CheckError: {wrong} of {expected.size} neighbours are wrong")


if __name__ == "__main__":
    main(sys.argv[1])
