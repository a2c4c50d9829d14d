#include "stages.hpp"

#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace sm_30 {

bool names_sm_30(std::string_view text, const std::string& prefix) {
  const char* alias = std::getenv(alias_variable);
  return text == prefix + "30" || (alias != nullptr && text == prefix + alias);
}

fs::path self() { return fs::canonical(reinterpret_cast<const char*>(getauxval(AT_EXECFN))); }

fs::path view() {
  const fs::path above = self().parent_path().parent_path();
  return self().filename() == "cicc" ? above.parent_path() : above;
}

fs::path toolkit() {
  return fs::canonical(view() / "bin/nvcc.profile").parent_path().parent_path();
}

void hand_over(const fs::path& program, const Words& words) {
  std::vector<char*> argv;
  for (const std::string& word : words) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);
  std::fflush(stdout);
  execv((toolkit() / program).c_str(), argv.data());
  std::perror((toolkit() / program).c_str());
  _exit(127);
}

int run_real(const fs::path& program, const Words& words,
             const std::function<void(std::string)>& on_error_line) {
  int ends[2];
  const pid_t child = pipe(ends) == 0 ? fork() : -1;
  if (child < 0) throw std::runtime_error(program.string() + ": " + std::strerror(errno));
  if (child == 0) {
    if (on_error_line) dup2(ends[1], STDERR_FILENO);
    close(ends[0]);
    close(ends[1]);
    hand_over(program, words);
  }
  close(ends[1]);
  FILE* errors = fdopen(ends[0], "r");
  char* line = nullptr;
  for (std::size_t room = 0; getline(&line, &room, errors) > 0;) on_error_line(line);
  std::free(line);
  std::fclose(errors);
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) std::raise(WTERMSIG(status));  // A kill for memory must look like one.
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

std::string read_file(const fs::path& file) {
  std::string bytes(fs::file_size(file), '\0');
  if (!std::ifstream(file).read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
    throw std::runtime_error("cannot read " + file.string());
  return bytes;
}

void write_file(const fs::path& file, std::string_view bytes) {
  if (!(std::ofstream(file == "-" ? "/dev/stdout" : file) << bytes << std::flush))
    throw std::runtime_error("cannot write " + file.string() + ": " + std::strerror(errno));
}

Words split(std::string_view text, std::string_view separators) {
  Words words;
  for (auto at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const auto end = text.find_first_of(separators, at);
    words.emplace_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return words;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

std::optional<std::string> option_value(const Words& words, std::size_t& at,
                                        std::initializer_list<std::string_view> names) {
  const std::string& word = words[at];
  const auto equals = word.find('=');
  if (!is_one_of(word.substr(0, equals), names)) return std::nullopt;
  if (equals != std::string::npos) return word.substr(equals + 1);
  if (at + 1 == words.size()) return std::nullopt;
  return words[++at];
}

}  // namespace sm_30

int main(int argc, char** argv) {
  using namespace sm_30;
  const std::string stage = fs::path(argv[0]).filename();
  try {
    const Words words(argv, argv + argc);
    if (stage == "cicc") return cicc(words);
    if (stage == "ptxas") return ptxas(words);
    if (stage == "nvlink") return nvlink(words);
    if (stage == "fatbinary") return fatbinary(words);
    return nvcc(words);
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s error   : %s\n", stage.c_str(), failure.what());
    return 1;
  }
}
