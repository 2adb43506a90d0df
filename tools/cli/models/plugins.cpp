#include "paralox/tools/cli/models/plugins.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "paralox/tools/cli/files/data_folder.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/models/plugin_stamp.hpp"
#include "paralox/tools/cli/status.hpp"

/// `dlsym` finds it only in a program that exports its symbols, and so its engine.
extern "C" [[gnu::visibility("default")]] void paraloxHostsPlugins() {}

namespace paralox::cli {
namespace {

/// Finds, at the start, the mistakes that would otherwise crash a command half way.
void checkDeclaration(const ModelInfo& model) {
  Settings defaults;
  for (const Rule& rule : model.rules) {
    if (rule.choices.empty()) throw VariantError("its rule '" + rule.name + "' has no choices");
    if (!defaults.emplace(rule.name, rule.choices.front().name).second)
      throw VariantError("it lists the rule '" + rule.name + "' twice");
  }
  if (!modelFileOf(model.base).empty()) throw VariantError("its base must be a built-in variant");
  try {
    if (!model.make || !model.make(defaults).model) throw VariantError("its 'make' gives no model");
  } catch (const std::out_of_range&) {
    throw VariantError(
        "it reads a rule that it does not list. Most models need "
        "withBindingRules({thisRule(), callsRule(), mroRule()})");
  }
}

}  // namespace

ModelInfo loadPlugin(const std::string& path) {
  checkPlugin(path, readProgram(path));
  if (dlsym(RTLD_DEFAULT, "paraloxHostsPlugins") == nullptr) throw PluginHostNeeded();

  // A bare name would be sought among the system's libraries. It is never closed, as its models are
  // in use until the process ends.
  void* library = dlopen(std::filesystem::absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "paralox_plugin_model") : nullptr;
  if (entry == nullptr) throw VariantError("Can't load the plug-in '" + path + "': " + dlerror());

  ModelInfo model;
  try {
    reinterpret_cast<void (*)(ModelInfo&)>(entry)(model);
    checkDeclaration(model);
  } catch (const std::exception& error) {
    throw VariantError("The plug-in '" + path + "' is faulty: " + error.what());
  }
  model.name = path;
  model.presets.clear();
  return model;
}

void becomePluginHost(std::vector<std::string> words) {
  std::string host = pluginHost().string();
  std::vector<char*> arguments = {host.data()};
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execv(host.c_str(), arguments.data());
  throw CommandError(kUnreadable,
                     "Can't start '" + host + "', which loads plug-ins: " + std::strerror(errno) + ".");
}

}  // namespace paralox::cli
