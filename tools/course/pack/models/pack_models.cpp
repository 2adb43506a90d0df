#include "paralox/tools/course/pack/models/pack_models.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/none_of.hpp>

#include "paralox/scripted/scripted.hpp"
#include "paralox/tools/course/pack/formats.hpp"
#include "paralox/tools/course/pack/models/pack_importer.hpp"

namespace paralox::course {
namespace {

constexpr int kFirstFormatWithModels = 2;

std::string cannotUse(std::string_view path, const ImportError& error) {
  return fmt::format("Can't use the model '{}': {}", path, error.what());
}

}  // namespace

PackModels::PackModels(const Files& files, int format)
    : files_(files), format_(format), standard_(catalogOfFormat(format)) {}

std::string PackModels::pathOf(const std::string& spec) const {
  const std::string_view file = modelFileOf(spec);
  std::string path;
  try {
    path = pathInPack(kManifestName, file);
  } catch (const ImportError& error) {
    throw VariantError(cannotUse(file, error));
  }
  // A release that knows only format 1 then tells the student to update, and not that the pack is wrong.
  if (format_ < kFirstFormatWithModels)
    throw VariantError(fmt::format("'{}' is a model in Lox, and a pack with one needs 'format = {}'.", file,
                                   kFirstFormatWithModels));
  return path;
}

PackModels::Loaded PackModels::load(const std::string& path, Use use, RunOptions limits) const {
  using Owner = PackImporter::Owner;
  const PackImporter importer(files_, path, use == Use::Secret ? Owner::Secret : Owner::Pack);
  limits.importer = &importer;
  try {
    const Importer::File file = importer.find("", path);
    ModelInfo model = scriptedModel(file.name, importer.read(file), standard_, limits);
    model.name = path;
    return {std::move(model), importer.filesRead()};
  } catch (const ImportError& error) {
    return {.problem = cannotUse(path, error)};
  } catch (const VariantError& error) {
    return {.problem = withoutAliases(error.what(), importer.filesRead())};
  }
}

Variant PackModels::parse(const std::string& spec, Use use, Exercise& exercise) {
  if (modelFileOf(spec).empty()) return standard_.parse(spec);

  const std::string path = pathOf(spec);
  const RunOptions& limits = exercise.limits.run;
  const auto [entry, isNew] = loaded_.try_emplace({path, use, limits.maxSteps, limits.maxMemory});
  if (isNew) entry->second = load(path, use, limits);
  const Loaded& loaded = entry->second;
  if (!loaded.problem.empty()) throw VariantError(loaded.problem);

  // The exercise's catalog is searched for feedback, so a secret stays out of it.
  Catalog apart = standard_;
  Catalog& catalog = use == Use::Open ? exercise.catalog : apart;
  if (ranges::none_of(catalog.models(), [&](const auto& model) { return model->name == path; }))
    catalog.add(loaded.model);
  Variant variant = catalog.parse(specInPack(kManifestName, spec));
  variant.spec = spec;
  try {
    // The top level runs again with these settings. If that fails, it should be now and not in a check.
    std::ignore = variant.semantics();
  } catch (const VariantError& error) {
    throw VariantError(withoutAliases(error.what(), loaded.files));
  }
  (use == Use::Open ? exercise.openModelFiles : exercise.secretModelFiles)
      .insert(loaded.files.begin(), loaded.files.end());
  return variant;
}

}  // namespace paralox::course
