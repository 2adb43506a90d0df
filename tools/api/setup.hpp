#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/objmodel/variant.hpp"
#include "paralox/tools/api/page/results.hpp"
#include "paralox/tools/api/survey.hpp"
#include "paralox/tools/lab/run/limits.hpp"
#include "paralox/tools/lab/run/shared_input.hpp"
#include "paralox/tools/lab/run/transcript.hpp"

// Turns the page's specs and script into variants. The page sends them as they are typed, so a mistake in one
// column is kept as that column's problem, and the other columns still run.
namespace paralox::api {

template <class Items, class Convert>
auto arrayOf(const Items& items, const Convert& convert) {
  std::vector<std::decay_t<decltype(convert(*items.begin()))>> array;
  array.reserve(items.size());
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

/// What specs call the script in the page's model editor.
inline constexpr std::string_view kOwnModel = "mine.lox";

/// The standard models, and the one in the page's model editor.
class Models {
 public:
  explicit Models(const std::string& script);

  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  /// Why the user's model is not in the catalog.
  [[nodiscard]] const std::optional<std::string>& problem() const { return problem_; }
  /// The line of its script that is at fault, or 0.
  [[nodiscard]] std::uint32_t problemLine() const { return problemLine_; }
  /// Throws `VariantError`.
  [[nodiscard]] Variant parse(const std::string& spec) const;

 private:
  Catalog catalog_;
  std::optional<std::string> problem_;
  std::uint32_t problemLine_ = 0;
};

/// A program and the columns to run it in, as most requests give them.
struct Setup {
  explicit Setup(const page::Setup& request);

  [[nodiscard]] lab::SharedInput openInput() const;
  /// A survey of this one program, which must outlive the request.
  [[nodiscard]] SurveyRequest surveyRequest(const std::string& path) const;
  [[nodiscard]] page::Range rangeOf(const Span& span) const;

  /// One entry for each column, from one for each variant.
  template <class Item>
  [[nodiscard]] page::ByColumn<Item> byColumn(std::vector<Item> byVariant) const {
    return arrayOf(columns, [&](const Column& column) {
      return column.variant ? std::optional(std::move(byVariant.at(*column.variant))) : std::nullopt;
    });
  }

  struct Column {
    std::string spec;
    std::optional<std::size_t> variant;  ///< Its index in `variants`.
    std::string problem = {};            ///< Why it has none.
  };

  std::string source;
  std::string input;
  Models models;
  std::vector<Column> columns;
  std::vector<Variant> variants;
  lab::Limits limits;
};

}  // namespace paralox::api
