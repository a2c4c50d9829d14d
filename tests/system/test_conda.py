"""The user's own conda clients and mirrors, in the set-up script and in the program."""

import base64
import io
import json
import os
import subprocess
import tarfile
import uuid

import pytest
from conftest import ROOT, sha256

MICROMAMBA = ROOT / "build/micromamba"
BARE_PATH = "/usr/bin:/bin"
LOGIN = "Basic " + base64.b64encode(b"lab:secret").decode()
ALIAS = "channel_alias: http://lab:secret@HOST/all/"
NETRC = "machine 127.0.0.1 login lab password secret\n"


def set_up(script, *arguments, release="file:///nonexistent", code=0, **env):
    """Calls functions of conda.sh, with `release` in place of micromamba's own address."""
    start = 'set -euo pipefail; source "$0"; micromamba_release=$1; shift; '
    result = subprocess.run(
        ["bash", "-c", start + script, ROOT / "toolchains/conda.sh", release, *arguments],
        env={**os.environ, **{name: str(value) for name, value in env.items()}},
        capture_output=True,
        text=True,
    )
    assert result.returncode == code, result.stdout + result.stderr
    return result


def path_with(folder, program):
    folder.mkdir()
    (folder / program.name).symlink_to(program)
    return f"{folder}:{BARE_PATH}"


@pytest.fixture(scope="module")
def old_clients(tmp_path_factory):
    """A folder with real clients of 2022, none of which takes a SHA-256 in a list of packages."""
    root = tmp_path_factory.mktemp("clients")
    create = [MICROMAMBA, "create", "--quiet", "--yes", "--no-pyc", "-p", root / "env"]
    specs = ["conda=22.9", "mamba=0.27", "micromamba=0.27"]
    subprocess.run([*create, "--override-channels", "--channel", "conda-forge", *specs], check=True)
    return root / "env/bin"


class Mirror:
    """Serves one conda package that no cache has seen, under any folder, for a password."""

    def __init__(self, serve, home):
        about = {"name": f"p{uuid.uuid4().hex}", "version": "1", "build": "0", "build_number": 0}
        files = {"info/index.json": json.dumps(about), "info/files": "hello\n", "hello": "mirrored"}
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w:bz2") as tar:
            for name, text in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(text)
                tar.addfile(entry, io.BytesIO(text.encode()))
        self.piece = {
            "conda": f"linux-64/{about['name']}-1-0.tar.bz2",
            "sha256": sha256(buffer.getvalue()),
        }
        self.asked = set()
        self.home = home

        def respond(request):
            self.asked.add(request.path)
            refused = request.headers["Authorization"] != LOGIN
            request.send(b"" if refused else buffer.getvalue(), 401 if refused else 200)

        self.host = serve(respond).removeprefix("http://")

    def settings(self, condarc):
        (self.home / ".condarc").write_text(condarc.replace("HOST", self.host))
        return {"HOME": self.home, "MAMBA_ROOT_PREFIX": self.home / "mamba"}

    def make_environment(self, folder, **options):
        pins = folder / "pins.yaml"
        pins.write_text("pieces:\n  - {{conda: {conda}, sha256: {sha256}}}\n".format(**self.piece))
        path = f"{MICROMAMBA.parent}:{BARE_PATH}"
        return set_up('make_environment "$1" "$2"', pins, folder / "env", PATH=path, **options)

    def build(self, project, **options):
        project.recipe["libraries"] = [{"pieces": [self.piece]}]
        return project.build(**options)


@pytest.mark.parametrize("client", ["conda", "mamba", "micromamba"])
def test_set_up_works_with_an_old_client(old_clients, client, tmp_path):
    lines = (ROOT / "toolchains/bootstrap.yaml").read_text().splitlines()
    pins = tmp_path / "pins.yaml"
    pins.write_text(next(line for line in lines if "/ninja-" in line) + "\n")
    folder = tmp_path / "José's build"
    folder.mkdir()
    path = path_with(tmp_path / "bin", old_clients / client)
    set_up('make_environment "$1" "$2"', pins, folder / "env", PATH=path)
    assert (folder / "env/bin/ninja").is_file()
    assert sorted(entry.name for entry in folder.iterdir()) == ["env", "micromamba"]


def test_a_build_ignores_an_old_micromamba(old_clients, demo, project, serve, tmp_path):
    mirror = Mirror(serve, tmp_path)
    path = path_with(tmp_path / "bin", old_clients / "micromamba")
    mirror.build(project, env={**mirror.settings(ALIAS), "PATH": path})
    assert project.manifest()["verification"]["verdict"] == "pass"


@pytest.mark.parametrize("damage", [b"", b"x"])
def test_with_no_working_client_micromamba_is_downloaded_and_checked(serve, tmp_path, damage):
    path = path_with(tmp_path / "bin", tmp_path / "conda")
    (tmp_path / "conda").symlink_to("/bin/false")
    release = serve(lambda request: request.send(MICROMAMBA.read_bytes() + damage))
    file, code = tmp_path / "micromamba", 3 if damage else 0
    result = set_up('provide_micromamba "$1"', file, release=release, PATH=path, code=code)
    assert os.access(file, os.X_OK) == (not damage)
    assert ("pinned SHA-256" in result.stderr) == bool(damage)


@pytest.mark.parametrize(
    ("condarc", "netrc", "folder"),
    [
        (ALIAS, "", "/all/conda-forge"),
        ("custom_channels: {conda-forge: 'http://lab:secret@HOST/c'}", "", "/c/conda-forge"),
        ("mirrored_channels: {conda-forge: ['http://HOST/a', 'http://HOST/b']}", NETRC, "/a"),
    ],
    ids=["alias", "custom", "mirrored"],
)
@pytest.mark.parametrize("user", ["set-up", "build"])
def test_each_way_to_name_a_mirror_is_followed_with_its_password(
    demo, project, serve, tmp_path, condarc, netrc, folder, user
):
    mirror = Mirror(serve, tmp_path)
    settings = mirror.settings(condarc)
    (tmp_path / ".netrc").write_text(netrc)
    if user == "build":
        mirror.build(project, env=settings)
    else:
        mirror.make_environment(tmp_path, **settings)
        assert (tmp_path / "env/hello").read_text() == "mirrored"
    assert mirror.asked == {f"{folder}/{mirror.piece['conda']}"}


def test_a_refused_download_says_why(demo, project, serve, tmp_path):
    mirror = Mirror(serve, tmp_path)
    settings = mirror.settings(ALIAS.replace("secret", "hunter2"))
    for refusal in (
        mirror.make_environment(tmp_path, code=3, **settings),
        mirror.build(project, env=settings, code=3),
    ):
        assert "status: 401" in refusal.stderr
        assert "hunter2" not in refusal.stdout + refusal.stderr


def test_a_build_adds_nothing_to_the_users_list_of_environments(demo, project, serve, tmp_path):
    mirror = Mirror(serve, tmp_path)
    mirror.build(project, env=mirror.settings(ALIAS))
    assert mirror.asked
    assert not (tmp_path / ".conda/environments.txt").exists()
