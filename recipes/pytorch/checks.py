"""Checks an installed PyTorch. Usage: checks.py NAME [ARGUMENT...], where NAME is a check below.

With REHEARSE=1 the GPU checks run on the CPU, which tries the checks themselves.
"""

from __future__ import annotations

import ctypes
import os
import re
import socket
import sys
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, distributed, nn


def require(condition: bool, problem: str) -> None:
    if not condition:
        sys.exit(f"CheckError: {problem}")


def identity(version: str, arch_list: str) -> None:
    require(torch.__version__ == version, f"the version is {torch.__version__}")
    # get_arch_list() is empty on a machine with no GPU.
    compiled = sorted(torch._C._cuda_getArchFlags().split())
    wanted = sorted("sm_" + arch.replace(".", "") for arch in arch_list.split(";"))
    require(compiled == wanted, f"it was compiled for {compiled}, not {wanted}")


def cudnn() -> None:
    require(torch.backends.cudnn.is_available(), "cuDNN is off")
    version = torch.backends.cudnn.version()
    print("cuDNN", version)
    if 8000 <= version < 9000:
        # cuDNN opens its parts at their first use, and aborts if one does not load.
        file = re.findall(r"/.*/libcudnn[-.].*", Path("/proc/self/maps").read_text())[0]
        for part in ("OpsTrain", "CnnTrain", "AdvTrain"):
            status = ctypes.CDLL(file)[f"cudnn{part}VersionCheck"]()
            require(status == 0, f"cuDNN's {part} is of another version")


def algebra() -> None:
    matrix = torch.tensor([[3.0, 1.0], [1.0, 2.0]])
    solution = torch.linalg.solve(matrix, torch.tensor([9.0, 8.0]))
    require(torch.allclose(solution, torch.tensor([2.0, 3.0])), f"LAPACK gives {solution}")
    require(torch.from_numpy(matrix.numpy() * 2).sum().item() == 14, "NumPy changes the values")
    vector = torch.tensor([1 + 2j, 3 - 1j])
    require(torch.dot(vector, vector).item() == 5 - 2j, "complex dot products are wrong")


def exceptions() -> None:
    try:
        torch.ones(2, 3) @ torch.ones(2, 3)
    except RuntimeError as error:
        require("2x3" in str(error), f"the message was lost on the way: {error}")
    else:
        require(False, "no exception reached Python")


def train() -> None:
    """Learns which half of a noisy picture is the brighter."""
    torch.manual_seed(0)
    labels = torch.arange(128) % 2
    pictures = torch.randn(128, 1, 8, 8)
    pictures[labels == 0, :, :4] += 1
    pictures[labels == 1, :, 4:] += 1
    net = nn.Sequential(
        nn.Conv2d(1, 4, 3),
        nn.BatchNorm2d(4),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Flatten(),
        nn.Linear(36, 2),
    )
    optimizer = torch.optim.Adam(net.parameters(), lr=0.02)
    for _ in range(60):
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(net(pictures), labels)
        loss.backward()
        optimizer.step()
    require(loss.item() < 0.05, f"the loss stays at {loss.item()}")


def reduce_as(rank: int, port: int, back_end: str | None) -> None:
    distributed.init_process_group(back_end, f"tcp://127.0.0.1:{port}", rank=rank, world_size=2)
    value = torch.tensor([rank + 1.0])
    distributed.all_reduce(value)
    require(value.item() == 3, f"1 + 2 gives {value.item()}")
    distributed.destroy_process_group()


def all_reduce(back_end: str | None = "gloo") -> None:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        port = listener.getsockname()[1]
    torch.multiprocessing.spawn(reduce_as, args=(port, back_end), nprocs=2)


def default_back_end() -> None:
    name = distributed.Backend.default_device_backend_map["cuda"]
    require(distributed.is_backend_available(name), f"GPUs get {name}, which is left out")
    all_reduce(None)


def devices() -> list[str]:
    if os.environ.get("REHEARSE"):
        return ["cpu"]
    require(torch.cuda.is_available(), "PyTorch sees no GPU")
    return [f"cuda:{index}" for index in range(torch.cuda.device_count())]


def same_as_cpu(
    function: Callable[..., Tensor], *shapes: tuple[int, ...], dtype: torch.dtype = torch.float32
) -> None:
    """The reference is computed in float32, from inputs that `dtype` holds exactly."""
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.manual_seed(0)
    inputs = [(torch.rand(shape) + 0.5).to(dtype) for shape in shapes]
    expected = function(*(tensor.float() for tensor in inputs))
    tolerance = max(1e-3, 2 * torch.finfo(dtype).eps)
    for device in devices():
        actual = function(*(tensor.to(device) for tensor in inputs)).float().cpu()
        worst = (actual - expected).abs().max().item()
        require(
            torch.allclose(actual, expected, rtol=tolerance, atol=tolerance),
            f"{function.__name__} in {dtype} is off by {worst} on {device}",
        )


def layers(type_name: str) -> None:
    """Each reaches cuBLAS by another call, and Kepler lacks some of those."""
    dtype = getattr(torch, type_name)
    same_as_cpu(torch.mm, (64, 96), (96, 32), dtype=dtype)
    same_as_cpu(torch.bmm, (3, 16, 24), (3, 24, 8), dtype=dtype)
    same_as_cpu(nn.functional.linear, (16, 24), (8, 24), (8,), dtype=dtype)
    same_as_cpu(nn.functional.conv2d, (2, 3, 16, 16), (8, 3, 3, 3), dtype=dtype)


def sorted_sums(values: Tensor) -> Tensor:
    """Long enough for CUB to split it into tiles, whose size the host and the GPU must agree on."""
    return (values * 16).floor().sort().values.cumsum(0)


def gate(left: Tensor, right: Tensor) -> Tensor:
    return torch.sigmoid(left) * torch.tanh(right) + left


def scripted(left: Tensor, right: Tensor) -> Tensor:
    """TorchScript fuses a function, through NVRTC, only once it has seen it run."""
    function = torch.jit.script(gate)
    results: list[Tensor] = [function(left, right) for _ in range(4)]
    return results[-1]


def out_of_memory() -> None:
    for device in devices():
        try:
            torch.empty(1 << 50, dtype=torch.uint8, device=device)
        except RuntimeError as error:
            said = re.search("out of memory|can't allocate memory", str(error))
            require(said is not None, f"the error is another: {error}")
        else:
            require(False, f"{device} gave a petabyte")
        require(torch.ones(4, device=device).sum().item() == 4, f"{device} did not recover")


def gradient(inputs: Tensor, weights: Tensor) -> Tensor:
    weights = weights.clone().requires_grad_()
    loss = torch.tanh(inputs @ weights / 64).sum()
    result: Tensor = torch.autograd.grad(loss, weights)[0]
    return result


CHECKS: dict[str, Callable[..., None]] = {
    "identity": identity,
    "cudnn": cudnn,
    "algebra": algebra,
    "exceptions": exceptions,
    "train": train,
    "all-reduce": all_reduce,
    "default-back-end": default_back_end,
    "gpu-layers": layers,
    "gpu-sort": lambda: same_as_cpu(sorted_sums, (100_000,)),
    "gpu-script": lambda: same_as_cpu(scripted, (4096,), (4096,)),
    "gpu-out-of-memory": out_of_memory,
    "gpu-elementwise": lambda: same_as_cpu(lambda a, b: a * b + a.sin(), (4096,), (4096,)),
    "gpu-matmul": lambda: same_as_cpu(torch.matmul, (64, 96), (96, 32)),
    "gpu-convolution": lambda: same_as_cpu(nn.functional.conv2d, (2, 3, 32, 32), (8, 3, 3, 3)),
    "gpu-backward": lambda: same_as_cpu(gradient, (32, 64), (64, 16)),
    # NVRTC compiles digamma at its first use, except in a build for sm_30.
    "gpu-compiled-at-run-time": lambda: same_as_cpu(torch.digamma, (4096,)),
}

if __name__ == "__main__":
    CHECKS[sys.argv[1]](*sys.argv[2:])
