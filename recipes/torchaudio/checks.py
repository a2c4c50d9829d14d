"""Checks an installed torchaudio. Usage: checks.py cuda | filters DEVICE"""

import sys

import torch
import torchaudio


def cuda() -> None:
    if torchaudio._extension._check_cuda_version() is None:
        sys.exit("CheckError: it was built for the CPU alone")


def filters(device: str) -> None:
    impulse = torch.tensor([1.0, 0, 0, 0], device=device)
    feedback = torch.tensor([1.0, -0.5], device=device)
    response = torchaudio.functional.lfilter(impulse, feedback, impulse[:2]).tolist()
    if response != [1, 0.5, 0.25, 0.125]:
        sys.exit(f"CheckError: the impulse response is {response}")


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
