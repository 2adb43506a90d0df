#include "paralox/tools/cli/course/grading/autograder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <range/v3/algorithm/find.hpp>

#include "paralox/tools/cli/course/archives/zip_writer.hpp"
#include "paralox/tools/cli/course/saving.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/files/transaction.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/course/feedback/feedback_view.hpp"
#include "paralox/tools/course/grade/gradescope.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

/// Gradescope's default base image is Ubuntu 22.04, which has glibc 2.35.
constexpr int kDefaultImageGlibc = 35;
/// The longest timeout that its settings page offers.
constexpr std::uint64_t kLongestTimeout = 40;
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

/// A shared library that the program names, other than the parts of the C library. Empty if there is none.
std::string_view foreignLibraryOf(std::string_view program) {
  constexpr std::string_view kStart("\0lib", 4);
  for (std::size_t at = program.find(kStart); at != std::string_view::npos;
       at = program.find(kStart, at + 1)) {
    const std::string_view name = program.substr(at + 1, program.find('\0', at + 1) - at - 1);
    const std::size_t suffix = name.find(".so.");
    if (suffix == std::string_view::npos) continue;
    constexpr std::array<std::string_view, 5> kOfGlibc = {"libc", "libm", "libdl", "libpthread", "librt"};
    if (ranges::find(kOfGlibc, name.substr(0, suffix)) == kOfGlibc.end()) return name;
  }
  return {};
}

}  // namespace

void refuseIfTooCostly(const course::Pack& pack, const course::Resources& limits) {
  const course::GradingCost cost = course::worstCostOf(pack);
  std::string reasons;
  if (cost.needed.megabytes > limits.megabytes) {
    reasons += fmt::format(
        "\nIt can need {0} MB, and gets {1}. Lower memory_mib or output_kib, first for '{2}', or give the "
        "autograder more memory under Settings and say so with --megabytes {0}.",
        cost.needed.megabytes, limits.megabytes, cost.hungriest);
  }
  if (cost.needed.minutes > limits.minutes) {
    reasons += fmt::format("\nIt can need {}, and gets {}. Lower steps or memory_mib, first for '{}'",
                           lab::counted(cost.needed.minutes, "minute"), limits.minutes, cost.slowest);
    reasons += cost.needed.minutes > kLongestTimeout
                   ? fmt::format(". Gradescope offers no timeout above {} minutes.", kLongestTimeout)
                   : fmt::format(", or raise the timeout under Settings and say so with --minutes {}.",
                                 cost.needed.minutes);
  }
  if (!reasons.empty())
    throw CommandError(kBadPack,
                       "Gradescope would stop this pack's grader on answers that run away." + reasons);
}

void saveAutograder(const std::string& path, const LoadedPack& loaded,
                    const std::optional<std::string>& binary, const std::string& visibility,
                    const course::Resources& limits, Console& console) {
  if (!isZipName(path)) refuse("The name of the autograder must end in .zip.");
  refuseIfTaken(path);
  course::Files files = course::gradescopeScripts(visibility, limits.minutes);
  const std::string& program = files["paralox"] =
      binary || isTaken(kOwnProgram) ? readProgram(binary.value_or(kOwnProgram)) : "";
  const std::string subject = binary ? "'" + *binary + "'" : "This paralox";
  if (!isForLinuxOnX86(program))
    refuse(subject +
           " is not a program for Linux on x86-64, as Gradescope needs. Name one that is, with --binary.");
  if (const std::string_view library = foreignLibraryOf(program); !library.empty()) {
    refuse(
        fmt::format("{} needs the shared library {}, which Gradescope may lack. With --binary, name one that "
                    "'./dev build' made on Debian or Ubuntu.",
                    subject, lab::visible(library)));
  }
  for (const auto& [name, text] : loaded.files) files["pack/" + name] = text;
  saveFile(path, zipOf(files, {"paralox", "setup.sh", "run_autograder"}));

  double points = 0;
  for (const course::Exercise& exercise : loaded.pack.exercises) points += exercise.points;
  console.write(fmt::format("Wrote {}. Upload it under Configure Autograder, and set the points to {}.\n",
                            lab::visible(path), course::scoreText(points)));
  if (limits.megabytes != course::kGradescopeDefaults.megabytes ||
      limits.minutes != course::kGradescopeDefaults.minutes) {
    console.write(fmt::format("Under Settings, give the autograder {} MB and {}.\n", limits.megabytes,
                              lab::counted(limits.minutes, "minute")));
  }
  if (const int glibc = glibcNeededBy(program); glibc > kDefaultImageGlibc) {
    console.complain(
        fmt::format("Its paralox needs glibc 2.{}, and Ubuntu 22.04 has 2.{}. Choose a newer base image.",
                    glibc, kDefaultImageGlibc));
  }
}

}  // namespace paralox::cli
