"""Runs `ccache nvcc ...` for the GPUs in $OLDGPU_REPLACE_ARCHS, whichever the build names."""

import itertools
import os
import re
import sys

NAMES_GPUS = {"-arch", "--gpu-architecture", "-code", "--gpu-code", "-gencode", "--generate-code"}
NAMES_FILES = {"-optf", "--options-file"}
ONLY_TELLS = {"-V", "--version", "-h", "--help", "--list-gpu-arch", "--list-gpu-code"}
ONLY_TELLS |= {"-arch-ls", "-code-ls"}
FOR_ONE_GPU = {"-ptx", "--ptx", "-cubin", "--cubin", "-E", "--preprocess", "-M", "-MM"}
FOR_ONE_GPU |= {"--generate-dependencies", "--generate-nonsystem-dependencies"}
# nvcc refuses these beside a -gencode for a real GPU.
OPTIMISES_LINK = {"-dlto", "--dlink-time-opt"}
WORD = re.compile(r'(?:\\"|"(?:\\"|[^"])*"|\S)+')


def words_in(text: str) -> list[str]:
    """Splits text as nvcc does an options file."""
    return [re.sub(r'\\(")|"', r"\1", word) for word in WORD.findall(text)]


def take_apart(words: list[str]) -> tuple[list[str], list[str]]:
    """The options that name GPUs, each as NAME=VALUE, and all the other words."""
    gpus: list[str] = []
    rest: list[str] = []
    queue = iter(words)
    for word in queue:
        name, equals, value = word.partition("=")
        if name in NAMES_GPUS:
            gpus.append(f"{name}={value if equals else next(queue, '')}")
        elif name in NAMES_FILES:
            for path in (value if equals else next(queue, "")).split(","):
                inner_gpus, inner_rest = take_apart(words_in(text_of(path)))
                gpus += inner_gpus
                rest += inner_rest if inner_gpus else [name, path]
        else:
            rest.append(word)
            if not equals and (word.startswith("-X") or word.endswith("-options")):
                rest += itertools.islice(queue, 1)
    return gpus, rest


def text_of(path: str) -> str:
    try:
        with open(path, errors="surrogateescape") as file:
            return file.read()
    except OSError:
        return ""  # nvcc says what is wrong.


def asks_for_just(targets: list[int], options: list[str]) -> bool:
    text = " ".join(options)
    named = {*re.findall(r"(?:compute|sm|lto)_(\w+)", text), *re.findall(r"=(all|native)", text)}
    return named == set(re.findall(r"sm_(\w+)", text)) == set(map(str, targets))


def main() -> None:
    launcher, words = sys.argv[1:3], sys.argv[3:]
    # So that a recipe can give ${arch}, however it spells that.
    spelt = os.environ["OLDGPU_REPLACE_ARCHS"]
    targets = sorted({int(number) for number in re.findall(r"\d+", spelt.replace(".", ""))})
    if not targets:
        sys.exit(
            f"nvcc error   : OLDGPU_REPLACE_ARCHS should list GPUs, as in 35,37, not '{spelt}'"
        )
    before, after = (
        words_in(os.environ.pop(f"NVCC_{end}_FLAGS", "")) for end in ("PREPEND", "APPEND")
    )
    words = before + words + after

    asked, rest = take_apart(words)
    if not ONLY_TELLS & set(rest) and not asks_for_just(targets, asked):
        given = [f"-gencode=arch=compute_{sm},code=sm_{sm}" for sm in targets]
        if FOR_ONE_GPU & set(rest):
            given = [f"-arch=sm_{targets[0]}"]
        words = given + [word for word in rest if word not in OPTIMISES_LINK]
        logs = os.path.dirname(os.environ["CCACHE_STATSLOG"])
        with open(f"{logs}/replaced-architectures.log", "a") as log:
            log.write(f"{' '.join(asked) or 'the default'} -> {' '.join(given)}\n")
    os.execv(launcher[0], launcher + words)


if __name__ == "__main__":
    main()
