import io
import json
import os
import shutil
import socket
import subprocess
import zipfile

import pytest
from conftest import DEMO, PROGRAM, ROOT, TOOLS, answer, in_toolchain, oldgpu, windows_library

SCRIPT = """
for sm in 35 50 70; do
  nvcc -Xcompiler -fPIC -gencode=arch=compute_$sm,code=sm_$sm -c demo.cu -o $sm.o
  g++ -shared $sm.o -o $sm
done
objcopy -O binary -j .nv_fatbin 35 fatbins
"""
LINUX = "cp310-cp310-manylinux2014_x86_64"


@pytest.fixture(scope="module")
def libraries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libraries")
    (folder / "demo.cu").write_bytes(DEMO)
    in_toolchain(folder, SCRIPT)
    files = {sm: (folder / str(sm)).read_bytes() for sm in (35, 50, 70)}
    return {**files, "dll": windows_library((folder / "fatbins").read_bytes())}


class Index:
    """A package index on loopback, and the real pip pointed at it."""

    def __init__(self, serve, folder):
        self.wheels = {}
        self.fetched = []
        self.home = folder / "home"
        (folder / "pip3").write_text(f'#!/bin/sh\nexec "{TOOLS}/python" -m pip "$@"\n')
        (folder / "pip3").chmod(0o755)
        self.env = {
            "PATH": f"{folder}:{os.environ['PATH']}",
            "OLDGPU_HOME": self.home,
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": serve(self.respond) + "/simple",
            "PIP_EXTRA_INDEX_URL": "",
            "PIP_FIND_LINKS": "",
            "no_proxy": "127.0.0.1",
        }

    def add(self, version, library, requires=(), tags=LINUX, name="sample"):
        info = f"{name}-{version}.dist-info"
        lines = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {r}" for r in requires)]
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as wheel:
            wheel.writestr(f"{name}/kernels.{'dll' if 'win' in tags else 'so'}", library or "none")
            wheel.writestr(f"{info}/METADATA", "\n".join(["Metadata-Version: 2.1", *lines, ""]))
            wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nTag: {tags}\n")
            wheel.writestr(f"{info}/RECORD", "")
        self.wheels[f"{name}-{version}-{tags}.whl"] = buffer.getvalue()

    def respond(self, request):
        name = request.path.strip("/").split("/")[-1]
        if name.endswith(".whl"):
            self.fetched.append(name.split("-")[1])
            return request.send(self.wheels[name] or b"", 200 if self.wheels[name] else 404)
        files = [file for file in self.wheels if file.startswith(f"{name}-")]
        page = "".join(f'<a href="/files/{file}">{file}</a>' for file in files)
        return request.send(page.encode(), 200 if files else 404, {"Content-Type": "text/html"})

    def find(self, *arguments, code=0):
        return oldgpu("find", *arguments, "--python", "3.10", env=self.env, code=code)

    def answer(self, *arguments, code=0):
        return json.loads(self.find(*arguments, "--json", code=code).stdout)


@pytest.fixture
def index(serve, tmp_path):
    return Index(serve, tmp_path)


def test_the_answer_has_the_command_its_needs_and_each_newer_release():
    found = answer("find", "torch", "--gpu", "Tesla K80")
    assert (found["package"], found["version"], found["source"]) == ("torch", "2.3.1", "docs")
    assert "torch==2.3.1" in found["command"] and found["command"].endswith("/cu118")
    assert found["needs"]["cudnn"] == "8.7.0" and found["needs"]["driver"].startswith("450")
    reasons = {release["version"]: release["reason"] for release in found["newer"]}
    assert "cuDNN 9.1" in reasons["2.7.1"] and "no code for sm_37" in reasons["2.16.0"]
    assert "2.4.0 to 2.7.1" in oldgpu("find", "torch", "--sm", "37").stdout


@pytest.mark.parametrize(
    ("asked", "version", "in_command"),
    [
        ("torch>=2.8,<2.9 --sm 61", "2.8.0", "/cu126"),
        ("pytorch@2.5 --sm 52 --cuda 11.8", "2.5.1", "/cu118"),
        ("jaxlib --sm 61", "0.12.1", '"jax[cuda12]==0.12.1" nvidia-cudnn-cu12==9.10.2.21'),
        ("jax --sm 37", "0.4.3", "jaxlib==0.4.3"),
        ("onnxruntime --sm 70", "1.26.0", "nvidia-cudnn-cu12==9.10.2.21"),
        ("onnxruntime --sm 70 --os windows", "1.20.2", "onnxruntime-gpu==1.20.2"),
        ("onnxruntime --sm 37", "1.14.1", "nvidia-cudnn-cu11==8.7.0.84"),
        ("faster-whisper --sm 52", "3.24.0", "ctranslate2==3.24.0"),
        ("xgboost --sm 37", "1.5.2", "xgboost==1.5.2"),  # In 1.6, that code is all NCCL's.
        ("cupy --sm 30", "12.3.0", "cupy-cuda102==12.3.0"),
        ("cupy-cuda11x --sm 61", "13.6.0", "cupy-cuda11x==13.6.0"),
        ("tensorflow --sm 35", "2.14.1", "nvidia-cudnn-cu11==8.7.0.84"),
        ("tensorflow --sm 50", "2.16.2", '"tensorflow[and-cuda]==2.16.2"'),
        ("tensorflow --sm 61 --os windows", "2.10.1", "nvidia-cudnn-cu11==8.9"),
        ("onnxruntime --sm 75 --os windows", "1.32.0", "nvidia-cudnn-cu13=="),
        ("vllm --sm 70", "0.19.1", "vllm==0.19.1"),
        ("cudnn --sm 70", "9.10.2.21", "nvidia-cudnn-cu12=="),
        ("kaldi --sm 52", "5.5.1172", "conda create"),
    ],
)
def test_the_tables_answer_with_no_pip(asked, version, in_command):
    found = answer("find", *asked.split(), env={"PATH": "/nonexistent"})
    assert found["version"] == version and in_command in found["command"]


def test_no_release_is_an_answer_too():
    found = answer("find", "ctranslate2", "--sm", "30", code=1)
    assert found["version"] is None and found["command"] is None and found["needs"] == {}
    assert len(found["newer"]) > 20
    assert (
        "No known release of ctranslate2"
        in oldgpu("find", "ctranslate2", "--sm", "30", code=1).stdout
    )


def test_a_pin_that_names_a_build_is_answered_for_that_build():
    assert "cu128: it has no code" in oldgpu("find", "torch==2.7.1+cu128", "--sm=61", code=1).stdout
    assert "2.7.1+cu118 runs" in oldgpu("find", "torch==2.7.1+cu118", "--sm=61").stdout
    assert "+cpu" in oldgpu("find", "torch==2.7.1+cpu", "--sm=61", code=2).stderr
    assert "--cuda" in oldgpu("find", "torch==2.7.1+cu118", "--sm=61", "--cuda=12", code=2).stderr


def test_a_documented_floor_outweighs_the_oldest_cubin():
    newest = answer("find", "jax", "--sm", "50", code=1)["newer"][0]
    assert (newest["reason"], newest["source"]) == ("JAX supports sm_52 and newer", "docs")


def test_a_release_that_was_not_scanned_is_not_said_to_fail():
    for pin in ("tensorflow==2.15.0", "jax==0.4.28"):
        assert "cannot say whether" in oldgpu("find", pin, "--sm", "61", code=1).stdout
    newer = answer("find", "tensorflow", "--sm", "50")["newer"]
    assert {"2.17.0": "unknown", "2.17.1": "measured"}.items() <= {
        release["version"]: release["source"] for release in newer
    }.items()


def test_drivers_are_compared_whole_and_by_system():
    def cuda(driver, system):
        return answer("find", "cupy", "--sm", "61", "--driver", driver, "--os", system)["needs"][
            "cuda"
        ]

    assert cuda("450.51", "linux") == "10.2" and cuda("450.80.02", "linux") == "11.8"
    assert cuda("526.98", "windows") == "11.8" and cuda("527.41", "windows") == "12.9"
    dropped = oldgpu("find", "cupy", "--sm", "61", "--driver", "590.48", code=1)
    assert dropped.stdout.startswith("Nothing runs as it is: driver 590.48 has dropped sm_61")


def test_a_conda_command_asks_for_the_python():
    assert answer("find", "torch", "--sm", "35", "--python", "3.10")["command"].endswith("=3.10")
    assert "python" not in answer("find", "torch", "--sm", "35")["command"]
    answer("find", "torch", "--sm", "35", "--python", "3.8", code=1)


def test_a_kepler_notebook_on_windows_stops_at_its_last_driver():
    arguments = ("find", "cupy", "--os", "windows", "--gpu")
    assert answer(*arguments, "GTX 680")["needs"]["cuda"] == "10.2"
    notebook = answer(*arguments, "GTX 680M")
    assert notebook["needs"]["cuda"] == "10.1"
    reasons = [release["reason"] for release in notebook["newer"]]
    assert any("needs driver 441.22 or newer, not 425.31" in reason for reason in reasons)


@pytest.mark.parametrize("package", ["", "../torch", "a b", "x!=1", "x>=", "x @ y", "_aliases"])
def test_what_is_no_package_is_refused(package):
    oldgpu("find", package, "--sm", "35", "--offline", code=2)


def test_plan_and_build_first_name_a_release_that_would_do(project):
    def first_line(*arguments):
        return oldgpu("plan", *arguments, code=None).stdout.splitlines()[0]

    assert "torch 2.14.1+cu126 is ready-made" in first_line("pytorch", "--sm", "61")
    assert "torch 2.6.0" in first_line("pytorch@2.6.0", "--sm", "61")
    assert "ready-made" not in first_line("pytorch@2.6.0", "--sm", "37")
    assert "ready-made" not in first_line("pytorch", "--sm", "35")

    both = oldgpu("plan", "pytorch", "torchaudio", "--sm", "61", code=None).stdout.splitlines()
    assert "torchaudio" in both[1]

    tables = project.catalog / "toolchains/knowledge/releases"
    tables.mkdir(parents=True)
    row = {"docs": ["1.0"], "os": "linux", "cuda": "11.8", "sm": [35]}
    (tables / "sample.yaml").write_text(json.dumps({"schema": 1, "documented": [row]}))
    project.steps[:] = [{"name": "stop", "run": ["true"]}]
    built = project.build("--until", "stop", "--json")
    assert built.stderr.startswith("sample 1.0 is ready-made") and json.loads(built.stdout)


def test_a_package_with_no_table_is_bisected(index, libraries):
    for minor in range(24):
        index.add(f"1.{minor}", libraries[35 if minor <= 13 else 50] if minor > 2 else None)
    index.add("2.0rc1", libraries[35])
    result = index.find("Sample", "--sm", "37", "--json")
    found = json.loads(result.stdout)
    assert (found["command"], found["source"]) == ("pip install sample==1.13", "measured")
    assert found["needs"]["cuda"] == "11.8" and found["needs"]["python"] == "3.10"
    assert [release["version"] for release in found["newer"]] == [
        f"1.{minor}" for minor in range(23, 13, -1)
    ]
    for release in found["newer"]:
        assert (release["source"] == "measured") == (release["version"] in index.fetched)
    assert "1.14" in index.fetched and len(set(index.fetched)) == len(index.fetched) <= 8
    assert "fetching sample 1.23" in result.stderr
    assert list(index.home.rglob("*.whl")) == []


def test_a_scan_takes_the_wheels_of_the_system_and_the_pin(index, libraries):
    index.add("1.0", libraries[35])
    index.add("2.0", libraries[35])
    index.add("1.5", libraries["dll"], tags="cp310-cp310-win_amd64")
    assert index.answer("sample", "--sm", "35", "--os", "windows")["version"] == "1.5"
    assert index.answer("sample<2", "--sm", "35")["version"] == "1.0"
    too_new = index.answer("sample", "--sm", "86", code=1)
    assert [release["source"] for release in too_new["newer"]] == ["measured", "inferred"]


def test_a_scan_minds_what_a_wheel_requires(index, libraries):
    index.add("4.0", libraries[70], ["torch==2.15.0"])
    index.add("3.0", libraries[70], ["nvidia-cudnn-cu11>=9.11"])
    index.add(
        "2.0", libraries[70], ["torch (==2.12.*)", "nvidia-cudnn-cu11~=9.1", 'vllm; extra == "x"']
    )
    found = index.answer("sample", "--sm", "70")
    assert found["command"] == "pip install sample==2.0 nvidia-cudnn-cu11==9.10.2.21"
    (note,) = found["notes"]
    assert "torch==2.12.1" in note and "/cu126" in note
    assert "torch==2.15.0" in found["newer"][0]["reason"] and "cuDNN" in found["newer"][1]["reason"]


def test_a_scan_that_cannot_look_says_so(index, libraries):
    assert "no wheel of nothing" in index.find("nothing", "--sm", "35", code=2).stderr
    assert "--offline" in index.find("sample", "--sm", "35", "--offline", code=2).stderr
    index.add("1.0", libraries[35])
    index.wheels[f"sample-2.0-{LINUX}.whl"] = None
    assert "cannot download sample==2.0" in index.find("sample", "--sm", "35", code=3).stderr
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://name:secret@127.0.0.1:{closed.getsockname()[1]}/simple"
        index.env |= {"PIP_INDEX_URL": address, "PIP_RETRIES": "1"}
        error = index.find("sample", "--sm", "35", code=3).stderr
    assert "cannot list" in error and "secret" not in error
    index.env["PATH"] = "/nonexistent"
    assert "needs pip" in index.find("sample", "--sm", "35", code=3).stderr


def test_the_maintainers_script_makes_a_table_that_find_reads(index, libraries, tmp_path):
    for minor in range(12):
        index.add(f"1.{minor}.0", libraries[35 if minor <= 6 else 70], name="xgboost")
    index.wheels[f"xgboost-1.12.0-{LINUX}.whl"] = None
    tables = tmp_path / "catalog/toolchains/knowledge/releases"
    tables.mkdir(parents=True)
    shutil.copy(ROOT / "toolchains/knowledge/releases/xgboost.yaml", tables)
    script = ROOT / "toolchains/tools/measure_releases.py"
    places = ["--scans", tmp_path / "scans", "--tables", tables, "--oldgpu", PROGRAM]
    environment = {**os.environ, **index.env, "OLDGPU_HOME": str(index.home)}
    subprocess.run(
        [TOOLS / "python", "-B", script, *places, "xgboost"], env=environment, check=True
    )
    assert {"1.6.0", "1.7.0"} <= set(index.fetched) and len(index.fetched) < 9
    assert "unknown: [1.12.0]" in (tables / "xgboost.yaml").read_text()
    found = answer("find", "xgboost", "--sm", "37", "--catalog", tmp_path / "catalog")
    assert (found["version"], found["source"]) == ("1.6.0", "measured")
    assert found["command"] == 'pip install xgboost==1.6.0 "numpy<2"'
    assert {release["source"] for release in found["newer"]} == {"measured", "inferred", "unknown"}
