import json
import os

import pytest
from conftest import DEMO, ROOT, answer, archive_origin, oldgpu, sha256, tar_of


def test_a_download_is_retried_and_resumed(project, serve):
    data = tar_of({"top/demo.cu": DEMO})
    asked = []

    def respond(request):
        asked.append(request.headers["Range"])
        if len(asked) <= 2:
            request.send(b"later", [429, 503][len(asked) - 1])
        elif len(asked) == 3:
            request.send(data[:9000], headers={"Content-Length": len(data)})
        else:
            request.send(
                data[9000:], 206, {"Content-Range": f"bytes 9000-{len(data) - 1}/{len(data)}"}
            )

    project.origins[:] = [archive_origin("web", serve(respond) + "/a.tar.gz", data)]
    project.build()
    assert asked == [None, None, None, "bytes=9000-"]


def test_a_download_that_stalls_is_dropped_and_resumed(project, serve):
    data = tar_of({"top/demo.cu": DEMO})

    def respond(request):
        if request.headers["Range"] == "bytes=9000-":
            rest = f"bytes 9000-{len(data) - 1}/{len(data)}"
            request.send(data[9000:], 206, {"Content-Range": rest})
        else:
            request.send(data[:9000], headers={"Content-Length": len(data)})
            request.rfile.read()  # Until oldgpu hangs up.

    project.origins[:] = [archive_origin("web", serve(respond) + "/a.tar.gz", data)]
    assert "Timeout was reached; trying again" in oldgpu("-v", *project.arguments()).stderr


def test_bad_origins_are_passed_over_and_never_used(project, serve):
    data = tar_of({"top/demo.cu": DEMO})
    pages = {"/gone": (b"", 404), "/login": (b"<html>Sign in</html>", 200), "/good": (data, 200)}
    server = serve(lambda request: request.send(*pages[request.path]))
    secret = server.replace("//", "//me:hunter2@")
    project.origins[:] = [archive_origin(path[1:], secret + path, data) for path in pages]
    assert "is not the pinned file" in project.build("--origin", "login", code=3).stderr
    log = project.build().stderr
    assert "answered 404; trying the login origin" in log
    assert project.manifest()["origin"] == "good"
    assert "hunter2" not in log + "".join(file.read_text() for file in project.out.glob("*.json"))


def test_offline_lists_all_that_is_missing(tmp_path):
    error = oldgpu(
        "build",
        "demo",
        "--sm",
        "35",
        "--offline",
        "--out",
        tmp_path,
        env={"OLDGPU_HOME": tmp_path},
        code=3,
    ).stderr
    assert "nvidia-cuda-toolkit_11.8" in error
    assert "gxx-11.4" in error


def test_a_debian_source_comes_from_the_mirror(project, serve):
    data = tar_of({"top/demo.cu": DEMO})
    path = "main/s/sample/sample_1.0+dfsg.orig.tar.gz"
    mirror = serve(lambda request: request.send(data if request.path == f"/pool/{path}" else b""))
    project.build()  # The toolkit comes from the real mirror.
    project.origins[:] = [archive_origin("debian", path, data, "debian")]
    project.build(env={"OLDGPU_DEBIAN_MIRROR": mirror})
    assert project.manifest()["origin"] == "debian"
    assert "127.0.0.1" not in json.dumps(project.manifest())


@pytest.mark.parametrize("through_link", [False, True])
def test_an_archive_cannot_write_outside_its_folder(project, serve, tmp_path, through_link):
    if through_link:
        data = tar_of({"top/link/escaped": b"x"}, {"top/link": str(tmp_path)})
    else:
        data = tar_of({f"top/{'../' * 20}{tmp_path}/escaped": b"x"})
    project.origins[:] = [
        archive_origin("web", serve(lambda request: request.send(data)) + "/a.tgz", data)
    ]
    assert "leads outside its folder" in project.build(code=2).stderr
    assert not (tmp_path / "escaped").exists()


def test_a_users_tree_is_patched_in_a_copy(project, tmp_path):
    patches = project.catalog / "patches/sample"
    patches.mkdir(parents=True)
    (patches / "a.patch").write_text((ROOT / "patches/demo/no-ldg.patch").read_text())
    project.recipe["patches"] = [{"file": "a.patch", "because": "a test"}]
    project.steps.append({"name": "look", "run": ["sh", "-c", "! grep __ldg demo.cu && touch new"]})
    tree = tmp_path / "my tree"
    tree.mkdir()
    (tree / "demo.cu").write_bytes(DEMO)
    project.build("--source", tree)
    assert {file.name: file.read_bytes() for file in tree.iterdir()} == {"demo.cu": DEMO}
    assert project.manifest()["origin"] == "local"

    (tree / "demo.cu").write_bytes(DEMO.replace(b"unsigned sum", b"int sum"))
    error = project.build("--source", tree, code=3).stderr
    assert "patches/sample/a.patch does not apply to demo.cu\n  hunk @@ -" in error


@pytest.mark.parametrize("given_as_file", [False, True])
def test_a_runfile_is_unpacked_and_never_run(project, serve, tmp_path, given_as_file):
    """The fixture has a runfile's shape. It is no evidence for NVIDIA's own files."""
    payload = tar_of(
        {
            "./builds/cuda_nvcc/bin/nvcc": b"compiler",
            "./builds/cuda_nvcc/nvvm/bin/cicc": b"cicc",
            "./builds/libcublas/targets/x86_64-linux/include/cublas.h": b"header",
            "./builds/NVIDIA-Linux-x86_64-470.82.01.run": b"driver",
        }
    )
    runfile = b'#!/bin/sh\noffset=`head -n 3 "$0" | wc -c`\nexit 1\n' + payload
    (tmp_path / "cuda.run").write_bytes(runfile)
    url = serve(lambda request: request.send(b"" if given_as_file else runfile)) + "/cuda.run"
    real = (ROOT / "toolchains/cuda/11.4.yaml").read_text()
    words = real.split()
    for key, value in (("url:", url), ("sha256:", sha256(runfile))):
        real = real.replace(words[words.index(key) + 1], value)
    (project.catalog / "toolchains/cuda").mkdir(parents=True)
    # With the GCC that the other tests have installed.
    (project.catalog / "toolchains/cuda/11.4.yaml").write_text(real.replace("<=10", "<=11"))
    project.arguments()

    given = ["--toolkit", tmp_path / "cuda.run"] if given_as_file else []
    path = answer("toolchain", "install", "11.4", "--catalog", project.catalog, *given)["path"]
    assert sorted(os.listdir(path)) == ["bin", "include", "lib64", "nvvm", "targets"]
    with open(f"{path}/include/cublas.h") as header:
        assert header.read() == "header"
