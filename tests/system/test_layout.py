import json
import re
import runpy
import subprocess

from conftest import ROOT, answer, oldgpu

SOURCES = sorted((ROOT / "orchestrator").glob("*/*.[ch]pp"))


def test_includes_go_one_way():
    cmake = (ROOT / "orchestrator/CMakeLists.txt").read_text()
    allowed = {}
    for name, uses in re.findall(r"^oldgpu_module\((\w+)(?: USES ([a-z ]+))?", cmake, re.MULTILINE):
        assert set(uses.split()) <= set(allowed), f"{name} uses a module that comes after it"
        allowed[name] = {name, *uses.split()}
    assert set(allowed) == {source.parent.name for source in SOURCES}
    for source in SOURCES:
        included = set(re.findall(r'#include "(\w+)/', source.read_text()))
        assert included <= allowed[source.parent.name], source


def test_each_library_and_printing_have_one_home():
    homes = {"<yaml-cpp/": "catalog", "<git2": "net", "<curl/": "net", "fmt::print(": "cli"}
    for text, module in homes.items():
        assert {source.parent.name for source in SOURCES if text in source.read_text()} == {module}


def test_no_framework_is_named_in_the_orchestrator():
    names = re.compile("torch|kaldi|llama|faiss|tensorflow", re.IGNORECASE)
    assert [source for source in SOURCES if names.search(source.read_text())] == []


def test_the_table_of_recipes_is_current():
    assert oldgpu("list", "--markdown").stdout in (ROOT / "docs/recipes.md").read_text()


def test_each_framework_that_is_called_built_has_that_builds_record():
    """A record of a build with other inputs is history, and no evidence for today's recipe."""
    inputs_of = runpy.run_path(ROOT / "toolchains/tools/record.py")["inputs_of"]
    shown = []
    for file in ROOT.glob("recipes/*/records/*.json"):
        record = json.loads(file.read_text())
        assert record["result"]["verdict"] == "pass" and record["result"]["checks"]
        assert len(file.read_text()) < 4000, "a record is short, and no copy of the plan"
        name, version, targets = record["recipe"], record["version"], record["targets"]
        same = ("--sm", ",".join(map(str, targets)), "--cuda", record["toolchain"]["cuda"])
        plan = answer("plan", f"{name}@{version}", *same, "--origin", record["origin"])
        if inputs_of(plan["builds"][-1]) == record.get("inputs"):
            assert plan["builds"][-1]["evidence"] in ("built", "ran"), file
            shown += [(name, record["toolchain"]["cuda"], sm) for sm in map(int, targets)]
    line = r'(?s)level: (?:built|ran)\b.*?cuda: "([\d.]+)".*?sm: (\[.*?\])'
    claimed = [
        (folder.name, cuda, sm)
        for folder in ROOT.glob("recipes/*")
        for file in folder.rglob("*.yaml")
        for cuda, targets in re.findall(line, file.read_text())
        for sm in json.loads(targets)
        if folder.name != "demo"
    ]
    assert sorted(claimed) == sorted(shown)


def test_scripts_can_run():
    for script in ("oldgpu", "tests/run", ".ci/run", "toolchains/bootstrap"):
        subprocess.run(["test", "-x", ROOT / script], check=True)
