"""Git origins, from git's own server on loopback."""

import json
import os
import select
import socket
import ssl
import struct
import subprocess
import uuid
from urllib.parse import urlsplit

import pytest
from conftest import CACHE, DEMO, TOOLS, oldgpu, unpack, wait_until


def git(folder, *arguments):
    identity = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "protocol.file.allow=always",
    ]
    return subprocess.check_output(
        [TOOLS / "git", *identity, "-C", folder, *arguments], text=True
    ).strip()


def commit(folder, files, submodule=None):
    folder.mkdir(exist_ok=True)
    git(folder, "init", "-q")
    git(folder, "config", "uploadpack.allowAnySHA1InWant", "true")
    for name, text in files.items():
        (folder / name).write_bytes(text)
    if submodule:
        git(folder, "submodule", "--quiet", "add", f"../{submodule}", submodule)
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", uuid.uuid4().hex)
    return git(folder, "rev-parse", "HEAD")


def git_server(root, seen, fault=lambda *_: False):
    """git's own HTTP back end. `fault` sees each answer first, and says if it has dealt with it."""

    def respond(request):
        if request.headers["Transfer-Encoding"] == "chunked":
            body = b""
            while size := int(request.rfile.readline(), 16):
                body += request.rfile.read(size + 2)[:-2]
            request.rfile.readline()
        else:
            body = request.rfile.read(int(request.headers["Content-Length"] or 0))
        seen.append((request.path, body))
        url = urlsplit(request.path)
        env = {
            "GIT_PROJECT_ROOT": root,
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": url.path,
            "QUERY_STRING": url.query,
            "REQUEST_METHOD": request.command,
            "CONTENT_TYPE": request.headers["Content-Type"] or "",
        }
        reply = subprocess.run(
            [TOOLS / "git", "http-backend"], input=body, env=env, capture_output=True
        )
        head, _, content = reply.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        status = int(headers.pop("Status", "200")[:3])
        if not fault(request, content, headers):
            request.send(content, status, {**headers, "Connection": "close"})

    return respond


def git_origin(url, **pin):
    return {"name": "git", "pieces": [{"git": url, **pin}]}


def certificate(folder):
    """A TLS context for loopback, and the variable that makes oldgpu trust it."""
    key, public = folder / "key.pem", folder / "certificate.pem"
    request = [
        TOOLS / "openssl",
        "req",
        "-x509",
        "-newkey",
        "ed25519",
        "-nodes",
        "-subj",
        "/CN=test",
    ]
    request += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", public]
    subprocess.run(request, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(public, key)
    return context, {"CURL_CA_BUNDLE": public}


def tunnel_to(server, opened):
    """A proxy that leads to one server only."""

    def respond(request):
        opened.append(request.path)
        with socket.create_connection(("127.0.0.1", urlsplit(server).port)) as far:
            request.send(b"")
            other = {far: request.connection, request.connection: far}
            while ready := select.select(list(other), [], [], 30)[0]:
                if not (data := ready[0].recv(1 << 16)):
                    break
                other[ready[0]].sendall(data)

    return respond


@pytest.mark.parametrize("through_proxy", [False, True])
def test_git_fetches_a_pinned_commit_shallowly_with_nested_submodules(
    project, serve, tmp_path, through_proxy
):
    project.build()  # So that only git goes through the proxy.
    commit(tmp_path / "inner", {"deep": b"pinned"})
    commit(tmp_path / "middle", {}, submodule="inner")
    pinned = commit(tmp_path / "top", {"demo.cu": DEMO}, submodule="middle")
    commit(tmp_path / "inner", {"deep": b"later"})
    commit(tmp_path / "top", {"demo.cu": b"later"})

    requests, tunnels = [], []
    tls, trust = certificate(tmp_path)
    server = serve(git_server(tmp_path, requests), tls)
    proxy = {"https_proxy": serve(tunnel_to(server, tunnels)), "no_proxy": "", "NO_PROXY": ""}
    project.origins[:] = [git_origin(f"{server}/top", commit=pinned)]
    project.steps.append({"name": "keep", "run": ["cp", "middle/inner/deep", "${out}"]})
    project.build(env=trust | proxy if through_proxy else trust)
    assert (unpack(project.artifact(), tmp_path / "x") / "deep").read_text() == "pinned"
    assert len(tunnels) == (len(requests) if through_proxy else 0)
    assert sum(b"deepen 1" in body for _, body in requests) >= 3


def test_the_lock_file_records_the_commit_behind_a_tag(project, serve, tmp_path):
    tagged = commit(tmp_path / "top", {"demo.cu": DEMO})
    git(tmp_path / "top", "tag", "-am", "one", "v1")
    url = serve(git_server(tmp_path, [])) + "/top"
    project.origins[:] = [git_origin(url, tag="v1")]
    assert "pinned only by refs/tags/v1" in oldgpu(*project.arguments("plan")).stdout
    project.build()
    (lock,) = project.out.glob("*.lock.json")
    assert json.loads(lock.read_text())["builds"][0]["source"]["pieces"] == [
        {"git": url, "commit": tagged}
    ]


def test_a_server_that_gives_no_commit_by_its_id_is_asked_for_its_history(project, serve, tmp_path):
    pinned = commit(tmp_path / "top", {"demo.cu": DEMO})
    commit(tmp_path / "top", {"demo.cu": b"later"})
    git(tmp_path / "top", "config", "--unset", "uploadpack.allowAnySHA1InWant")
    url = serve(git_server(tmp_path, [])) + "/top"
    project.origins[:] = [git_origin(url, commit=pinned)]
    project.build()
    project.origins[:] = [git_origin(url, commit="1" * 40)]
    assert "it has no such commit or tag" in project.build(code=3).stderr


def busy(request, *_):
    request.send(b"later", 503)


def break_off(request, content, headers):
    request.send(content[: len(content) // 2], headers={**headers, "Content-Length": len(content)})


def stall(request, content, headers):
    break_off(request, content, headers)
    request.rfile.read()  # Until oldgpu hangs up.


def reset(request, *_):
    request.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    os.close(request.connection.detach())


QUICK_FAULTS = [reset, busy, break_off]


@pytest.mark.parametrize(
    ("faults", "secure", "stage"),
    [
        (QUICK_FAULTS, False, b"HEAD"),
        (QUICK_FAULTS, False, b"PACK"),
        (QUICK_FAULTS, True, b"HEAD"),
        (QUICK_FAULTS, True, b"PACK"),
        ([stall], True, b"PACK"),
    ],
    ids=["http-references", "http-objects", "https-references", "https-objects", "stall"],
)
def test_a_fetch_is_tried_again_and_stays_shallow(project, serve, tmp_path, faults, secure, stage):
    pinned = commit(tmp_path / "top", {"demo.cu": DEMO})
    left, requests = list(faults), []

    def fault(request, content, headers):
        if strikes := bool(left) and stage in content:
            left.pop(0)(request, content, headers)
        return strikes

    tls, trust = certificate(tmp_path) if secure else (None, {})
    url = serve(git_server(tmp_path, requests, fault), tls) + "/top"
    project.origins[:] = [git_origin(url, commit=pinned)]
    project.build(env=trust)
    assert not left
    assert all(b"deepen 1" in body for _, body in requests if b"want" in body)


@pytest.mark.parametrize(
    ("status", "headers", "reason", "tries"),
    [
        (429, {}, "the server answered 429", 4),
        (404, {}, "the server answered 404", 1),
        (401, {"WWW-Authenticate": "Basic"}, "it asks for a password", 1),
        (200, {"Content-Type": "text/html"}, "a proxy's login page looks like this", 1),
    ],
)
def test_a_refusal_is_named_and_the_next_origin_is_tried(
    project, serve, status, headers, reason, tries
):
    asked = []

    def respond(request):
        asked.append(request.path)
        request.send(b"<html>", status, headers)

    project.origins.insert(0, git_origin(serve(respond) + "/top", commit="1" * 40))
    assert reason in project.build().stderr
    assert project.manifest()["origin"] == "own"
    assert len(asked) == tries


@pytest.mark.parametrize("pin", [{"commit": "1" * 40}, {"tag": "v1"}], ids=["commit", "tag"])
def test_an_origin_that_is_gone_gives_way_however_it_is_pinned(project, serve, pin):
    url = serve(lambda request: request.send(b"", 404)) + "/top"
    project.origins.insert(0, git_origin(url, **pin))
    assert "answered 404; trying the own origin" in project.build().stderr


def test_an_untrusted_server_is_refused(project, serve, tmp_path):
    pinned, requests = commit(tmp_path / "top", {"demo.cu": DEMO}), []
    url = serve(git_server(tmp_path, requests), certificate(tmp_path)[0]) + "/top"
    project.origins[:] = [git_origin(url, commit=pinned)]
    assert f"{url}: the SSL certificate is invalid" in project.build(code=3).stderr
    assert not requests


@pytest.mark.parametrize("killed", [False, True])
def test_finished_repositories_are_not_fetched_again(project, serve, start, tmp_path, killed):
    commit(tmp_path / "inner", {"deep": b"pinned"})
    commit(tmp_path / "middle", {}, submodule="inner")
    pinned = commit(tmp_path / "top", {"demo.cu": DEMO}, submodule="middle")
    requests, struck = [], []

    def fault(request, content, headers):
        if struck or not request.path.startswith("/inner") or (killed and b"PACK" not in content):
            return False
        struck.append(request.path)
        if killed:
            stall(request, content, headers)
        else:
            request.send(b"", 404)
        return True

    url = serve(git_server(tmp_path, requests, fault)) + "/top"
    project.origins[:] = [git_origin(url, commit=pinned)]
    project.steps.append({"name": "keep", "run": ["cp", "middle/inner/deep", "${out}"]})
    if killed:
        first = start(project.arguments())
        wait_until(lambda: struck)
        first.kill()
        first.wait()
    else:
        assert "downloading top/middle/inner\n" in project.build(code=3).stderr
    kept = CACHE / f"v1/scratch/{pinned}.part"
    assert kept.exists()
    requests.clear()
    project.build()
    assert {path.split("/")[1] for path, _ in requests} == {"inner"}
    assert (unpack(project.artifact(), tmp_path / "x") / "deep").read_text() == "pinned"
    assert not kept.exists()
