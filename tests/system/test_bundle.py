import shutil
import subprocess
import sys

from conftest import CACHE, FIXTURES, answer, needs_namespaces, unpack


def offline(*command, cwd):
    """Runs with no network and none of the test's environment."""
    wrapped = ["unshare", "-Urn", *command]
    return subprocess.run(
        wrapped, cwd=cwd, env={"PATH": "/usr/bin:/bin"}, capture_output=True, text=True
    )


@needs_namespaces
def test_a_build_bundle_builds_demo_with_no_network_and_an_empty_cache(demo, tmp_path):
    bundle = answer("bundle", "demo", "--sm", "35", "--kind", "build", "--out", tmp_path)["bundle"]
    folder = unpack(bundle, tmp_path / "in the lab")
    result = offline(folder / "build.sh", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    name = "demo-1.0+cu118.sm35.tar.gz"
    assert (tmp_path / "out" / name).read_bytes() == (demo / name).read_bytes()
    shutil.rmtree(tmp_path)


@needs_namespaces
def test_an_install_bundle_installs_with_no_index_unless_it_is_damaged(tmp_path):
    shutil.copytree(FIXTURES / "wheel", tmp_path / "recipes/pair")
    arguments = ("bundle", "pair", "--sm", "35", "--catalog", tmp_path, "--out", tmp_path)
    folder = unpack(answer(*arguments, "--with", "six")["bundle"], tmp_path / "in the lab")
    python = next(CACHE.glob("v1/trees/python-3.10-*/bin/python"))
    subprocess.run([python, "-B", "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    lab_python = tmp_path / "env/bin/python"
    assert "for Python 3.10" in offline(folder / "install.sh", sys.executable, cwd=tmp_path).stderr

    (six,) = folder.glob("wheels/six-*.whl")
    whole = six.read_bytes()
    six.write_bytes(whole[:-1])
    assert "damaged" in offline(folder / "install.sh", lab_python, cwd=tmp_path).stderr
    assert list(tmp_path.glob("env/lib/python3.10/site-packages/*")) == []

    six.write_bytes(whole)
    result = offline(folder / "install.sh", lab_python, cwd=tmp_path)
    assert (result.returncode, result.stderr.splitlines()[-1]) == (
        1,
        "It is installed, but no GPU passed the probe.",
    )
    imported = offline(lab_python, "-c", "import pair, six; print(pair.message())", cwd=tmp_path)
    assert imported.stdout == "thrown from b, 2.5\n"
