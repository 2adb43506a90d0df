#include "paralox/tools/lab/catalog.hpp"

#include "paralox/classes/classes.hpp"
#include "paralox/multimethods/multimethods.hpp"
#include "paralox/prototypes/prototypes.hpp"

namespace paralox::lab {

Catalog standardCatalog() {
  Catalog catalog;
  catalog.add(classesModel());
  catalog.add(prototypesModel());
  catalog.add(multimethodsModel());
  return catalog;
}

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
