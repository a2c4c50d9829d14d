"""What only a terminal shows: real shells completing, text that fits, and progress."""

import fcntl
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import termios

import pytest
from conftest import PROGRAM, Project, answer, environment, oldgpu


class Terminal:
    def __init__(self, *command, columns=80, cwd=None, **env):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *map(str, command)],
            **dict.fromkeys(["stdin", "stdout", "stderr"], slave),
            env=environment(**{"TERM": "xterm", "NO_COLOR": "", **env}),
            cwd=cwd,
        )
        os.close(slave)

    def read(self, until=None):
        """All that is shown up to a pattern, or up to the program's end."""
        text = b""
        while not (until and re.search(until, text)):
            assert select.select([self.master], [], [], 120)[0], text
            try:
                text += os.read(self.master, 65536)
            except OSError:
                assert not until, text
                break
        return text.decode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)


def shown(*arguments, **options):
    with Terminal(PROGRAM, *arguments, **options) as terminal:
        return terminal.read()


SHELLS = {
    "bash": (["--norc", "--noprofile"], 'eval "$(oldgpu completion bash)"'),
    "zsh": (["-f"], 'bindkey -e; autoload compinit; compinit -uD; eval "$(oldgpu completion zsh)"'),
    "fish": (["--no-config"], "oldgpu completion fish | source"),
}


@pytest.fixture(scope="module", params=SHELLS)
def after_tab(request, tmp_path_factory):
    """Types a line and a tab into a real shell, and gives the last word as the shell reads it."""
    if not shutil.which(request.param):
        pytest.skip(f"no {request.param} here")
    home = tmp_path_factory.mktemp("home")
    (home / "my wheel.whl").touch()
    (home / "project").mkdir()
    Project(home).arguments()
    flags, setup = SHELLS[request.param]
    env = {"HOME": home, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    with Terminal(request.param, *flags, columns=200, cwd=home, **env) as terminal:

        def type_in(keys):
            # Ctrl-A goes back to the start of the line.
            os.write(terminal.master, f"{keys} END\x01printf '<%s>' \n".encode())
            return re.findall("<([^<>]*)>", terminal.read(until=b"<END>"))[-2]

        os.write(terminal.master, f"{setup}; printf '<%s>' READY\n".encode())
        terminal.read(until=b"<READY>")
        yield lambda line: type_in(f"oldgpu {line}\t")


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("reta", "retarget"),
        ("help reta", "retarget"),
        ("cache cl", "clean"),
        ("verify --dr", "--driver"),
        ("build torchv", "torchvision"),
        ("build --sm 35 pytorch@1.13", "pytorch@1.13.1"),
        ("build --catalog catalog samp", "sample"),
        ("build pytorch --set nccl=of", "nccl=off"),
        ("plan demo --sm 35,9", "35,90"),
        ("toolchain inst", "install"),
        ("plan demo --gpu GeForce\\ GTX\\ 69", "GeForce GTX 690"),
        ("plan demo --gpu 'GeForce GTX 69", "GeForce GTX 690"),
        ('plan demo --gpu "geforce gtx 69', "GeForce GTX 690"),
        ("list --gpu k80", "K80"),
        ("list --gpu=GeForce\\ GTX\\ 69", "--gpu=GeForce GTX 690"),
        ("find tensorf", "tensorflow"),
        ("find torch --os w", "windows"),
        ("verify my", "my wheel.whl"),
        ("doctor --from=my", "--from=my wheel.whl"),
        ("build ./pro", "./project"),
        ("plan demo --driver my", "my"),
    ],
)
def test_a_real_shell_completes(after_tab, line, word):
    assert after_tab(line).removesuffix("/") == word


@pytest.mark.parametrize("words", ["help", "help build", "plan pytorch torchvision --sm 35"])
def test_text_is_fitted_to_the_terminal_and_loses_nothing(words):
    text = shown(*words.split(), NO_COLOR=1)
    assert text.split() == oldgpu(*words.split()).stdout.split()
    assert [line for line in text.splitlines() if len(line) > 80 and "pip " not in line] == []


def test_only_a_terminal_gets_colour():
    assert "\x1b[1m" in shown("help")
    assert "\x1b" not in oldgpu("help").stdout + shown("help", TERM="dumb")


@pytest.mark.skipif(not shutil.which("groff"), reason="no groff here")
def test_the_manual_has_every_command_and_flag():
    groff = ["groff", "-man", "-ww", "-Tutf8", "-P-cbou"]
    page = subprocess.run(groff, input=oldgpu("manual").stdout, capture_output=True, text=True)
    assert page.stderr == ""
    for command in re.findall(r"^  ([a-z]+)  ", oldgpu("help").stdout, re.MULTILINE):
        assert f"oldgpu {command}" in page.stdout
        assert set(re.findall(r"--[a-z-]+", oldgpu("help", command).stdout)) <= set(
            re.findall(r"--[a-z-]+", page.stdout)
        )


def test_v_shows_the_compilers_output_and_q_only_the_result(project):
    script = "echo '#warning mind the gap' > gap.c; gcc -c gap.c"
    project.steps[:] = [{"name": "warn", "run": ["sh", "-ec", script]}]

    def run(*flags):
        return project.build("--until", "warn", "--no-cache", *flags)

    assert "warning: #warning mind the gap" in run("-v").stderr
    plain, quiet = run(), run("-q")
    assert "sample: warn" in plain.stderr and "mind the gap" not in plain.stderr
    assert quiet.stdout == plain.stdout
    assert all(line.startswith("warning: ") for line in quiet.stderr.splitlines())


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("echo '  [3/12] Building, as pip indents it'", b"#####-+] 3/12, "),
        ("echo 'int a;' > a.c; cp a.c b.c; gcc -c a.c; gcc -c b.c", b"2 files compiled, "),
    ],
)
def test_a_step_shows_progress_whether_or_not_it_counts(project, script, says):
    project.steps[:] = [{"name": "wait", "run": ["sh", "-ec", script + "; sleep 60"]}]
    with Terminal(PROGRAM, *project.arguments(), "--until", "wait") as terminal:
        terminal.read(until=says)


def test_help_and_the_version_are_json_too():
    assert answer("help", "build")["text"] == oldgpu("help", "build").stdout
    assert oldgpu("--version").stdout == f"oldgpu {answer('--version')['version']}\n"


def test_a_short_plan_names_what_the_lowered_toolchain_would_build():
    assert "--cuda 11.8 builds pytorch@2.6.0" in oldgpu("plan", "pytorch", "--sm", "30").stdout
    assert "newer  " not in oldgpu("plan", "pytorch", "--sm", "30", "--cuda", "11.8").stdout
