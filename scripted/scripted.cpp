#include "paralox/scripted/scripted.hpp"

#include <map>
#include <mutex>

#include "paralox/scripted/scripted_model.hpp"

namespace paralox {
namespace {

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

}  // namespace

ModelInfo scriptedModel(std::string name, std::string_view source, const Catalog& bases,
                        const RunOptions& hookLimits) {
  const auto script = std::make_shared<const scripted::Script>(
      scripted::Script{FileName(name),
                       std::string(source),
                       bases.withLoader(nullptr),
                       {.maxSteps = hookLimits.maxSteps, .maxMemory = hookLimits.maxMemory}});
  const scripted::Hooks defaults(script, {});
  const auto make = [base = defaults.base(), own = defaults.ownRules(),
                     all = std::make_shared<HooksBySettings>(script)](const Settings& settings) {
    Settings forBase = base.settings;
    for (auto& [rule, value] : forBase) {
      if (!own.contains(rule)) value = settings.at(rule);
    }
    Semantics semantics = base.model->make(forBase);
    auto model = std::dynamic_pointer_cast<const ObjectModel>(semantics.model);
    if (!model) throw VariantError("The model '" + base.model->name + "' can't be a base.");
    std::shared_ptr<scripted::Hooks> hooks = all->get(settings);
    semantics.binding.modifiers = hooks->modifiers();
    semantics.model = scripted::modelWithHooks(std::move(model), std::move(hooks));
    return semantics;
  };
  const std::string& base = defaults.base().spec;
  return {.name = std::move(name),
          .meaning = defaults.meaning().empty() ? "a model of your own, on " + base : defaults.meaning(),
          .rules = defaults.rules(),
          .presets = {},
          .make = make,
          .base = base,
          .script = std::string(source)};
}

}  // namespace paralox
