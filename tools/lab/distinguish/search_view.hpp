#pragma once

#include <string>

#include "paralox/tools/lab/distinguish/search.hpp"
#include "paralox/tools/lab/render/screen.hpp"

namespace paralox::lab {

/// What each variant prints, and the error that ends its run, if one does.
std::string renderOutputs(const Distinction& distinction, const Screen& screen);

/// For a search that found nothing.
std::string renderNoDistinction(const Variant& first, const Variant& second, const SearchResult& result);

}  // namespace paralox::lab
