#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/syntax/diagnostic.hpp"
#include "paralox/tools/lab/translate/program/refusal.hpp"

// A Lox program as the plain code of another language; see docs/translate.md.
namespace paralox::lab {

struct Language {
  std::string_view name;   ///< As in `--to`, and in a preset's `language`.
  std::string_view title;  ///< "C++".
  std::string_view file;   ///< A name for the source file that its tools accept.
};

const std::vector<Language>& languages();
/// Null if there is none.
const Language* languageNamed(std::string_view name);
/// The one that people also call so: by its title, as in `c++`, or by its files' ending, as in `js`. Or null.
const Language* languageKnownAs(std::string_view word);

/// One of three things: the code, the errors of a source that does not parse, or a refusal.
struct Translation {
  std::string code;
  std::vector<Diagnostic> errors = {};
  std::optional<translation::Refusal> refusal = {};

  [[nodiscard]] bool succeeded() const { return errors.empty() && !refusal; }
  /// `[line 3] The reason. The cure.`, or the first error; empty if it succeeded.
  [[nodiscard]] std::string problem() const;
};

inline constexpr std::size_t kMaxTranslatedBytes = std::size_t{256} << 10U;

/// Code without its helpers is for reading, and may not run.
enum class Helpers { Kept, LeftOut };

/// With a `unit`, many translations can be compiled together. It is the package of Java's `Main`, the
/// namespace of C#'s `Program`, or the namespace of a C++ `main` that the caller's own must call.
Translation translate(std::string_view source, const Language& language, const std::string& unit = {},
                      Helpers helpers = Helpers::Kept);

}  // namespace paralox::lab
