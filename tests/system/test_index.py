import functools
import html.parser
import http.server
import json
import random
import shutil
import subprocess
import sys
import threading
import zipfile
from urllib.parse import unquote, urldefrag

import pytest
from conftest import FIXTURES, TOOLS, answer, in_toolchain, oldgpu, sha256

PYTHON = f"cp3{sys.version_info.minor}"
ODD = "<b>José's & co #1 $(x) 100%"


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    """A real library for each of two GPUs."""
    folder = tmp_path_factory.mktemp("code")
    (folder / "k.cu").write_text("__global__ void kernel(int* x) { *x = 1; }")
    each = (
        "nvcc -Xcompiler -fPIC -gencode=arch=compute_$n,code=sm_$n -c k.cu; g++ -shared k.o -o $n"
    )
    in_toolchain(folder, f"for n in 37 61; do {each}; done")
    return {sm: (folder / str(sm)).read_bytes() for sm in (37, 61)}


def wheel(folder, name, version, library=None, requires=(), tag="py3-none-linux_x86_64", more=""):
    info = f"{name}-{version}.dist-info"
    headers = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{more}"
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}-{version}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as files:
        files.writestr(f"{name}/__init__.py", f"origin = {folder.name!r}\n")
        if library:
            files.writestr(f"{name}/kernels.so", library)
        files.writestr(
            f"{info}/METADATA", headers + "".join(f"Requires-Dist: {r}\n" for r in requires)
        )
        files.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n")
        files.writestr(f"{info}/RECORD", "")
    return path


class Page(html.parser.HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(file.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "a":
            self.links.append(dict(attributes))

    def handle_data(self, data):
        self.text += data


def offered(folder, sm):
    """The files that pip can reach from one GPU's index, each with the right hash."""
    root, names = folder / f"simple/sm_{sm}", set()
    for project in Page(root / "index.html").links:
        for link in Page(root / project["href"] / "index.html").links:
            path, digest = urldefrag(link["href"])
            file = root / project["href"] / unquote(path)
            assert digest == "sha256=" + sha256(file.read_bytes())
            names.add(file.name.partition("-py3")[0])
    return names


def pins(result, sm):
    (gpu,) = [gpu for gpu in result["gpus"] if gpu["sm"] == sm]
    return [install["command"].split()[4:] for install in gpu["installs"]]


@pytest.fixture
def share():
    """Serves a folder on loopback, as any web server would."""
    servers = []

    def start(folder):
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
        servers.append(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=servers[-1].serve_forever, args=[0.01], daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def lab(tmp_path, code):
    """Two GPUs' wheels, those for sm_35 really retargeted, and somebody else's for sm_61."""
    folder = tmp_path / ODD / "lab"
    frame = wheel(tmp_path / "lab", "frame", "2.0", code[37], ["helper"])
    vision = wheel(tmp_path / "lab", "frame_vision", "0.5", None, ["frame==2.0"])
    oldgpu("retarget", frame, vision, "--sm", "35", "--out", folder / ODD)
    wheel(folder, "frame", "2.1+cu118.sm61", code[61], ["helper"])
    wheel(folder, "extension", "1.0", code[61])
    return folder


def pip(line, competitor, folder):
    """Runs the line in a new environment. Gives each package's version and origin."""
    subprocess.run([sys.executable, "-m", "venv", "--clear", "--without-pip", folder], check=True)
    settings = {"INDEX_URL": competitor, "PYTHON": folder / "bin/python", "NO_CACHE_DIR": "1"}
    settings |= {"CONFIG_FILE": "/dev/null", "DISABLE_PIP_VERSION_CHECK": "1"}
    env = {"PATH": f"{TOOLS}:/bin", **{f"PIP_{name}": value for name, value in settings.items()}}
    subprocess.run(["/bin/sh", "-c", line], env=env, check=True, capture_output=True, text=True)
    found = {}
    for info in folder.glob("lib/python3.*/site-packages/*.dist-info"):
        name, version = info.stem.split("-")
        found[name] = (version, (info.parent / name / "__init__.py").read_text().split("'")[1])
    return found


@pytest.fixture
def competitor(tmp_path, share):
    """An index with the same and newer versions, and what the lab's wheels need."""
    releases = {"frame": ["2.0", "2.0+cu999", "2.1", "9.0"], "frame_vision": ["0.5", "9.0"]}
    for name, versions in (releases | {"helper": ["1.0"], "extension": ["1.0"]}).items():
        for version in versions:
            # pip prefers this tag to the lab's.
            made = wheel(tmp_path / "pypi", name, version, tag=f"{PYTHON}-{PYTHON}-linux_x86_64")
            (made.parent / name.replace("_", "-")).mkdir(exist_ok=True)
            made.rename(made.parent / name.replace("_", "-") / made.name)
    return share(tmp_path / "pypi")


@pytest.mark.parametrize("by_web", [False, True])
def test_plain_pip_takes_each_cards_wheels_and_the_rest_from_elsewhere(
    lab, competitor, share, tmp_path, by_web
):
    address = ["--url", share(tmp_path) + "/a lab"] if by_web else []
    result = answer("index", lab, *address)
    if by_web:
        lab.rename(tmp_path / "a lab")
    kepler, pascal = (gpu["installs"][0]["command"] for gpu in result["gpus"])
    assert pip(kepler, competitor, tmp_path / "env") == {
        "frame": ("2.0+cu118.sm35", "lab"),
        "frame_vision": ("0.5+sm35", "lab"),
        "helper": ("1.0", "pypi"),
    }
    assert pip(pascal, competitor, tmp_path / "env") == {
        "frame": ("2.1+cu118.sm61", "lab"),
        "extension": ("1.0", "lab"),
        "helper": ("1.0", "pypi"),
    }


def test_pip_refuses_a_wheel_that_changed_after_indexing(lab, competitor, tmp_path):
    line = answer("index", lab)["gpus"][1]["installs"][0]["command"]
    wheel(lab, "frame", "2.1+cu118.sm61")
    with pytest.raises(subprocess.CalledProcessError) as failure:
        pip(line, competitor, tmp_path / "env")
    assert "DO NOT MATCH THE HASHES" in failure.value.stderr


def test_no_index_has_another_cards_wheel(lab, code):
    wheel(lab, "frame", "2.0+cu118.sm37", code[37])
    wheel(lab, "helper", "1.0", tag="py3-none-any")
    oldgpu("index", lab)
    assert offered(lab, 35) == {"frame-2.0+cu118.sm35", "frame_vision-0.5+sm35", "helper-1.0"}
    assert offered(lab, 37) == {"frame-2.0+cu118.sm37", "helper-1.0"}
    assert offered(lab, 61) == {"frame-2.1+cu118.sm61", "extension-1.0", "helper-1.0"}


def test_the_page_has_each_cards_line_and_proof_and_names_stay_text(lab, demo):
    shutil.copytree(demo, lab / "demo")
    (manifest,) = lab.glob("demo/*.manifest.json")
    record = json.loads(manifest.read_text())
    record["verification"]["checks"].append({"name": ODD + " ${gpus}", "on": "cpu"})
    record["plan"]["builds"][0]["without"].append({"feature": "cuDNN", "because": "it has none"})
    manifest.write_text(json.dumps(record))
    wheel(lab, "strict", "1+sm61", more='Requires-Python: >=3,<4"><b>\n')
    result = answer("index", lab)
    page = Page(lab / "index.html")
    for gpu in result["gpus"]:
        assert gpu["installs"][0]["command"] in page.text
    for words in ["Tesla K40c", "GeForce GTX 1080", "1 of its 1 CUDA modules have code for sm_35"]:
        assert words in page.text
    for words in ["Retargeted from frame-2.0-py3", "Not run on a GPU", ODD + " ${gpus}"]:
        assert words in page.text
    assert "Built without cuDNN" in page.text
    files = [lab / unquote(link["href"]) for link in page.links if link["href"][0] != "#"]
    assert all(file.is_file() for file in files) and any(file.suffix == ".gz" for file in files)
    assert all("b" not in Page(file).tags for file in lab.rglob("index.html"))
    (link,) = Page(lab / "simple/sm_61/strict/index.html").links
    assert link["data-requires-python"] == '>=3,<4"><b>'


def test_what_is_not_what_it_says_is_left_out(lab, code, demo):
    wheel(lab, "liar", "1.0+sm35", code[61])
    wheel(lab, "renamed", "1.0").rename(lab / "renamed-1.0+sm35-py3-none-linux_x86_64.whl")
    wheel(lab, "orphan", "1.0+sm35", requires=["frame==2.1"])
    shutil.copytree(demo, lab / "demo")
    with next(lab.glob("demo/*.tar.gz")).open("ab") as file:
        file.write(b"\0")
    result = answer("index", lab, code=1)
    reasons = {one["path"][:4]: one["reason"] for one in result["left_out"]}
    assert "sm_35" in reasons.pop("liar")
    assert "should be renamed-1.0-py3" in reasons.pop("rena")
    assert "needs frame 2.1" in reasons.pop("orph")
    assert "changed since its manifest" in reasons.pop("demo")
    assert reasons == {}
    assert offered(lab, 35) == {"frame-2.0+cu118.sm35", "frame_vision-0.5+sm35"}


def test_a_wheel_comes_with_the_one_that_it_was_compiled_against(tmp_path):
    """Its metadata takes any version; a manifest of release 0.1 says which."""
    record = json.loads((FIXTURES / "stored/torchvision-schema-1.manifest.json").read_text())

    def built(recipe, *arguments, **options):
        file = wheel(tmp_path, *arguments, **options)
        artifact = {"file": file.name, "sha256": sha256(file.read_bytes())}
        text = json.dumps(record | {"recipe": recipe, "artifact": artifact})
        (tmp_path / f"{recipe}.manifest.json").write_text(text)

    built("torchvision", "torchvision", "0.21.0+cu118.sm35", requires=["torch"])
    wheel(tmp_path, "torch", "2.7.1+cu118.sm35")
    assert "against pytorch 2.6.0" in answer("index", tmp_path, code=1)["left_out"][0]["reason"]
    built("pytorch", "torch", "2.6.0+cu118.sm35")
    assert pins(answer("index", tmp_path), "35") == [
        ["torch==2.7.1+cu118.sm35"],
        ["torch==2.6.0+cu118.sm35", "torchvision==0.21.0+cu118.sm35"],
    ]


def test_each_system_and_python_has_its_line(tmp_path):
    for tag in ("cp310-cp310-linux_x86_64", "cp311-cp311-linux_x86_64"):
        wheel(tmp_path, "frame", "2.0+sm35", tag=tag)
    wheel(tmp_path, "frame", "1.9+sm35", tag="cp39-cp39-linux_x86_64")
    wheel(tmp_path, "frame", "1.8+sm35", tag="cp310-cp310-win_amd64")
    (gpu,) = answer("index", tmp_path)["gpus"]
    assert [(one["os"], one["python"], one["command"].split()[-1]) for one in gpu["installs"]] == [
        ("linux", ["3.9"], "frame==1.9+sm35"),
        ("linux", ["3.10", "3.11"], "frame==2.0+sm35"),
        ("windows", ["3.10"], "frame==1.8+sm35"),
    ]


@pytest.mark.parametrize("seed", range(10))
def test_every_line_can_be_installed_and_every_wheel_is_accounted_for(tmp_path, seed):
    dice = random.Random(seed)
    needs = {}
    for rank in range(4):
        for version in dice.sample(range(3), dice.randint(1, 3)):
            under = {f"p{other}": dice.randrange(3) for other in range(rank) if dice.random() < 0.4}
            needs[f"p{rank}=={version}+sm35"] = {f"{name}=={v}+sm35" for name, v in under.items()}
            requires = [f"{name}=={v}" for name, v in under.items()]
            wheel(tmp_path, f"p{rank}", f"{version}+sm35", requires=requires)
    result = answer("index", tmp_path, code=None)
    lines = pins(result, "35")
    for line in lines:
        assert len({pin[:2] for pin in line}) == len(line)
        assert all(needs[pin] <= set(line) for pin in line)
    left_out = {"==".join(one["path"].split("-")[:2]) for one in result["left_out"]}
    assert left_out == set(needs) - {pin for line in lines for pin in line}

    def closure(pin):
        return {pin}.union(*map(closure, needs.get(pin, ())))

    for pin in left_out:
        assert not closure(pin) <= set(needs) or len({p[:2] for p in closure(pin)}) < len(
            closure(pin)
        )


def test_indexing_again_drops_what_is_gone_and_keeps_what_is_not_ours(tmp_path):
    wheel(tmp_path, "frame", "1+sm35")
    gone = wheel(tmp_path, "frame", "1+sm61")
    oldgpu("index", tmp_path)
    gone.unlink()
    (tmp_path / "simple/index.html").write_text("mine")
    oldgpu("index", tmp_path)
    assert sorted(file.name for file in (tmp_path / "simple").iterdir()) == ["index.html", "sm_35"]

    (tmp_path / "index.html").write_text("mine")
    wheel(tmp_path, "more", "1+sm35")
    assert "is in the way" in oldgpu("index", tmp_path, code=3).stderr
    assert (tmp_path / "index.html").read_text() == "mine"
    assert offered(tmp_path, 35) == {"frame-1+sm35"}


def test_other_peoples_wheels_are_indexed_for_the_gpus_that_are_named(tmp_path, code):
    wheel(tmp_path, "frame", "1.0+cu118", code[61])
    assert "--sm" in oldgpu("index", tmp_path, code=1).stderr
    assert list(tmp_path.glob("*.html")) == []
    assert pins(answer("index", tmp_path, "--gpu", "GTX 1080"), "61") == [["frame==1.0+cu118"]]
    assert (
        "nothing in the folder is for sm_35" in oldgpu("index", tmp_path, "--sm=35", code=1).stderr
    )


@pytest.mark.parametrize(
    "url", ["lab.example", "https://me:SECRET@lab.example", "http://a/?SECRET"]
)
def test_an_address_that_is_not_plain_is_refused(tmp_path, url):
    assert "SECRET" not in oldgpu("index", tmp_path, "--url", url, code=2).stderr


@pytest.mark.parametrize("name", ["half-1+sm35-py3-none-any.whl", "half.manifest.json"])
def test_a_damaged_file_is_named_and_nothing_is_written(tmp_path, name):
    whole = wheel(tmp_path, "frame", "1+sm35")
    (tmp_path / name).write_bytes(whole.read_bytes()[:100] if "whl" in name else b'{"plan": [')
    assert name in oldgpu("index", tmp_path, code=2).stderr
    assert list(tmp_path.rglob("*.html")) == []
