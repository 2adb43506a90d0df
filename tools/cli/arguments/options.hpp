#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/cli/arguments/request.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace paralox::cli {

/// An option, for the man page and for completion.
struct OptionInfo {
  std::vector<std::string> names;
  std::string kind;  ///< Of its value; empty for a flag.
  std::string help;
  std::vector<std::string> choices;
};

/// Declares a command's options. Each target must outlive the parse. It keeps CLI11, which is slow to
/// compile, out of the commands' files.
class Options {
 public:
  Options(CLI::App& app, Request& request) : app_(app), request_(request) {}

  void flag(const std::string& name, bool& target, const std::string& help);
  /// An option with a value, which `--help` calls `kind`. `read` may throw `CommandError`.
  void value(const std::string& name, const std::string& kind,
             const std::function<void(const std::string&)>& read, const std::string& help);
  /// An option that may be repeated.
  void list(const std::string& name, const std::string& kind, std::vector<std::string>& target,
            const std::string& help);
  /// One of `words`. `choose` gets its index.
  void choice(const std::string& name, const std::string& kind, const std::vector<std::string>& words,
              const std::function<void(std::size_t)>& choose, const std::string& help);
  void count(const std::string& name, std::optional<std::uint64_t>& target, const std::string& help);
  void size(const std::string& name, std::optional<std::size_t>& target, std::size_t byDefault,
            const std::string& help);

  // The options that several commands share. They fill the request.
  void specs(const std::string& help);
  /// `--label`, which names the `--as` before it. The target is by that one's index.
  void labels(std::map<std::size_t, std::string>& target, const std::string& help);
  void oneSpec();
  void full();
  /// Caches, the collector and the limits.
  void machine(const lab::Limits& defaults);

  [[nodiscard]] std::vector<OptionInfo> declared() const;

 private:
  CLI::App& app_;
  Request& request_;
  std::map<std::string, std::vector<std::string>> choices_;
};

}  // namespace paralox::cli
