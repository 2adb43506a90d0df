#include "paralox/tools/cli/system/real_languages.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <range/v3/algorithm/find.hpp>

#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/interrupts.hpp"
#include "paralox/tools/cli/system/subprocess.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

struct Toolchain {
  std::string_view language;
  std::string_view package;  ///< Debian's.
  std::string_view build;    ///< Compiles it, or checks its syntax. May be empty.
  std::string_view run;
  /// The last line of standard error that has this says why a run failed. If it ends the line, the next does.
  std::string_view errorMark;
};

constexpr std::array<Toolchain, 8> kToolchains{{
    {"python", "python3", "python3 -I -m py_compile main.py", "python3 -I -u -X utf8 main.py", ": "},
    {"javascript", "nodejs", "node --check main.js", "node main.js", "Error: "},
    {"ruby", "ruby", "ruby --disable-gems -c main.rb", "ruby --disable-gems -EUTF-8 main.rb", "Error)"},
    {"lua", "lua5.4", "", "lua5.4 main.lua", "lua5.4: "},
    {"clos", "sbcl", "", "sbcl --dynamic-space-size 1024 --script main.lisp", "}>:"},
    {"java", "default-jdk-headless",
     "javac -J-Xmx512m -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -encoding UTF-8 Main.java",
     "java -Xmx1g -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -cp . Main", "Exception in thread"},
    {"csharp", "mono-mcs", "mcs -warn:0 Program.cs", "mono Program.exe", "EXCEPTION: "},
    {"cpp", "g++", "g++ -std=c++17 -w main.cpp -o main", "./main", "what():"},
}};

constexpr std::chrono::seconds kBuildTime{60};
constexpr std::size_t kBuildOutput = std::size_t{1} << 20U;
constexpr std::size_t kLongestMessage = 300;

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::error_code error;
    std::string pattern =
        std::filesystem::absolute(std::filesystem::temp_directory_path(error) / "paralox-XXXXXX");
    if (error || mkdtemp(pattern.data()) == nullptr) fail(error ? error.value() : errno);
    path_ = pattern;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void write(std::string_view name, const std::string& text) const {
    if (!(std::ofstream(path_ / name, std::ios::binary) << text << std::flush)) fail(errno);
  }

 private:
  [[noreturn]] static void fail(int error) {
    throw CommandError(kUnwritable,
                       std::string("Can't write a temporary file: ") + std::strerror(error) + ".");
  }

  std::filesystem::path path_;
};

/// One line out of all that a failed process wrote.
std::string causeOf(const SubprocessResult& result, const std::vector<std::string_view>& marks,
                    bool takesLast) {
  const std::string text = takesLast ? result.errors : result.errors + result.output;
  std::vector<std::string_view> lines = lab::splitLines(text);
  std::erase_if(lines, [](std::string_view line) { return lab::trimmed(line).empty(); });
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (const std::string_view mark : marks) {
      const bool leadsOn = lines[i].ends_with(mark) && mark.ends_with(':') && i + 1 < lines.size();
      if (lines[i].find(mark) != std::string_view::npos && (takesLast || !chosen))
        chosen = leadsOn ? i + 1 : i;
    }
  }
  if (!chosen && result.ending == SubprocessResult::Ending::Signalled) return strsignal(result.code);
  if (lines.empty()) return "It ended with status " + std::to_string(result.code) + ".";
  return lab::shortened(lab::visible(lab::trimmed(lines[chosen.value_or(0)])), kLongestMessage);
}

lab::RealRun runStep(const Toolchain& tools, const Subprocess& job, bool isBuild) {
  using enum SubprocessResult::Ending;
  using Ending = lab::RealRun::Ending;
  SubprocessResult result = runSubprocess(job);
  lab::RealRun run{.status = result.code};
  if (result.ending == NotStarted) {
    run.ending = Ending::Missing;
    run.message = "'" + job.arguments.front() + "' can't be run (" + std::strerror(result.code) +
                  "). Debian's package is '" + std::string(tools.package) + "'.";
  } else if (result.ending == OutOfTime || result.ending == TooMuchOutput) {
    run.ending = Ending::Stopped;
    run.message =
        std::string(isBuild ? "The compiler" : "It") +
        (result.ending == OutOfTime ? " ran for more than " + lab::counted(job.time.count(), "second")
                                    : " printed more than " + lab::sizeText(job.maxOutput)) +
        ".";
  } else if (result.ending == Signalled || result.code != 0) {
    run.ending = isBuild ? Ending::Refused : Ending::Failed;
    run.message = isBuild ? causeOf(result, {"error: ", "error CS", "Error: "}, false)
                          : causeOf(result, {tools.errorMark}, true);
  }
  if (!isBuild) run.output = std::move(result.output);
  run.errorOutput = std::move(result.errors);
  return run;
}

}  // namespace

lab::RealRunner realRunner(std::chrono::seconds time, std::size_t maxOutput) {
  return [=](const lab::Language& language, const std::string& code, const std::string& input) {
    const Toolchain& tools = *ranges::find(kToolchains, language.name, &Toolchain::language);
    // Ctrl-C waits until the process is gone, and the folder too.
    const HeldSignals held;
    const TemporaryFolder folder;
    folder.write(language.file, code);
    folder.write("input", input);
    const auto step = [&](std::string_view command, bool isBuild) {
      return runStep(tools,
                     {lab::splitWords(command), folder.path(), folder.path() / "input",
                      isBuild ? kBuildTime : time, isBuild ? kBuildOutput : maxOutput},
                     isBuild);
    };
    lab::RealRun built = tools.build.empty() ? lab::RealRun{} : step(tools.build, true);
    if (built.ending != lab::RealRun::Ending::Finished) return built;
    return step(tools.run, false);
  };
}

}  // namespace paralox::cli
