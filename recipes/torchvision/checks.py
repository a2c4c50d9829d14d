"""Checks an installed torchvision. Usage: checks.py cuda | images | operators DEVICE"""

import sys

import torch
import torchvision
from torchvision import io, ops


def require(condition: bool, problem: str) -> None:
    if not condition:
        sys.exit(f"CheckError: {problem}")


def cuda() -> None:
    require(torchvision.extension._check_cuda_version() > 0, "it was built for the CPU alone")


def operators(device: str) -> None:
    boxes = torch.tensor([[0.0, 0, 10, 10], [1, 1, 10, 10], [20, 20, 30, 30]], device=device)
    kept = ops.nms(boxes, torch.tensor([0.9, 0.8, 0.7], device=device), 0.5).tolist()
    require(kept == [0, 2], f"non-maximum suppression keeps {kept}")
    pooled = ops.roi_align(torch.full((1, 1, 16, 16), 3.0, device=device), [boxes[:1]], 2)
    require(bool((pooled == 3).all()), f"roi_align of a constant gives {pooled}")


def images() -> None:
    picture = torch.full((3, 16, 16), 120, dtype=torch.uint8)
    require(torch.equal(io.decode_png(io.encode_png(picture)), picture), "PNG changes the picture")
    error = (io.decode_jpeg(io.encode_jpeg(picture)).int() - picture).abs().max().item()
    require(error <= 2, f"JPEG changes the picture by {error}")


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
