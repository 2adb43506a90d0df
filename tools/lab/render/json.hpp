#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace paralox::lab {

using Json = nlohmann::ordered_json;

/// ASCII alone, so that no terminal obeys it and no reader splits a line at U+2028. With no indent, one line.
inline std::string jsonText(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

}  // namespace paralox::lab
