import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import DEMO, FIXTURES, answer, archive_origin, oldgpu, tar_of, unpack, wait_until

needs_slurm = pytest.mark.skipif(
    os.geteuid() != 0 or not shutil.which("sbatch"), reason="it takes root and Slurm"
)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The environment of a login node, whose compute node has no network."""
    folder = tmp_path_factory.mktemp("slurm")
    daemons = subprocess.Popen([FIXTURES / "cluster.sh", folder])

    def is_idle():
        assert daemons.poll() is None, [log.read_text() for log in folder.glob("*.log")]
        ask = [folder / "bin/sinfo", "-h", "-o", "%t"]
        return (folder / "slurmd.pid").exists() and b"idle" in subprocess.check_output(ask)

    try:
        wait_until(is_idle)
        yield {"PATH": f"{folder}/bin:{os.environ['PATH']}"}
    finally:
        daemons.kill()
        daemons.wait()


def slurm(cluster, *command):
    return subprocess.check_output(command, env={**os.environ, **cluster}, text=True)


@needs_slurm
def test_each_target_is_a_job_and_gives_the_native_bytes(demo, cluster, tmp_path):
    out = tmp_path / "100%j 'sure' é"
    arguments = ("build", "demo", "--sm", "35,37", "--out", out, "--no-cache", "--slurm")
    jobs = answer(*arguments, "--no-probe", "--account", "physics", env=cluster)["jobs"]
    assert [(job["name"], job["state"]) for job in jobs] == [
        ("demo-1.0+cu118.sm35", "COMPLETED"),
        ("demo-1.0+cu118.sm37", "COMPLETED"),
    ]
    name = "demo-1.0+cu118.sm35.tar.gz"
    assert (out / "sm35" / name).read_bytes() == (demo / name).read_bytes()
    assert answer("verify", *out.glob("sm37/*.tar.gz"), "--sm", "37")["verdict"] == "pass"
    assert "demo: compile" in Path(jobs[1]["log"]).read_text()
    asked = slurm(cluster, "scontrol", "show", "job", jobs[0]["id"])
    for field in ("Account=physics", "Partition=batch", "NumCPUs=1 ", "MinMemoryNode=1331M"):
        assert field in asked


@needs_slurm
def test_the_login_node_downloads_and_the_probe_follows_on_a_gpu_node(project, cluster, serve):
    data = tar_of({"top/demo.cu": DEMO})
    server = serve(lambda request: request.send(data, 200 if "good" in request.path else 404))
    project.origins[:] = [
        archive_origin(name, f"{server}/{name}.tgz", data) for name in ("gone", "good")
    ]
    result = project.build("--slurm", "--together", sm="35,37", env=cluster, code=1)
    assert "Built sample 1.0 for sm_35, sm_37" in result.stdout
    assert "--gres=gpu:1 --dependency=afterok:" in result.stderr
    assert "(probe of sample-1.0+cu118.sm35.sm37) ended as FAILED" in result.stderr
    assert "no GPU to run on" in result.stderr
    assert project.manifest()["origin"] == "good"


@needs_slurm
def test_pythons_are_built_side_by_side_and_checked_with_no_network(cluster, tmp_path):
    shutil.copytree(FIXTURES / "wheel", tmp_path / "recipes/pair")
    arguments = ("build", "pair", "--sm", "35", "--catalog", tmp_path, "--out", tmp_path / "out")
    oldgpu(*arguments, "--python", "3.10,3.11", "--slurm", "--no-probe", env=cluster)
    folders = sorted(wheel.parent.name for wheel in tmp_path.glob("out/*/*.whl"))
    assert folders == ["sm35-py3.10", "sm35-py3.11"]


@needs_slurm
def test_a_failed_job_is_reported_with_its_log(project, cluster):
    (project.source / "demo.cu").write_text("int main() { return missing; }\n")
    result = project.build("--slurm", "--json", env=cluster, code=3)
    build, probe = json.loads(result.stdout)["jobs"]
    assert (build["state"], probe["state"]) == ("FAILED", "CANCELLED")
    assert 'identifier "missing" is undefined' in result.stderr
    assert f"full log: {build['log']}" in result.stderr
    assert result.stderr.count(" ended as ") == 1


@needs_slurm
def test_a_job_goes_on_after_its_time_limit_and_is_found_again(project, cluster):
    project.steps += [
        {"name": "once", "run": ["sh", "-c", "echo once >> $0/runs", "${out}"]},
        {"name": "slow", "run": ["sh", "-c", "if mkdir tried; then sleep 600; fi"]},
    ]
    flags = ("--slurm", "--no-probe", "--partition", "brief", "--json")
    (queued,) = json.loads(project.build(*flags, "--no-wait", env=cluster).stdout)["jobs"]
    (ended,) = json.loads(project.build(*flags, env=cluster).stdout)["jobs"]
    assert (ended["id"], ended["state"]) == (queued["id"], "COMPLETED")
    assert "the time limit is near" in Path(ended["log"]).read_text()
    assert (unpack(project.artifact(), project.out.parent / "x") / "runs").read_text() == "once\n"


@needs_slurm
def test_what_cannot_work_is_said_before_any_job(project, cluster):
    before = slurm(cluster, "squeue", "-h", "-t", "all", "-o", "%i")
    error = project.build("--slurm", "--partition", "bach", env=cluster, code=2).stderr
    assert "did you mean 'batch'" in error
    project.build("--slurm", "--cuda", "12.6", sm="35,50", env=cluster, code=1)
    error = project.build("--slurm", "--sbatch=--no-such-flag", env=cluster, code=3).stderr
    assert "sbatch refuses the job" in error
    project.recipe["resources"]["memory_per_job_gib"] = 64
    assert "partition batch has 3.9 GiB" in project.build("--slurm", env=cluster, code=3).stderr
    assert set(slurm(cluster, "squeue", "-h", "-t", "all", "-o", "%i").split()) <= set(
        before.split()
    )


def test_slurms_flags_need_slurm(project):
    assert "on the PATH" in project.build("--slurm", env={"PATH": "/nonexistent"}, code=3).stderr
    assert "requires --slurm" in project.build("--partition", "batch", code=2).stderr
    assert "takes one version" in project.build("--python", "3.10,3.11", code=2).stderr
