#include "paralox/tools/lab/render/csv.hpp"

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

/// Such as `-3`, `-0.5` or `-1e+21`.
bool isNegativeNumber(std::string_view text) {
  const auto takeDigitsAfter = [&](std::string_view start) {
    if (!text.starts_with(start)) return false;
    const std::size_t end = std::min(text.find_first_not_of("0123456789", start.size()), text.size());
    if (end > start.size()) text.remove_prefix(end);
    return end > start.size();
  };
  if (!takeDigitsAfter("-")) return false;
  takeDigitsAfter(".");
  return text.empty() || (ranges::any_of(std::array{"e", "e+", "e-"}, takeDigitsAfter) && text.empty());
}

bool looksLikeFormula(std::string_view text) {
  // In East Asian locales the full-width signs start one too.
  constexpr std::array<std::string_view, 8> kSigns = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  return ranges::any_of(kSigns, [&](std::string_view sign) { return trimmed(text).starts_with(sign); }) &&
         !isNegativeNumber(text);
}

}  // namespace

std::string csvField(std::string_view text) {
  std::string field = visibleLines(text);
  if (looksLikeFormula(field)) field.insert(0, "'");
  // Where a comma is the decimal sign, spreadsheets split at semicolons.
  if (field.find_first_of(",;\"\n") == std::string::npos) return field;
  return '"' + boost::algorithm::replace_all_copy(field, "\"", "\"\"") + '"';
}

std::string csvRecord(const std::vector<std::string>& texts) {
  std::string record;
  for (const std::string& text : texts) record += (&text == &texts.front() ? "" : ",") + csvField(text);
  return record + "\r\n";
}

std::string markedAsUtf8(std::string csv) {
  if (ranges::any_of(csv, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; }))
    csv.insert(0, "\xEF\xBB\xBF");
  return csv;
}

}  // namespace paralox::lab
