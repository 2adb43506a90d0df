// Puts the compiler's questions about variables to a script's hooks, and makes sense of what they return.

#include "paralox/scripted/variables/scripted_scopes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "paralox/scripted/variables/outline_mirrors.hpp"
#include "paralox/scripted/variables/variable_hooks.hpp"

namespace paralox::scripted {
namespace {

using scoping::Lifetime;

/// Returns false if the lifetime has another value there already.
template <class Setting>
bool settle(std::optional<Setting>& setting, Setting value) {
  return std::exchange(setting, value).value_or(value) == value;
}

/// One script's hooks, over the model below it.
class ScriptedScopes final : public scoping::ScopeModel {
 public:
  ScriptedScopes(std::shared_ptr<Hooks> hooks, std::shared_ptr<const ScopeModel> below)
      : hooks_(std::move(hooks)), below_(below ? std::move(below) : std::make_shared<ScopeModel>()) {}

  scoping::Meaning resolve(scoping::Question& question) const override {
    const auto read = [&](const Marshalled& returned, const OutlineMirrors& mirrors) {
      // The answer for a `nonlocal` is ignored, so it must not keep the model below from refusing.
      if (question.mention().kind == scoping::Mention::Kind::Nonlocal) return below_->resolve(question);
      return meaningIn(returned.nodes.front(), mirrors);
    };
    const auto answer = consult<scoping::Meaning>(kResolve, question, nullptr, read);
    return answer ? *answer : below_->resolve(question);
  }

  Lifetime lifetime(scoping::Question& question) const override {
    const auto read = [&](const Marshalled& returned, const OutlineMirrors&) { return lifetimeIn(returned); };
    const auto answer = consult<Lifetime>(kLifetime, question, nullptr, read);
    return answer ? *answer : below_->lifetime(question);
  }

  std::optional<scoping::Capture::Mode> capture(scoping::Question& question,
                                                const scoping::Capture& capture) const override {
    const auto read = [&](const Marshalled& returned, const OutlineMirrors&) { return modeIn(returned); };
    const auto answer = consult<std::optional<scoping::Capture::Mode>>(kCapture, question, &capture, read);
    return answer ? *answer : below_->capture(question, capture);
  }

 private:
  /// Nothing if the script leaves the question to the model below. After an error the answer is an empty one.
  /// A `Halt` is no compile error: it passes through, and ends the run as it does from any other hook.
  template <class Answer, class Reader>
  std::optional<Answer> consult(const Hook& hook, scoping::Question& question,
                                const scoping::Capture* capture, const Reader& read) const {
    if (!hooks_->has(hook)) return std::nullopt;
    try {
      OutlineMirrors mirrors(question, capture);
      const Marshalled returned = hooks_->ask(hook, mirrors);
      if (isJust(returned.nodes.front(), Value::nil())) return std::nullopt;
      return std::make_optional<Answer>(read(returned, mirrors));
    } catch (const Refusal& refusal) {
      question.refuse(refusal.message, fmt::to_string(fmt::join(refusal.notes, " ")));
    } catch (const RuntimeError& fault) {
      question.fail(fault.message, fmt::to_string(fmt::join(fault.notes, " ")));
    }
    return std::make_optional<Answer>();
  }

  [[nodiscard]] scoping::Meaning meaningIn(const Marshalled::Node& node,
                                           const OutlineMirrors& mirrors) const {
    const auto meaning =
        node.sort == Marshalled::Sort::Handle ? mirrors.meaningAt(node.number) : scoping::Meaning();
    if (meaning == scoping::Meaning()) hooks_->blame(kResolve, "must return a scope, a declaration or nil.");
    return meaning;
  }

  [[nodiscard]] Lifetime lifetimeIn(const Marshalled& returned) const {
    const Marshalled::Node& whole = returned.nodes.front();
    Lifetime lifetime;
    if (whole.sort != Marshalled::Sort::List) {
      addWord(lifetime, whole);
    } else {
      for (const std::uint32_t part : whole.parts) addWord(lifetime, returned.nodes[part]);
    }
    return lifetime;
  }

  void addWord(Lifetime& lifetime, const Marshalled::Node& node) const {
    static constexpr std::string_view kUsage =
        R"(must return "unset", "dead", "nil", "hoisted", "fresh", "shared", "dynamic", a list of those, or nil)";
    if (node.sort != Marshalled::Sort::Text) hooks_->blame(kLifetime, fmt::format("{}.", kUsage));
    const std::string& word = node.text;
    bool agrees = true;
    if (word == "unset") {
      agrees = settle(lifetime.start, Lifetime::Start::Unset);
    } else if (word == "dead") {
      agrees = settle(lifetime.start, Lifetime::Start::Dead);
    } else if (word == "nil") {
      agrees = settle(lifetime.start, Lifetime::Start::Nil);
    } else if (word == "fresh" || word == "shared") {
      agrees = settle(lifetime.isFresh, word == "fresh");
    } else if (word == "hoisted") {
      lifetime.isHoisted = true;
    } else if (word == "dynamic") {
      lifetime.isDynamic = true;
    } else {
      hooks_->blame(kLifetime, fmt::format("{}, and not '{}'.", kUsage, word));
    }
    if (!agrees)
      hooks_->blame(kLifetime, fmt::format("returned '{}' after a word that it contradicts.", word));
  }

  [[nodiscard]] scoping::Capture::Mode modeIn(const Marshalled& returned) const {
    const Marshalled::Node& node = returned.nodes.front();
    if (node.sort != Marshalled::Sort::Text || (node.text != "copy" && node.text != "shared"))
      hooks_->blame(kCapture, R"(must return "copy", "shared" or nil.)");
    return node.text == "copy" ? scoping::Capture::Mode::Copy : scoping::Capture::Mode::Shared;
  }

  std::shared_ptr<Hooks> hooks_;
  std::shared_ptr<const ScopeModel> below_;  ///< At the bottom is one that leaves everything to the rules.
};

}  // namespace

void addVariableHooks(BindingRules& rules, std::shared_ptr<Hooks> hooks) {
  const auto family = variableHooks().hooks;
  if (std::any_of(family.begin(), family.end(), [&](const Hook* hook) { return hooks->has(*hook); }))
    rules.model = std::make_shared<ScriptedScopes>(std::move(hooks), std::move(rules.model));
}

}  // namespace paralox::scripted
