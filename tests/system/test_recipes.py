"""Parts of the built-in recipes that can be tried with none of the frameworks' sources."""

import shutil

from conftest import ROOT

PATTERN = """
#include <regex>
int main() { return std::regex_match(std::string("cuda:1"), std::regex("[a-z]+:[0-9]")) ? 0 : 1; }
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
