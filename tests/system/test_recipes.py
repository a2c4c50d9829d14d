"""Parts of the built-in recipes that can be tried with none of the frameworks' sources."""

import shutil

from conftest import ROOT, answer

PATTERN = """
#include <regex>
int main() { return std::regex_match(std::string("cuda:1"), std::regex("[a-z]+:[0-9]")) ? 0 : 1; }
"""
DICE = """
#include <random>
int main() { std::random_device dice; return dice() == dice() && dice() == dice(); }
"""


def test_patterns_work_with_the_cxx11_string_abi(project):
    """The C++ runtime that wheels link against has no locale facets for that ABI."""
    (project.source / "front").mkdir()
    shutil.copy(ROOT / "recipes/pytorch/regex.hpp", project.source / "front/regex")
    (project.source / "pattern.cpp").write_text(PATTERN)
    compile_it = "g++ -std=c++20 -D_GLIBCXX_USE_CXX11_ABI=1 pattern.cpp"
    both = f"{compile_it} -Ifront -o mended && ./mended && {compile_it} -o plain && ! ./plain"
    project.steps.insert(0, {"name": "match", "run": ["sh", "-c", both]})
    project.build("--until", "match")


def test_random_numbers_do_not_depend_on_the_systems_runtime(project):
    """An old one would read a device that the compiler's own had opened."""
    (project.source / "front").mkdir()
    shutil.copy(ROOT / "recipes/pytorch/random.hpp", project.source / "front/random")
    (project.source / "dice.cpp").write_text(DICE)
    compile_it = "g++ -D_GLIBCXX_USE_CXX11_ABI=1 dice.cpp"
    mended = f"{compile_it} -Ifront && ./a.out && ! nm -u a.out | grep random_device"
    plain = f"{compile_it} && nm -u a.out | grep random_device"
    project.steps.insert(0, {"name": "throw", "run": ["sh", "-c", f"{mended} && {plain}"]})
    project.build("--until", "throw")


def test_pytorch_for_sm_30_leaves_out_what_has_no_code_for_it():
    plan = answer("plan", "pytorch@2.6.0", "--sm", "30,35", "--cuda", "11.8")
    (build,) = plan["builds"]
    assert build["env"]["USE_CUDNN"] == "0" and not plan["toolchain"].get("cudnn")
    patches = " ".join(patch["file"] for patch in build["patches"])
    assert all(name in patches for name in ("no-nvrtc", "no-cublaslt", "sm30-extensions"))


def test_nccl_is_offered_only_where_it_can_be_had():
    def offers(version, sm):
        return "nccl=on" in str(
            answer("plan", f"pytorch@{version}", "--sm", sm)["builds"][0]["without"]
        )

    assert offers("2.6.0", "37") and not offers("2.16.0", "61")


def test_libraries_for_a_newer_glibc_do_not_stop_a_link():
    def allows_it(cuda):
        plan = answer("plan", "llama.cpp", "--sm", "61", "--cuda", cuda)
        return "--allow-shlib-undefined" in plan["builds"][0]["env"]["LDFLAGS"]

    assert allows_it("12.9") and not allows_it("11.8")
