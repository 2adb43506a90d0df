#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/lab/compare/comparison.hpp"
#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/translate/translate.hpp"

// A program in the real languages that a survey's presets stand for. The lab starts no process: whoever asks
// for real columns brings the means to run a translation.
namespace paralox::lab {

/// What a real language made of a translation.
struct RealRun {
  enum class Ending { Finished, Failed, Stopped, Refused, Missing };
  Ending ending = Ending::Finished;
  std::string message = {};  ///< The error, the limit, or the program that is missing.
  std::string output = {};
  std::string errorOutput = {};
  int status = 0;
};

using RealRunner = std::function<RealRun(const Language&, const std::string& code, const std::string& input)>;

struct RealOptions {
  bool showCode = false;
  RealRunner run = {};              ///< Without it, there are no real columns.
  Helpers helpers = Helpers::Kept;  ///< In the code that is shown. What runs always has them.
};

/// A program in one language.
struct Translated {
  const Language* language = nullptr;
  std::size_t column = 0;  ///< That of its unaltered preset, or else the first that stands for it.
  Translation translation;
  std::optional<RealRun> real = {};
  /// With that column. Two failures agree whatever they say, and so does a refusal with any failure.
  bool agrees = false;

  [[nodiscard]] bool hasColumn() const { return real && real->ending < RealRun::Ending::Refused; }
};

/// Those of the variants, each once.
std::vector<const Language*> languagesOf(const std::vector<Variant>& variants);
/// "real Python".
std::string realTitle(const Language& language);

/// Translates the program for each of the variants' languages, and runs that if it can.
std::vector<Translated> translateFor(const std::vector<Variant>& variants, std::string_view source,
                                     const std::string& input, const RealOptions& options);
/// The runs, and after them a column for each translation that ran. It also settles which of those agree.
Comparison withRealColumns(std::vector<Transcript> runs, std::vector<Translated>& translations);

/// How the real language answered, or why it did not. Empty if nothing was to run, and the translation
/// exists.
Document::Paragraph verdictOn(const Translated& translated, const Comparison& comparison);

}  // namespace paralox::lab
