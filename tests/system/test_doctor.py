"""The pastes are made up in the shapes of public reports, and their answers are model-labelled."""

import json
import shlex
import tomllib

import pytest
from conftest import FIXTURES, answer, oldgpu

CASES = tomllib.loads((FIXTURES / "pastes.toml").read_text())

MANGLINGS = {
    "plain": lambda text: text.encode(),
    "quoted": lambda text: "".join(f"> {line}\n" for line in text.splitlines()).encode(),
    "fenced": lambda text: f"Help!\n```console\n{text}```\nThanks".encode(),
    "journald": lambda text: "".join(
        f"Mar  3 10:01:02 lab python[812]: {line}\n" for line in text.splitlines()
    ).encode(),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "one line": lambda text: text.replace("\n", " ").encode(),
    "run together": lambda text: text.replace("\n", "").encode(),
}


@pytest.mark.parametrize("name", CASES)
def test_paste(name, tmp_path):
    case = CASES[name]
    for how, mangle in MANGLINGS.items():
        (tmp_path / "paste").write_bytes(mangle(case["text"]))
        result = answer("doctor", "--from", tmp_path / "paste", code=1 if case["findings"] else 0)
        commands = [fix["command"] or "" for fix in result["fixes"] + result["advice"]]
        seen = {
            "sm": sorted({sm for gpu in result["gpus"] for sm in gpu["sm"]}),
            "driver": result["driver"],
            "findings": sorted({finding["code"] for finding in result["findings"]}),
            "fix": result["fixes"][0]["kind"] if result["fixes"] else None,
        }
        assert seen == {key: case.get(key, [] if key == "sm" else None) for key in seen}, how
        assert all(text in json.dumps(result) for text in case.get("says", [])), (how, result)
        assert not any(text in command for text in case.get("never", []) for command in commands), (
            how
        )
    for command in commands:
        if command.startswith("oldgpu build "):
            oldgpu("plan", *shlex.split(command)[2:])


def test_standard_input_and_text_for_people():
    output = oldgpu(
        "doctor", "--from", "-", input=CASES["wheel-starts-at-37"]["text"], code=1
    ).stdout
    assert "Cause: GeForce GT 710 (sm_35) is too old for the installed PyTorch" in output
    assert output.index("conda create") < output.index("oldgpu build pytorch --sm 35")


@pytest.mark.parametrize(
    "filler", ["a", " ", "Tesla ", "GT 730 ", "nvcc ", "nvidia-", "1.", "> ", "\0\xff"]
)
def test_a_huge_or_senseless_paste_still_gets_an_answer(filler):
    paste = filler * (1_000_000 // len(filler)) + "\nTorch not compiled with CUDA enabled"
    assert answer("doctor", "--from", "-", input=paste, code=1)["findings"]
