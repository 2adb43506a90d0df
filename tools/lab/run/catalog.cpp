#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::lab {

std::vector<std::string> modelNames(const Catalog& catalog) {
  std::vector<std::string> names;
  for (const auto& model : catalog.models()) names.push_back(model->name);
  return names;
}

std::vector<Variant> parseVariants(const Catalog& catalog, const std::vector<std::string>& specs) {
  if (specs.empty()) return {catalog.parse(catalog.models().front()->name)};
  std::vector<Variant> variants;
  variants.reserve(specs.size());
  for (const std::string& spec : specs) variants.push_back(catalog.parse(spec));
  return variants;
}

}  // namespace paralox::lab
