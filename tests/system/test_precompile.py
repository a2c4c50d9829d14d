"""A precompiled header saves time, and changes nothing else."""

import uuid

import pytest

HEADER = """
#ifndef BIG_H
#define BIG_H
#ifndef FACTOR
#define FACTOR 2
#endif
inline int scaled(int n) { return FACTOR * n + 0; }
#endif
"""
MAIN = '#include "include/big.h"\nint main() { return scaled(10); }\n'
# `result NAME` compiles and runs NAME.cpp. In its listing, the source stands in for our header.
PRELUDE = """
result() {
  g++ -Iinclude -MD -MF $1.d -c $1.cpp -o $1.o && g++ $1.o -o $1
  ./$1 || echo $1 $? $(grep -o $1.cpp $1.d | tail -n +2 | wc -l)
}
"""


@pytest.fixture
def run(project):
    (project.source / "include").mkdir()
    (project.source / "include/big.h").write_text(HEADER)
    (project.source / "a.cpp").write_text(f"int unique_{uuid.uuid4().hex};\n{MAIN}")
    project.recipe["env"] += [{"set": {"OLDGPU_PRECOMPILE": "absent.h big.h+absent.h big.h"}}]

    def run(script):
        project.shell_step(f"{PRELUDE}\n({script}) >$0/said")
        project.build()
        return project.file("said").decode().splitlines()

    return run


def test_the_header_is_used_and_the_build_tool_sees_only_real_files(run):
    said = run("result a; tr -s ' \\\\\\n' '\\n' <a.d")
    assert said[0] == "a 20 1"
    assert "include/big.h" in said
    assert not [word for word in said if "precompiled" in word]


def test_a_source_that_configures_the_header_is_compiled_plainly(run, project):
    (project.source / "b.cpp").write_text(f"#define FACTOR 3\n{MAIN}")
    assert run("result a; result b") == ["a 20 1", "b 30 0"]


def test_a_header_that_changes_or_is_hidden_is_never_stale(run):
    said = run("""
        result a
        sed -i 's/+ 0/+ 1/' include/big.h; result a
        sed -i 's/+ 1/+ 2/' include/big.h; touch -d 2001-01-01 include/big.h; result a
    """)
    assert said == ["a 20 1", "a 21 1", "a 22 0"]


def test_a_source_that_packs_the_header_is_compiled_plainly(run, project):
    (project.source / "include/push.h").write_text("#include <stdio.h>\n#pragma pack(push, 1)\n")
    (project.source / "b.cpp").write_text(f'#include "push.h"\n{MAIN}')
    assert run("result b") == ["b 20 0"]


def test_an_error_is_the_compilers_own(run, project):
    cases = {
        "int wrong = nothing;": "",
        "char narrowed[] = {300};": "",
        "int none[0];": "-pedantic-errors",
        "void f() { int unused; }": "-Wall -Werror",
    }
    for i, line in enumerate(cases):
        (project.source / f"{i}.cpp").write_text(f"{MAIN}{line}\n")
    each = [
        f"g++ -Iinclude {flags} -c {i}.cpp 2>&1 | grep error:"
        for i, flags in enumerate(cases.values())
    ]
    assert [line[:7] for line in run(";".join(each))] == [f"{i}.cpp:3" for i in range(len(cases))]
