"""Projects that are built with CMake or Make."""

import re
from pathlib import PurePath

from draft import Draft
from source import Refusal, Source

CMAKE = "CMakeLists.txt"
BUILD_FILES = (CMAKE, "GNUmakefile", "makefile", "Makefile")
# A project's switch for its CUDA code: USE_CUDA, GGML_CUDA, GPU. DISABLE_CUDA is none.
OTHER_MATTERS = (
    "NO|DISABLE|WITHOUT|SKIP|STATIC|SHARED|DEBUG|TESTS?|MULTI"
    "|AMD|HIP|ROCM|INTEL|SYCL|OPENCL|APPLE|METAL|VULKAN|ARM"
)
SWITCH = rf"(?!(?:\w*_)?(?:{OTHER_MATTERS})_)(?:\w+_)?(?:CUDA|GPU)"
MAKE = ("sh", "${recipe}/make.sh")  # As in defaults/make.yaml.
# What a build file may call, and the package that has it.
PROGRAMS = {
    r"\bpkg-config\b|find_package\s*\(\s*PkgConfig": "pkg-config",
    r"find_package\s*\(\s*Git\b[^)]*REQUIRED": "git",
    r"find_package\s*\(\s*Python[^)]*REQUIRED|^\t.*\bpython3?\s": "python=3.10",
    r"^\t.*\bperl\s": "perl",
}


def describe(source: Source, draft: Draft) -> None:
    file = PurePath(main_file(source))
    code = source.code(str(file))
    if file.name == CMAKE:
        describe_cmake(code, draft)
        draft.turned_on = cmake_switches(code)
        arguments = {"configure": draft.turned_on, "compile": [], "install": []}
    else:
        draft.defaults.append("make")
        draft.turned_on = make_switches(code)
        arguments = {"compile": draft.turned_on}
        if places := install_places(code):
            arguments["install"] = [*MAKE, "install", *draft.turned_on, *places]
    for step, words in arguments.items():
        changes = {"in": file.parent.name, "args": words}
        if changes := {key: value for key, value in changes.items() if value}:
            draft.steps.append({"name": step, **changes})
    if called := [spec for call, spec in PROGRAMS.items() if re.search(call, code, re.MULTILINE)]:
        draft.tools.append({"conda": called})


def main_file(source: Source) -> str:
    """The build file at the top, or else the only one in a folder such as src."""
    for name in BUILD_FILES:
        if source.has(name):
            return name
    inner = source.named(rf"^[\w.-]+/(?:{'|'.join(BUILD_FILES)}|setup\.py|pyproject\.toml)$")
    folders = sorted({PurePath(name).parent.name for name in inner})
    for name in BUILD_FILES if len(folders) == 1 else ():
        if source.has(f"{folders[0]}/{name}"):
            return f"{folders[0]}/{name}"
    advice = "add one, or write a recipe, as docs/recipes.md shows"
    if folders:
        advice = f"name one of its folders that has: {', '.join(folders[:8])}"
    raise Refusal(f"it has no CMakeLists.txt, pyproject.toml, setup.py or Makefile\n{advice}")


def describe_cmake(code: str, draft: Draft) -> None:
    draft.defaults.append("cmake")
    if project := re.search(r'(?i)\bproject\s*\(\s*"?([\w.+-]+)"?(?=[\s)])([^)]*)', code):
        draft.name = project[1]
        if version := re.search(r'\bVERSION\s+"?([\d.]+)', project[2]):
            draft.version = version[1]
    if newer := cmake_beyond_default(code):
        draft.tools.append({"conda": [newer]})


def cmake_beyond_default(code: str) -> str | None:
    least = re.search(r"(?i)cmake_minimum_required\s*\(\s*VERSION\s+([4-9]\.\d+)", code)
    return f"cmake>={least[1]}" if least else None


def cmake_switches(code: str) -> list[str]:
    """Turns on the options for CUDA that are off, or that depend on what CMake finds."""
    options = re.findall(rf'\b(?i:option)\s*\(\s*({SWITCH})\s+"[^"]*"\s*([^\s)]*)', code)
    for_cuda = [option for option in options if option[0].endswith("CUDA")]
    values = dict(for_cuda or options)
    return [f"-D{name}=ON" for name, value in values.items() if value.upper() != "ON"]


def make_switches(code: str) -> list[str]:
    """Sets those that the Makefile branches on. Another GPU=0 may be the number of a card."""
    names = re.findall(rf"(?m)^({SWITCH}) *[:?]?= *0\s*$", code)
    return [f"{name}=1" for name in names if re.search(rf"ifn?eq.*\$[({{]{name}[)}}]", code)]


def install_places(code: str) -> list[str]:
    """What sends a Makefile's install rule to ${out}. Empty if it has none that can be sent."""
    if not re.search(r"(?m)^install\s*:", code):
        return []
    named = set(re.findall(r"\$[({](PREFIX|prefix|DESTDIR)[)}]", code))
    return [f"{name}=${{out}}" for name in sorted(named - {"DESTDIR"} or named)]
