#pragma once

#include <optional>
#include <string>
#include <vector>

#include "paralox/objmodel/variant.hpp"
#include "paralox/tools/lab/render/json.hpp"
#include "paralox/tools/lab/run/limits.hpp"
#include "paralox/tools/lab/run/shared_input.hpp"
#include "paralox/tools/lab/run/transcript.hpp"

namespace paralox::api {

using lab::Json;

/// The standard models, and the one in the page's model editor.
class Models {
 public:
  explicit Models(const Json& request);

  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  /// Why the user's model is not in the catalog.
  [[nodiscard]] const std::optional<std::string>& problem() const { return problem_; }
  /// Throws `VariantError`.
  [[nodiscard]] Variant parse(const std::string& spec) const;

 private:
  Catalog catalog_;
  std::optional<std::string> problem_;
};

/// A program and the columns to run it in, as most requests give them.
struct Setup {
  explicit Setup(const Json& request);

  [[nodiscard]] lab::SharedInput openInput() const;
  /// `{from, to}` in the UTF-16 units that the editor counts.
  [[nodiscard]] Json rangeOf(const Span& span) const;
  /// One entry for each column, from one for each variant. A column that has no variant gets null.
  [[nodiscard]] Json byColumn(Json byVariant) const;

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

template <class Items, class Convert>
Json arrayOf(const Items& items, const Convert& convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

template <class Value>
Json orNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace paralox::api
