#include "paralox/tools/api/translate.hpp"

#include <cctype>
#include <range/v3/algorithm/all_of.hpp>
#include <stdexcept>

#include "paralox/tools/api/setup.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::api {

lab::Translation translate(const TranslateRequest& request) {
  const lab::Language* language = lab::languageNamed(request.language);
  if (language == nullptr) throw std::invalid_argument("Unknown language '" + request.language + "'.");
  const std::string& unit = request.unit;
  const bool isName = ranges::all_of(unit, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  if (!unit.empty() && (!isName || std::isalpha(static_cast<unsigned char>(unit.front())) == 0))
    throw std::invalid_argument("A unit's name is a letter, and then letters, digits and '_'.");
  return lab::translate(request.source, *language, unit, request.helpers);
}

page::ByColumn<page::Translation> translateColumns(const page::Setup& request) {
  const Setup setup(request);
  return arrayOf(setup.columns, [&](const Setup::Column& column) -> std::optional<page::Translation> {
    const lab::Language* language =
        column.variant ? lab::languageNamed(setup.variants[*column.variant].language) : nullptr;
    if (language == nullptr) return std::nullopt;
    const lab::Translation translation = lab::translate(setup.source, *language);
    return page::Translation{std::string(language->title), translation.code,
                             lab::visible(translation.problem())};
  });
}

}  // namespace paralox::api
