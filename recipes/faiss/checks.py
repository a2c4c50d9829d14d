"""Checks an installed FAISS against NumPy. Usage: checks.py cpu | gpu [flat | float16 | ivfpq]"""

from __future__ import annotations

import sys
from typing import Any

import faiss
import numpy as np


def random_points(width: int) -> Any:
    return np.random.default_rng(0).random((1000, width), dtype=np.float32)


def check(index: Any, points: Any, device: str, **options: bool) -> None:
    """`points` are what the index holds, after any loss."""
    if device == "gpu":
        cloner = faiss.GpuClonerOptions()
        for name, value in options.items():
            setattr(cloner, name, value)
        index = faiss.index_cpu_to_gpu(faiss.StandardGpuResources(), 0, index, cloner)
    queries = points[:50] + np.float32(0.01)
    expected = np.array([((points - query) ** 2).sum(axis=1) for query in queries])
    distances, neighbours = index.search(queries, 5)

    # Neighbours that are nearly as close as each other may come in either order.
    tolerance = expected.mean() * (1e-2 if options.get("useFloat16") else 1e-4)
    nearest = np.sort(expected, axis=1)[:, :5]
    found = np.take_along_axis(expected, neighbours, axis=1)
    right = (abs(distances - nearest) < tolerance) & (abs(found - nearest) < tolerance)
    if not right.all():
        sys.exit(
            f"CheckError: {(~right).sum()} of {right.size} neighbours are wrong, "
            f"in {points.shape[1]} dimensions with {options}"
        )


def check_flat(device: str, float16: bool) -> None:
    points = random_points(32)
    index = faiss.IndexFlatL2(32)
    index.add(points)
    check(index, points, device, useFloat16=float16)


def check_ivfpq(device: str) -> None:
    # Precomputed tables, and parts as wide as 768 / 16, take batched matrix products.
    for width, parts in ((32, 8), (768, 16)):
        points = random_points(width)
        index = faiss.IndexIVFPQ(faiss.IndexFlatL2(width), width, 4, parts, 8)
        index.pq.cp.niter = 2
        index.pq.cp.min_points_per_centroid = 1
        index.train(points)
        index.add(points)
        index.nprobe = index.nlist
        held = index.reconstruct_n(0, index.ntotal)
        for precomputed in (False, True):
            for float16 in (False, True):
                check(index, held, device, usePrecomputed=precomputed, useFloat16=float16)


def main(device: str, case: str = "flat") -> None:
    if not hasattr(faiss, "GpuIndexFlatL2"):
        sys.exit("CheckError: it was built for the CPU alone")
    if case == "ivfpq":
        check_ivfpq(device)
    else:
        check_flat(device, float16=case == "float16")


if __name__ == "__main__":
    main(*sys.argv[1:])
