#include "paralox/scripted/scripted.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>

#include "paralox/scripted/objects/object_hooks.hpp"
#include "paralox/scripted/objects/scripted_model.hpp"
#include "paralox/scripted/variables/scripted_scopes.hpp"
#include "paralox/scripted/variables/variable_hooks.hpp"

namespace paralox {
namespace {

constexpr std::size_t kMostStacked = 32;

/// A search makes thousands of machines with one variant, and they can all share its hooks.
class HooksBySettings {
 public:
  explicit HooksBySettings(std::shared_ptr<const scripted::Script> script) : script_(std::move(script)) {}

  std::shared_ptr<scripted::Hooks> get(const Settings& settings) {
    const std::lock_guard lock(mutex_);
    const std::vector<std::pair<std::string, std::string>> key(settings.begin(), settings.end());
    auto& hooks = known_[key];
    if (!hooks) hooks = std::make_shared<scripted::Hooks>(script_, settings);
    return hooks;
  }

 private:
  std::shared_ptr<const scripted::Script> script_;
  std::map<std::vector<std::pair<std::string, std::string>>, std::shared_ptr<scripted::Hooks>> known_;
  std::mutex mutex_;
};

/// A path in a model's file, as it would be written beside the path of that file itself.
std::string besideModel(const std::string& model, std::string_view path) {
  const std::string joined = (std::filesystem::path(model).parent_path() / path).lexically_normal().string();
  return joined.starts_with('/') || joined.starts_with("../") ? joined : "./" + joined;
}

/// Loads a script, and those on which it is stacked.
class StackLoader {
 public:
  StackLoader(const Catalog& bases, const RunOptions& limits)
      : bases_(bases.withLoader(nullptr)), limits_(limits) {}

  ModelInfo load(std::string name, const std::string& identity, std::string_view source) {
    const auto script = std::make_shared<scripted::Script>(scripted::Script{
        .file = FileName(name),
        .source = std::string(source),
        .imports = {limits_.importer, identity},
        .bases = builtIns().withLoader([&](const std::string& path) { return loadBase(name, path); }),
        .limits = {.maxSteps = limits_.maxSteps, .maxMemory = limits_.maxMemory},
        .families = {scripted::objectHooks(), scripted::variableHooks()}});
    stack_.push_back(identity);
    const scripted::Declared declared = scripted::Hooks(script, {}).declared();
    stack_.pop_back();
    if (!declared.base) throw VariantError(name + R"(: A model must name its base, as in base("classes");)");
    script->imports.close();
    script->bases = bases_;
    script->base = declared.base;

    const std::string& spec = declared.base->spec;
    const std::string_view file = modelFileOf(spec);
    const std::string base = file.empty() ? spec : besideModel(name, file) + spec.substr(file.size());
    return {.name = std::move(name),
            .meaning = declared.meaning.empty() ? "a model of your own, on " + spec : declared.meaning,
            .rules = declared.rules,
            .presets = {},
            .make = [declared, all = std::make_shared<HooksBySettings>(script)](
                        const Settings& settings) { return stacked(declared, settings, all->get(settings)); },
            .base = base,
            .script = std::string(source)};
  }

 private:
  static Semantics stacked(const scripted::Declared& declared, const Settings& settings,
                           const std::shared_ptr<scripted::Hooks>& hooks) {
    Settings forBase = declared.base->settings;
    for (auto& [rule, value] : forBase) {
      if (!declared.ownRules.contains(rule)) value = settings.at(rule);
    }
    Semantics semantics = declared.base->model->make(forBase);
    const std::vector<std::string>& modifiers = hooks->declared().modifiers;
    semantics.binding.modifiers.insert(semantics.binding.modifiers.end(), modifiers.begin(), modifiers.end());
    if (!scripted::addObjectHooks(semantics, hooks))
      throw VariantError("The model '" + declared.base->model->name + "' can't be a base.");
    scripted::addVariableHooks(semantics.binding, hooks);
    return semantics;
  }

  /// A file that the catalog knows has its name from another folder than the script's.
  [[nodiscard]] Catalog builtIns() const {
    Catalog catalog;
    for (const auto& model : bases_.models()) {
      if (modelFileOf(model->name).empty()) catalog.add(*model);
    }
    return catalog;
  }

  ModelInfo loadBase(const std::string& model, const std::string& path) {
    if (!path.ends_with(".lox"))
      throw VariantError("A base must be a built-in model, a preset or a .lox file.");
    if (limits_.importer == nullptr) throw VariantError("A base can't be a file here.");
    try {
      const Importer::File file = limits_.importer->find(stack_.back(), path);
      if (std::count(stack_.begin(), stack_.end(), file.identity) > 0)
        throw VariantError("The model '" + path + "' would be a base of itself.");
      if (stack_.size() == kMostStacked)
        throw VariantError("At most " + std::to_string(kMostStacked) + " models can be stacked.");
      return load(besideModel(model, path), file.identity, limits_.importer->read(file));
    } catch (const ImportError& error) {
      throw VariantError("Can't read the base '" + path + "'. " + error.what());
    }
  }

  Catalog bases_;
  RunOptions limits_;
  std::vector<std::string> stack_;  ///< The identities of the scripts whose top levels are running.
};

}  // namespace

ModelInfo scriptedModel(std::string name, std::string_view source, const Catalog& bases,
                        const RunOptions& hookLimits) {
  const std::string identity = hookLimits.importer != nullptr ? hookLimits.importer->main() : "";
  return StackLoader(bases, hookLimits).load(std::move(name), identity, source);
}

}  // namespace paralox
