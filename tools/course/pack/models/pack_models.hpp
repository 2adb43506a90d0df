#pragma once

#include <map>
#include <string>
#include <tuple>

#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

/// Reads the specs of a manifest, and loads the models in Lox that they name from the pack's own files.
class PackModels {
 public:
  /// Whether students are given a model's files to read and run.
  enum class Use { Open, Secret };

  /// The files must outlive it, but not the variants that it gives.
  PackModels(const Files& files, int format);

  /// The standard models, as the pack's format means them.
  [[nodiscard]] const Catalog& standard() const { return standard_; }

  /// A model gets the exercise's limits, and the exercise notes which files it needs. Throws `VariantError`.
  Variant parse(const std::string& spec, Use use, Exercise& exercise);

  /// The path in the pack of the model that a spec names. Throws `VariantError`.
  [[nodiscard]] std::string pathOf(const std::string& spec) const;

 private:
  struct Loaded {
    ModelInfo model = {};
    Paths files = {};
    std::string problem = {};  ///< Why there is no model.
  };

  [[nodiscard]] Loaded load(const std::string& path, Use use, RunOptions limits) const;

  const Files& files_;
  int format_;
  Catalog standard_;
  /// By path, use, steps and memory, since many specs and exercises may share a model.
  std::map<std::tuple<std::string, Use, std::uint64_t, std::size_t>, Loaded> loaded_;
};

}  // namespace paralox::course
