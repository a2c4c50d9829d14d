"""Fails if a bridge forwards a function whose parameters had other types in CUDA 10.2."""

import os
import re
import subprocess
from pathlib import Path

CUDA = os.environ["CUDA_HOME"]
LIBRARIES = {
    "cufft": ("cufftXt.h", "cufft_10_0.inc"),  # What 10.0 and 11.8 share, 10.2 has too.
    "curand": ("curand.h", "curand_10_0.inc"),
    "cusolver": ("cusolverDn.h", "cusolver_dense_10_2.inc"),
    "cusparse": ("cusparse.h", "cusparse_10_2.inc"),
}


def parameter_types(name, text):
    found = re.search(rf"\b{name}\s*\(([^()]*)\)", text)
    assert found, f"{name} is not declared"
    plain = re.sub(r"\bconst\b|/\*.*?\*/|//.*", "", found[1])
    plain = re.sub(r"(\w+)\s*\[\w*\]", r"*\1", plain)
    return [re.sub(r"\s+|\w+\s*$", "", parameter) for parameter in plain.split(",")]


for library, (header, old) in LIBRARIES.items():
    preprocess = ["g++", "-E", "-P", f"-I{CUDA}/include", "-xc++", f"{CUDA}/include/{header}"]
    new = subprocess.check_output(preprocess, text=True)
    symbols = subprocess.check_output(["nm", "-Du", f"{CUDA}/lib64/lib{library}.so"], text=True)
    forwarded = re.findall(rf"U ({library}\w+)@", symbols)
    assert forwarded
    for name in forwarded:
        assert parameter_types(name, new) == parameter_types(name, Path(old).read_text()), name
    print(f"{library}: {len(forwarded)} functions are declared alike")
