"""When one origin gives way to the next, and when it does not."""

import json

import pytest
from conftest import DEMO, answer, archive_origin, oldgpu, tar_of


@pytest.fixture
def web(serve):
    """Makes origins on loopback. The one named "gone" answers 404."""
    pages = {}

    def respond(request):
        origin.asked.append(request.path[1:])
        request.send(*pages[request.path[1:]])

    def origin(name, file="demo.cu", text=DEMO):
        data = tar_of({f"top/{file}": text})
        pages[name] = (b"", 404) if name == "gone" else (data, 200)
        return archive_origin(name, f"{server}/{name}", data)

    origin.asked = []
    server = serve(respond)
    return origin


def lay_over(project, name, **keys):
    file = project.catalog / "toolchains" / name
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps({"schema": 1, **keys}))
    project.arguments()


def offer_toolkit(project, *origins):
    """Stand-ins for cuda 11.4, with the GCC that the other tests have installed."""
    keys = {"version": "11.4", "driver": "450.80.02", "gcc": "11.4", "origins": origins}
    lay_over(project, "cuda/11.4.yaml", **keys)


def test_a_shell_takes_the_next_origin(project, web):
    project.origins[:] = [web("gone"), web("good", "note", b"from the second")]
    result = oldgpu(*project.arguments("shell"), "--", "sh", "-c", 'cat "$OLDGPU_SOURCE/note"')
    assert "answered 404; trying the good origin" in result.stderr
    assert result.stdout == "from the second"


def test_installing_a_toolkit_takes_the_next_origin_unless_one_is_named(project, web):
    offer_toolkit(project, web("gone"), web("good", "bin/nvcc"))
    install = ["toolchain", "install", "11.4", "--catalog", project.catalog]
    assert "answered 404" in oldgpu(*install, "--toolkit-origin", "gone", code=3).stderr
    assert web.asked == ["gone"]
    assert answer(*install)["origin"] == "good"


def test_a_missing_library_is_no_fault_of_the_source(project, web):
    project.origins[:] = [web("first"), web("second")]
    project.recipe["libraries"] = [{"pieces": web("gone")["pieces"]}]
    assert "answered 404" in project.build(code=3).stderr
    assert web.asked == ["first", "gone"]


def test_a_missing_compiler_is_no_fault_of_the_toolkit(project, web):
    offer_toolkit(project, web("first", "bin/nvcc"), web("second", "bin/nvcc"))
    lay_over(project, "gcc/11.4.yaml", version="11.4", pieces=web("gone")["pieces"])
    assert "answered 404" in project.build("--cuda", "11.4", code=3).stderr
    assert web.asked == ["gone"]
