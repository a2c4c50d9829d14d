import os
import shutil
import subprocess

from conftest import ROOT, TOOLS, answer, environment, oldgpu, unpack


def test_the_release_tarball_builds_demo_from_anywhere(demo, tmp_path):
    cpack = [
        TOOLS / "cpack",
        "--config",
        ROOT / "build/CPackConfig.cmake",
        "-B",
        tmp_path / "packed",
    ]
    subprocess.run(cpack, cwd=tmp_path, check=True, capture_output=True)
    (tarball,) = (tmp_path / "packed").glob("*.tar.gz")
    glibc = answer("verify", tarball, "--sm", "35", code=1)["needs"]["glibc"]
    assert int(glibc.split(".")[1]) <= 17

    program = unpack(tarball, tmp_path / "a folder") / "bin/oldgpu"
    loaded = subprocess.check_output(["ldd", program], text=True)
    assert str(ROOT / "build/env") not in loaded
    assert os.access(program.parents[1] / "libexec/oldgpu/micromamba", os.X_OK)
    build = [program, "build", "demo", "--sm", "35", "--no-cache"]
    subprocess.run(build, cwd=tmp_path, env=environment(PATH="/usr/bin:/bin"), check=True)
    assert list((tmp_path / "out").glob("demo-*.tar.gz"))


def test_a_clone_sets_itself_up_and_builds_demo_from_anywhere(demo, tmp_path):
    clone = tmp_path / "José's clone"
    subprocess.run([TOOLS / "git", "clone", "--quiet", ROOT.as_uri(), clone], check=True)
    build = [clone / "oldgpu", "build", "demo", "--sm", "35", "--no-cache"]
    subprocess.run(build, cwd=tmp_path, env=environment(CXX="/bin/false"), check=True)
    assert answer("verify", *tmp_path.glob("out/*.tar.gz"), "--sm", "35")["verdict"] == "pass"
    shutil.rmtree(clone)


def test_the_recipe_in_the_docs_builds(tmp_path):
    folder = tmp_path / "my-catalog/recipes/hello"
    (folder / "source").mkdir(parents=True)
    shutil.copy(ROOT / "recipes/demo/source/demo.cu", folder / "source/hello.cu")
    example = (ROOT / "docs/recipes.md").read_text().split("```yaml\n")[1].split("```")[0]
    (folder / "recipe.yaml").write_text(example)
    result = oldgpu("build", "hello", "--sm", "35", "--catalog", "my-catalog", cwd=tmp_path)
    assert "is only planned" in result.stderr
    assert '- {level: built, origin: here, cuda: "11.8", sm: [35]}' in result.stdout
