// `Query::run` wants what a hook returns: a function of one list, which has captured all else that it needs.
// So the source gets a hook, the bridge, that makes such a function around any of its own. The specializer
// puts the inner one in line, so the bridge costs a call nothing.

#include "paralox/scripted/lox_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "paralox/classes/classes.hpp"
#include "paralox/scripted/script/hooks.hpp"
#include "paralox/scripted/scripted.hpp"

namespace paralox {
namespace {

/// One call of the bridge: which function it is for, and the extras.
class BridgedCall final : public scripted::Subject {
 public:
  BridgedCall(const Query& query, std::size_t function, const std::vector<LoxCode::Extra>& extras)
      : maxMemory_(query.options().maxMemory) {
    HostValue::List tagged;
    for (const LoxCode::Extra& extra : extras)
      tagged.push_back(std::visit([this](const auto& each) { return this->tag(each); }, extra));
    facts_ = HostValue::List{static_cast<double>(function), std::move(tagged)};
  }

  [[nodiscard]] const HostValue& facts() const { return facts_; }
  [[nodiscard]] const Slot& slotAt(std::uint32_t handle) const { return slots_.at(handle); }

  std::string describe(std::uint32_t /*handle*/) override { return "<slot>"; }
  [[nodiscard]] std::size_t maxMemory() const override { return maxMemory_; }

 private:
  HostValue handleOf(const Slot& slot) {
    slots_.push_back(slot);
    return static_cast<double>(slots_.size() - 1);
  }
  static HostValue tag(const HostValue& plain) { return HostValue::List{"plain", plain}; }
  HostValue tag(const Slot& slot) { return HostValue::List{"slot", handleOf(slot)}; }
  HostValue tag(const Holder& value) { return tag(value.itself()); }
  HostValue tag(const std::vector<Slot>& slots) {
    HostValue::List handles;
    for (const Slot& slot : slots) handles.push_back(handleOf(slot));
    return HostValue::List{"slots", std::move(handles)};
  }

  std::vector<Slot> slots_;  ///< By handle.
  HostValue facts_;
  std::size_t maxMemory_;
};

constexpr scripted::Hook kBridge{"_bridge", "", 0, "_runBridge", true};
constexpr std::string_view kListSuffix = "_list";
constexpr std::array kBridgeHooks{&kBridge};
constexpr std::array kBridgePrimitives{scripted::Primitive{
    "_bridgedCall", 0,
    [](scripted::Subject& subject, scripted::Given) { return scripted::as<BridgedCall>(subject).facts(); }}};
constexpr std::string_view kBridgePrelude = R"lox(
class _BridgedSlot {
  init(handle) { this._handle = handle; }
}

fun _untagged(extra) {
  if (extra[0] == "slot") return _BridgedSlot(extra[1]);
  if (extra[0] == "slots") return _each(extra[1], _BridgedSlot);
  return extra[1];
}

fun _runBridge() {
  var call = _bridgedCall();
  return _hook()[call[0]](_each(call[1], _untagged));
}
)lox";

/// The bridge's function that takes a list of extras for `name`. Its variables can't hide that name, as
/// theirs are longer.
std::string bridgeTo(const std::string& name, std::size_t extraCount) {
  std::string copies;
  std::string extras;
  for (std::size_t i = 0; i < extraCount; ++i) {
    copies += fmt::format("var {0}_{1} = {0}_extras[{1}]; ", name, i);
    extras += fmt::format(", {}_{}", name, i);
  }
  return fmt::format("fun ({0}_extras) {{ {1}return fun ({0}{3}) {{ return {0}({0}{3}{2}); }}; }}", name,
                     copies, extras, kListSuffix);
}

std::unique_ptr<scripted::Hooks> loadCode(std::string_view name, std::string source,
                                          const scripted::HookFamily& family) {
  Catalog classes;  // A script's top level runs under them.
  classes.add(classesModel());
  const auto script = std::make_shared<scripted::Script>(scripted::Script{.file = FileName(std::string(name)),
                                                                          .source = std::move(source),
                                                                          .imports = {nullptr, ""},
                                                                          .bases = std::move(classes),
                                                                          .limits = kHookLimits,
                                                                          .families = {family}});
  return std::make_unique<scripted::Hooks>(script, Settings());
}

}  // namespace

struct LoxCode::State {
  struct Bridged {
    std::size_t index;  ///< In the list that the bridge gives.
    std::size_t parameterCount;
    Span span;
    Position at;
  };

  /// The bridge is on a line that the source does not have. So that traces and errors make sense, each
  /// function that it makes takes the place of the one that it calls.
  void placeBridge() {
    auto& all = library.unit.functions;
    for (Function& function : all) {
      if (all[all[function.parent].parent].name != kBridge.name) continue;
      std::string_view callee = function.parameters.front().name;
      callee.remove_suffix(kListSuffix.size());
      const Bridged& bridged = functions.find(callee)->second;
      function.span = bridged.span;
      function.at = bridged.at;
      std::fill(function.positions.begin(), function.positions.end(), bridged.at);
    }
  }

  std::string name;
  std::map<std::string, Bridged, std::less<>> functions;
  std::unique_ptr<scripted::Hooks> hooks;
  Library library;
};

// The source is first loaded as it is, to learn its functions, and so that no error in it is laid on the
// bridge.
LoxCode::LoxCode(std::string_view name, std::string_view source) : state_(std::make_shared<State>()) {
  const std::string reserving = fmt::format("{}var {};", kBridgePrelude, kBridge.name);
  const auto plain = loadCode(name, std::string(source), {{}, kBridgePrimitives, reserving});
  const scripted::Declared& declared = plain->declared();
  if (declared.base || !declared.meaning.empty() || !declared.rules.empty() || !declared.modifiers.empty())
    throw VariantError(
        fmt::format("{}: Code for a model in C++ can declare only switches and exports.", name));

  const Library& library = plain->library();
  std::string bridges;
  for (std::size_t i = 0; i < library.unit.globals.size(); ++i) {
    const Marshalled::Node& value = library.values.nodes[i];
    if (value.sort != Marshalled::Sort::Function) continue;
    const std::string function(library.unit.globals[i].name);
    const Function& code = library.unit.functions[value.number];
    const std::size_t count = code.parameters.size();
    const State::Bridged bridged{state_->functions.size(), count, code.span, code.at};
    if (count == 0 || !state_->functions.emplace(function, bridged).second) continue;
    bridges += (bridges.empty() ? "" : ", ") + bridgeTo(function, count - 1);
  }
  state_->name = name;
  state_->hooks =
      loadCode(name, fmt::format("{}\nfun {}() {{ return [{}]; }}", source, kBridge.name, bridges),
               {kBridgeHooks, kBridgePrimitives, kBridgePrelude});
  state_->library = state_->hooks->library();
  state_->placeBridge();
}

const Library& LoxCode::library() const { return state_->library; }

Plan LoxCode::run(Query& query, std::string_view function, const std::optional<Holder>& receiver,
                  const std::vector<Extra>& extras) const {
  const auto found = state_->functions.find(function);
  if (found == state_->functions.end() || found->second.parameterCount != extras.size() + 1) {
    throw std::invalid_argument(
        fmt::format("{} has no function '{}' that takes the list of arguments and {} more.", state_->name,
                    function, extras.size()));
  }
  BridgedCall call(query, found->second.index, extras);
  return query.run(library(), state_->hooks->ask(kBridge, call), receiver,
                   [&](std::uint32_t handle) { return call.slotAt(handle); });
}

}  // namespace paralox
