#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/session.hpp"

namespace paralox {

struct Choice {
  std::string name;
  std::string meaning;
  /// Settings of other rules, as `rule=value`. Of those for each rule, one must hold. Empty if it always
  /// applies.
  std::vector<std::string> needsOneOf = {};
};

struct Rule {
  std::string name;
  std::string question;
  std::vector<Choice> choices;  ///< The default comes first.

  /// The same rule with another default.
  [[nodiscard]] Rule defaultingTo(std::string_view choice) const;
  /// The same rule without a choice that the model can't carry out.
  [[nodiscard]] Rule without(std::string_view choice) const;
};

struct Preset {
  std::string name;
  std::string settings;  ///< Such as "this=explicit,shadow=allow"; may be empty.
  std::string meaning;
  /// The real language that it answers as, by the name that `paralox translate --to` takes; may be empty.
  std::string language = {};
};

/// A value for each rule of a model.
using Settings = std::map<std::string, std::string, std::less<>>;

/// What a model declares about itself. Help, validation and presets all come from here.
struct ModelInfo {
  std::string name;
  std::string meaning;
  std::vector<Rule> rules;
  std::vector<Preset> presets;
  std::function<Semantics(const Settings&)> make;
  /// The spec that a user's model starts from, and with which `paralox conform` compares it.
  std::string base = {};
  std::string script = {};  ///< The source of a model in Lox; empty for any other.
};

/// A model and a value for each of its rules.
struct Variant {
  std::string spec;  ///< As the user wrote it.
  std::shared_ptr<const ModelInfo> model;
  Settings settings;
  std::string language = {};  ///< That of the preset with which the spec starts, if any.

  [[nodiscard]] Semantics semantics() const { return model->make(settings); }
  /// The model's name and the settings that are not its defaults. Equal for variants that mean the same.
  [[nodiscard]] std::string canonical() const;
};

/// A spec that names nothing, or settings that can't apply. The message lists the choices that exist.
class VariantError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  /// For a fault in a model's script. The message starts with its place.
  VariantError(const Span& where, const std::string& problem)
      : std::runtime_error(where.place() + ": " + problem), span(where) {}

  Span span;  ///< Its line is 0 if the fault is at no one place.
};

/// The path of the model's file that a spec starts with, or nothing if it starts with a name. A path has a
/// slash or a model's extension, and only one with such an extension can hold a comma.
std::string_view modelFileOf(std::string_view spec);

/// The models that a tool knows. The first one added is the default, and the first to take a name keeps it.
class Catalog {
 public:
  /// Makes the model in a file, named by its path. Throws `VariantError`.
  using Loader = std::function<ModelInfo(const std::string& path)>;

  void add(ModelInfo model);
  /// The same models. Where a spec names a file that is not among them, `loader` is asked each time.
  [[nodiscard]] Catalog withLoader(Loader loader) const;
  [[nodiscard]] const std::vector<std::shared_ptr<const ModelInfo>>& models() const { return models_; }
  /// Reads `MODEL-PRESET-OR-FILE,rule=value,...`. Throws `VariantError`.
  [[nodiscard]] Variant parse(std::string_view spec) const;

 private:
  std::vector<std::shared_ptr<const ModelInfo>> models_;
  Loader loader_;
};

}  // namespace paralox
