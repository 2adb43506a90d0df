#pragma once

#include <double-conversion/double-conversion.h>

#include <limits>
#include <string_view>

namespace paralox {

/// The double nearest to a decimal number, or NaN if the text is anything else.
inline double decimalValue(std::string_view text) {
  using double_conversion::StringToDoubleConverter;
  constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();
  const StringToDoubleConverter converter(
      StringToDoubleConverter::ALLOW_LEADING_SPACES | StringToDoubleConverter::ALLOW_TRAILING_SPACES,
      kNoNumber, kNoNumber, nullptr, nullptr);
  int consumed = 0;
  return converter.StringToDouble(text.data(), static_cast<int>(text.size()), &consumed);
}

}  // namespace paralox
