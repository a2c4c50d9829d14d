"""A lock file outlives its release, and is code."""

import json
import shutil
import subprocess

import pytest
from conftest import (
    CACHE,
    DEMO,
    FIXTURES,
    ROOT,
    answer,
    archive_origin,
    needs_namespaces,
    oldgpu,
    sha256,
    tar_of,
    unpack,
)

STORED = FIXTURES / "stored"
PATCH = (
    "diff --git a/new b/new\nnew file mode 100644\n--- /dev/null\n+++ b/new\n@@ -0,0 +1 @@\n+{}\n"
)


def repeat(lock, out, *more, **options):
    return oldgpu("build", "--lock", lock, "--out", out, *more, **options)


def edited(lock, change):
    content = json.loads(lock.read_text())
    change(content)
    copy = lock.parent.parent / "edited.lock.json"
    copy.write_text(json.dumps(content))
    return copy


@pytest.fixture
def built(project):
    """A finished build with a patch, a script and a binary file."""
    (project.catalog / "patches/sample").mkdir(parents=True)
    (project.catalog / "patches/sample/a.patch").write_text(PATCH.format("patched"))
    (project.folder / "copy.sh").write_text('cp new "$1" "$2"\n')
    (project.folder / "data").write_bytes(b"\xff\0\r\n")
    project.recipe["patches"] = [{"file": "a.patch", "because": "a test"}]
    project.recipe["checks"] = [{"name": "runs", "run": ["${installed}/program", "--cpu"]}]
    project.steps.append(
        {"name": "copy", "run": ["sh", "${recipe}/copy.sh", "${recipe}/data", "${out}"]}
    )
    project.build()
    return project


@needs_namespaces
def test_a_lock_file_gives_the_same_bytes_whatever_became_of_the_catalog(built, tmp_path):
    def again(*more):
        out = tmp_path / "again"
        shutil.rmtree(out, ignore_errors=True)
        repeat(built.lock(), out, *more)
        for file in (built.artifact(), built.lock()):
            assert (out / file.name).read_bytes() == file.read_bytes()
        assert json.loads(next(out.glob("*.manifest.json")).read_text())["verification"]["checks"]

    changes = [
        lambda: built.recipe["env"].append({"set": {"NEW": "1"}}),
        lambda: built.steps[0].update(name="renamed"),
        lambda: built.recipe.update(options=[{"name": "new", "values": ["a"], "about": "new"}]),
        lambda: (built.catalog / "patches/sample/a.patch").write_text(PATCH.format("other")),
        lambda: (built.source / "more").write_text(""),
        lambda: built.recipe["versions"][0].update(version="2.0"),
    ]
    for change in changes:
        change()
        built.arguments()
        again("--catalog", built.catalog)
    again("--no-cache")


def test_flags_may_not_contradict_it(built, tmp_path):
    assert "has the targets sm_35" in repeat(built.lock(), tmp_path, "--sm", "37", code=2).stderr
    assert (
        "pins another source" in repeat(built.lock(), tmp_path, "--source", tmp_path, code=2).stderr
    )
    assert "needs driver 450" in repeat(built.lock(), tmp_path, "--driver", "418.39", code=1).stderr


def test_the_users_source_must_be_the_pinned_one(project, tmp_path):
    source = shutil.copytree(project.source, tmp_path / "mine")
    (source / "own").write_text("")
    project.build("--source", source)
    plan = ("plan", "--lock", project.lock(), "--catalog", project.catalog)
    empty = {"OLDGPU_HOME": tmp_path / "empty"}
    oldgpu(*plan, "--source", source, env=empty)
    assert "give it with --source" in oldgpu(*plan, env=empty, code=1).stderr
    (source / "new").write_text("")
    assert (
        "is not the source that the lock file pins"
        in oldgpu(*plan, "--source", source, code=1).stderr
    )
    assert not (tmp_path / "empty").exists()


def test_foreign_code_needs_the_sandbox_or_consent(built, tmp_path):
    env = {"OLDGPU_NO_SANDBOX": "1"}
    repeat(built.lock(), tmp_path / "ours", "--catalog", built.catalog, env=env)
    step = {"name": "reach out", "run": ["touch", str(tmp_path / "reached")]}
    lock = edited(built.lock(), lambda content: content["builds"][0]["steps"].append(step))
    error = repeat(lock, tmp_path / "a", "--catalog", built.catalog, env=env, code=2).stderr
    assert "sample: steps" in error
    assert "--trust-lock" in error
    assert not (tmp_path / "reached").exists()
    repeat(lock, tmp_path / "a", "--trust-lock", env=env)
    assert (tmp_path / "reached").exists()


@needs_namespaces
def test_foreign_code_reaches_nothing_outside_its_build(built, tmp_path):
    script = (
        f"touch {tmp_path}/reached 2>/dev/null || :; touch /oldgpu/ccache/left 2>/dev/null || :"
    )

    def add_code(content):
        build = content["builds"][0]
        content["files"][sha256(script.encode())] = {"text": script}
        build["source"]["finish"] = {"file": "x.sh", "sha256": sha256(script.encode())}
        build["steps"].append({"name": "try", "run": ["sh", "-c", script]})
        build["checks"].append({"name": "tries", "run": ["sh", "-c", script], "gpu": False})

    repeat(edited(built.lock(), add_code), tmp_path / "again")
    assert not (tmp_path / "reached").exists()
    assert not (CACHE / "v1/ccache/left").exists()

    by_path = edited(
        built.lock(), lambda content: content["builds"][0]["check_packages"].append("./code")
    )
    assert "pip would run './code'" in repeat(by_path, tmp_path / "again", code=2).stderr


def test_no_path_in_it_leaves_the_build(built, tmp_path):
    def build_of(change):
        return edited(built.lock(), lambda content: change(content["builds"][0]))

    changes = [
        lambda build: build["scripts"][0].update({"as": "../../x"}),
        lambda build: build["patches"][0].update(file="/etc/x"),
        lambda build: build["steps"][0].update({"in": "../.."}),
        lambda build: build["steps"][0].update(
            expect=[{"file": "/etc/passwd", "matches": "", "because": ""}]
        ),
        lambda build: build["source"].update(links={"../x": "y"}),
        lambda build: build["source"]["pieces"][0].update(take={".": "../x"}),
        lambda build: build["source"]["pieces"][0].update(sha256="../../x"),
        lambda build: build.update(recipe="../x"),
        lambda build: build.update(local_version="a/../../b"),
    ]
    for change in changes:
        assert "not a lock file" in repeat(build_of(change), tmp_path / "again", code=2).stderr
    (tmp_path / "theirs").write_text("")
    through_link = build_of(
        lambda build: build["source"].update(links={"a": str(tmp_path), "a/theirs": "x"})
    )
    assert (
        "leads outside" in repeat(through_link, tmp_path / "again", "--trust-lock", code=2).stderr
    )
    assert not (tmp_path / "theirs").is_symlink()


def test_a_carried_file_must_have_its_hash(built, tmp_path):
    def damage(content):
        content["files"][content["builds"][0]["patches"][0]["sha256"]]["text"] += "\n"

    assert "a.patch is damaged" in repeat(edited(built.lock(), damage), tmp_path, code=2).stderr


def test_no_secret_of_an_address_is_written_or_shown(project, serve, tmp_path):
    data = tar_of({"top/demo.cu": DEMO})
    url = serve(lambda request: request.send(data, 200 if "jwt=SECRET" in request.path else 403))
    url = url.replace("://", "://me:SECRET@") + "/a.tar.gz?sig=SECRET&jwt=SECRET"
    project.origins[:] = [archive_origin("web", url, data)]
    project.recipe["env"].append({"set": {"INDEX": "https://index.invalid/simple?any=SECRET"}})
    said = [
        project.build("-v"),
        oldgpu(*project.arguments("plan")),
        oldgpu(*project.arguments("plan"), "--json"),
    ]
    written = [file.read_text() for file in project.out.glob("*.json")] + [
        project.file("oldgpu.json").decode()
    ]
    for text in written + [result.stdout + result.stderr for result in said]:
        assert "SECRET" not in text
    assert list(CACHE.glob("v1/*/*SECRET*")) == []

    # The catalog has what the lock file leaves out.
    for entry in [CACHE / "v1/downloads" / sha256(data), *CACHE.glob("v1/pieces/a.tar.gz-*")]:
        shutil.rmtree(entry)
    assert (
        "leaves out part of this address" in repeat(project.lock(), tmp_path / "a", code=1).stderr
    )
    repeat(project.lock(), tmp_path / "a", "--catalog", project.catalog, "--no-cache")


@pytest.mark.parametrize("unsandboxed", ["", "1"])
def test_the_released_lock_of_the_demo_builds(tmp_path, unsandboxed):
    lock = STORED / "demo-schema-1.lock.json"
    built = answer(
        "build", "--lock", lock, "--out", tmp_path, env={"OLDGPU_NO_SANDBOX": unsandboxed}
    )
    assert [check["on"] for check in built["builds"][0]["verification"]["checks"]] == ["cpu"]
    assert built["builds"][0]["artifact"].endswith("demo-1.0+cu118.sm35.tar.gz")


def test_a_released_catalog_and_its_lock_build(tmp_path):
    catalog = shutil.copytree(STORED / "catalog", tmp_path / "catalog")
    lock = STORED / "hello-schema-1.lock.json"
    by_name = ("build", "hello", "--gpu", "The lab's own card", "--catalog", catalog)
    artifacts = [answer(*by_name, "--out", tmp_path / "a")["builds"][0]["artifact"]]

    error = oldgpu("plan", "--lock", lock, env={"OLDGPU_HOME": tmp_path / "empty"}, code=1).stderr
    assert "patches/hello/greeting.patch" in error
    assert "--catalog" in error
    # Its files are found by their hashes, wherever they have moved.
    (catalog / "patches/hello/greeting.patch").rename(catalog / "patches/old.patch")
    (catalog / "patches/hello/greeting.patch").write_text(PATCH.format("new"))
    artifacts.append(
        answer(
            "build", "--lock", lock, "--catalog", catalog, "--trust-lock", "--out", tmp_path / "b"
        )["builds"][0]["artifact"]
    )
    for number, artifact in enumerate(artifacts):
        assert (
            subprocess.check_output([unpack(artifact, tmp_path / str(number)) / "hello"])
            == b"hello, lab\n"
        )


@pytest.mark.parametrize("name", ["demo", "torchvision"])
def test_a_released_manifest_gives_its_plan(name, tmp_path):
    file = STORED / f"{name}-schema-1.manifest.json"
    stored = json.loads(file.read_text())["plan"]
    plan = answer("plan", "--lock", file, env={"OLDGPU_HOME": tmp_path})
    for was, now in zip(stored["builds"], plan["builds"], strict=True):
        for key in ("recipe", "version", "source", "libraries", "env"):
            assert now[key] == was[key]
        for key, field in (("patches", "sha256"), ("scripts", "sha256"), ("steps", "run")):
            assert [entry[field] for entry in now[key]] == [entry[field] for entry in was[key]]
        assert now["checks"]


def test_every_released_patch_and_script_is_still_in_the_catalog():
    folders = [ROOT / name for name in ("patches", "recipes", "toolchains")]
    present = {
        sha256(file.read_bytes())
        for folder in folders
        for file in folder.rglob("*")
        if file.is_file()
    }
    lines = (STORED / "files-schema-1.sha256").read_text().splitlines()
    assert [line for line in lines if line.split()[0] not in present] == []
