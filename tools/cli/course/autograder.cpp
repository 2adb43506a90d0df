#include "autograder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "../files.hpp"
#include "../status.hpp"
#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/course/grade/gradescope.hpp"
#include "paralox/tools/lab/text.hpp"
#include "saving.hpp"
#include "zip.hpp"

namespace paralox::cli {
namespace {

/// Gradescope's default base image is Ubuntu 22.04, which has glibc 2.35.
constexpr int kDefaultImageGlibc = 35;
constexpr const char* kOwnProgram = "/proc/self/exe";

bool isForLinuxOnX86(std::string_view program) {
  constexpr std::size_t kMachineOffset = 18;
  constexpr char kMachineX86Of64Bits = 62;
  return program.starts_with("\177ELF\2") && program.size() > kMachineOffset &&
         program[kMachineOffset] == kMachineX86Of64Bits;
}

/// The highest N among the symbol versions `GLIBC_2.N` that a program names.
int glibcNeededBy(std::string_view program) {
  constexpr std::string_view kPrefix = "GLIBC_2.";
  int highest = 0;
  for (std::size_t at = program.find(kPrefix); at != std::string_view::npos;
       at = program.find(kPrefix, at + 1)) {
    int minor = 0;
    std::from_chars(program.data() + at + kPrefix.size(), program.data() + program.size(), minor);
    highest = std::max(highest, minor);
  }
  return highest;
}

}  // namespace

void saveAutograder(const std::string& path, const LoadedPack& loaded,
                    const std::optional<std::string>& binary, const std::string& visibility,
                    Console& console) {
  if (!isZipName(path)) refuse("The name of the autograder must end in .zip.");
  refuseIfTaken(path);
  course::Files files = course::gradescopeScripts(visibility);
  const std::string& program = files["paralox"] =
      binary || isTaken(kOwnProgram) ? readProgram(binary.value_or(kOwnProgram)) : "";
  if (!isForLinuxOnX86(program)) {
    refuse((binary ? "'" + *binary + "'" : "This paralox") +
           " is not a program for Linux on x86-64, as Gradescope needs. Name one that is, with --binary.");
  }
  for (const auto& [name, text] : loaded.files) files["pack/" + name] = text;
  saveZip(path, files, {"paralox", "setup.sh", "run_autograder"});

  double points = 0;
  for (const course::Exercise& exercise : loaded.pack.exercises) points += exercise.points;
  console.write(fmt::format("Wrote {}. Upload it under Configure Autograder, and set the points to {}.\n",
                            lab::visible(path), course::scoreText(points)));
  if (const int glibc = glibcNeededBy(program); glibc > kDefaultImageGlibc) {
    console.complain(
        fmt::format("Its paralox needs glibc 2.{}, and Ubuntu 22.04 has 2.{}. Choose a newer base image.",
                    glibc, kDefaultImageGlibc));
  }
}

}  // namespace paralox::cli
