"""Projects that make a wheel: their build requirements, and PyTorch if they extend it."""

import re
from collections.abc import Callable

import native_project
import python_metadata
from draft import Draft, Entry
from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name
from source import Refusal, Source

PYTHONS = [f"3.{minor}" for minor in range(7, 16)]
# What setup.py files import without declaring it. No other name is guessed from an import, since
# the index's package of that name may be anybody's.
IMPORTS = {
    "Cython": "cython",
    "cffi": "cffi",
    "distro": "distro",
    "jinja2": "jinja2",
    "nanobind": "nanobind",
    "numpy": "numpy",
    "packaging": "packaging",
    "psutil": "psutil",
    "pybind11": "pybind11",
    "scipy": "scipy",
    "setuptools_scm": "setuptools-scm",
    "six": "six",
    "skbuild": "scikit-build",
    "torch": "torch",
    "versioneer": "versioneer",
}
# What a back end asks for only once it runs.
COMPANIONS = {"meson-python": "patchelf"}
# Old projects break with the newest of these. So each is held back, unless the project needs more.
HELD_BACK = {"setuptools": ("75.8", "<76"), "wheel": ("0.45", "<0.46"), "cmake": ("3.31", "<4")}
# The toolchain has these. Another CUDA's would compile for other GPUs.
TOOLKIT = re.compile(r"nvidia-(?:cu|nv)\w+(?:-\w+)*|cuda-toolkit")


def is_one(source: Source) -> bool:
    """A pyproject.toml may hold only the settings of a linter or of a folder of scripts."""
    is_native = any(map(source.has, native_project.BUILD_FILES))
    return bool(
        source.has("setup.py")
        or python_metadata.table(source, "build-system")
        or (python_metadata.table(source, "project") and not is_native)
    )


def describe(source: Source, draft: Draft) -> None:
    metadata = python_metadata.read(source)
    draft.name = metadata.name or draft.name
    draft.version = metadata.version or draft.version
    draft.defaults.append("python")
    need_python(metadata.python, draft)

    to_build = build_requirements(source, metadata)
    names = {canonicalize_name(requirement.name) for requirement in to_build}
    to_run = parsed(metadata.to_run)
    if "torch" in names:
        extend_pytorch(take("torch", to_build) + take("torch", to_run), draft)
    draft.tools += by_python(held_back(to_build))
    draft.check_packages += by_python(to_run)

    if source.named(r"(?:^|/)CMakeLists\.txt$"):
        code = source.code(native_project.CMAKE)
        draft.tools.append({"conda": [native_project.cmake_beyond_default(code) or "cmake=3.31"]})
        if switches := native_project.cmake_switches(code):
            draft.env["CMAKE_ARGS"] = " ".join(switches)
            draft.turned_on = switches
    if names & {"setuptools-scm", "hatch-vcs"} and not source.has("PKG-INFO"):
        draft.env["SETUPTOOLS_SCM_PRETEND_VERSION"] = "${version}"  # A build sees no .git.


def build_requirements(source: Source, metadata: python_metadata.Metadata) -> list[Requirement]:
    declared = parsed(metadata.to_build)
    for requirement in declared:
        if requirement.url:
            raise Refusal(
                f"its build needs {requirement.name} from an address, which cannot be pinned\n"
                "name a release of it instead"
            )
    names = {canonicalize_name(requirement.name) for requirement in declared}
    modules = {name.partition(".")[0] for name in metadata.imports}
    own = {name.partition("/")[0].removesuffix(".py") for name in source.names}
    implied = {IMPORTS[module] for module in modules - own if module in IMPORTS}
    implied |= {COMPANIONS[name] for name in names if name in COMPANIONS}
    if source.has("setup.py") and any(
        not source.has(name[:-3] + "c") and not source.has(name[:-3] + "cpp")
        for name in source.named(r"\.pyx$")
    ):
        implied.add("cython")
    if any("numpy" in source.code(name) for name in source.named(r"(?:^|/)CMakeLists\.txt$")):
        implied.add("numpy")
    everything = declared + [Requirement(name) for name in sorted(implied - names)]
    # This import changed its meaning in Cython 3, and only old projects have it.
    if "Cython.Distutils" in metadata.imports and not source.has("pyproject.toml"):
        everything = [
            Requirement("cython<3") if is_any(one, "cython") else one for one in everything
        ]
    return [one for one in everything if not TOOLKIT.fullmatch(canonicalize_name(one.name))]


def is_any(requirement: Requirement, name: str) -> bool:
    return canonicalize_name(requirement.name) == name and not requirement.specifier


def parsed(texts: list[str]) -> list[Requirement]:
    requirements: list[Requirement] = []
    for text in texts:
        try:
            requirement = Requirement(re.sub(r"\s#.*", "", text))
        except InvalidRequirement:
            continue  # Such as `file: requirements.txt`. The back end knows what to make of it.
        if requirement not in requirements:
            requirements.append(requirement)
    return requirements


def take(name: str, requirements: list[Requirement]) -> list[Requirement]:
    taken = [one for one in requirements if canonicalize_name(one.name) == name]
    requirements[:] = [one for one in requirements if one not in taken]
    return taken


def held_back(requirements: list[Requirement]) -> list[Requirement]:
    """Drops what the defaults' tools meet, unless another package would bring a newer one."""
    bounds = []
    for name, (usual, bound) in HELD_BACK.items():
        wanted = take(name, requirements)
        if not all(one.specifier.contains(usual) for one in wanted):
            requirements += wanted
        elif name == "cmake" and wanted:
            requirements.append(Requirement(name + bound))  # setup.py may import it.
        elif name != "cmake":
            bounds.append(Requirement(name + bound))
    brings_own = {"scikit-build", "setuptools-scm"}
    if brings_own & {canonicalize_name(one.name) for one in requirements}:
        requirements += bounds
    return requirements


def python_range(accepts: Callable[[str], bool]) -> str | None:
    """None if it accepts no Python, and empty if it accepts all."""
    accepted = [python for python in PYTHONS if accepts(python)]
    if not accepted:
        return None
    least = [] if accepted[0] == PYTHONS[0] else [f">={accepted[0]}"]
    return " ".join(least + ([] if accepted[-1] == PYTHONS[-1] else [f"<={accepted[-1]}"]))


def need_python(specifier: str, draft: Draft) -> None:
    try:
        wanted = SpecifierSet(specifier)
    except InvalidSpecifier:
        return  # pip passes over it too.
    bounds = python_range(lambda python: any(wanted.filter([python, f"{python}.99"])))
    if bounds is None:
        raise Refusal(f"it needs Python {wanted}, and oldgpu has {PYTHONS[0]} to {PYTHONS[-1]}")
    if bounds not in ("", ">=3.8"):
        draft.needs["python"] = {"range": bounds, "because": "the project says so"}


def by_python(requirements: list[Requirement]) -> list[Entry]:
    """Entries of a recipe. Markers become `when`, so that each requirement is a plain name."""
    groups: dict[str, list[str]] = {}
    for requirement in requirements:
        bounds = pythons_that_need(requirement)
        if bounds is not None and not requirement.url:
            group = groups.setdefault(bounds, [])
            if (plain := str(requirement).partition(";")[0]) not in group:
                group.append(plain)
    return [
        {"pip": names} | ({"when": {"python": bounds}} if bounds else {})
        for bounds, names in groups.items()
    ]


def pythons_that_need(requirement: Requirement) -> str | None:
    marker = requirement.marker
    return python_range(
        lambda python: (
            marker is None
            or marker.evaluate({"python_version": python, "python_full_version": f"{python}.99"})
        )
    )


def extend_pytorch(wanted: list[Requirement], draft: Draft) -> None:
    draft.defaults[draft.defaults.index("python")] = "pytorch-extension"
    bounds = []
    for specifier in sorted({part for one in wanted for part in one.specifier}, key=str):
        numbers = re.match(r"\d+(?:\.\d+)*", specifier.version)
        if not numbers or specifier.operator == "!=":
            continue
        version = numbers[0]
        if specifier.operator == "~=":
            bounds += [f">={version}", version.rpartition(".")[0]]
        else:
            # To a recipe, ">2.1" excludes all of 2.1.x, and "<=2.1" includes it.
            padding = ".0" * (2 - version.count(".")) if specifier.operator in (">", "<=") else ""
            bounds.append(specifier.operator.lstrip("=") + version + padding)
    if bounds:
        draft.depends["pytorch"] = {"range": " ".join(bounds), "because": "the project says so"}
