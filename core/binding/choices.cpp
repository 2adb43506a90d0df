#include "paralox/core/binding/choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "paralox/core/syntax/lexer.hpp"

namespace paralox {
namespace {

using MentionKind = scoping::Mention::Kind;

/// Why the mention can't have this meaning, or nothing if it can.
std::string faultIn(const scoping::Meaning& meaning, const scoping::Mention& mention) {
  const scoping::Scope* scope = nullptr;
  if (const auto* const* declaration = std::get_if<const scoping::Mention*>(&meaning)) {
    if (!(*declaration)->declares()) return "a mention that is no declaration";
    if (mention.declares() && (*declaration)->order > mention.order) return "a later declaration";
    if (mention.kind == MentionKind::Parameter && *declaration != &mention)
      return "another declaration, though it is a parameter";
  } else if (scope = std::get<const scoping::Scope*>(meaning); !scope->encloses(*mention.scope)) {
    return "a scope that is not around it";
  } else if (mention.kind == MentionKind::Parameter && scope != mention.scope) {
    return "a scope outside its function, though it is a parameter";
  }
  return {};
}

bool isEmpty(const scoping::Meaning& meaning) {
  return std::visit([](auto answer) { return answer == decltype(answer){}; }, meaning);
}

}  // namespace

/// One question.
class Choices::Asking final : public scoping::Question {
 public:
  Asking(Choices& choices, const scoping::Mention& mention) : choices_(choices), mention_(mention) {}

  [[nodiscard]] const scoping::Mention& mention() const override { return mention_; }
  scoping::Mentions find(const scoping::Scope& scope, std::string_view name, MentionKind kind,
                         Reach reach) override {
    return choices_.outline_.find(scope, name, kind, reach);
  }
  [[nodiscard]] bool isBuiltIn(std::string_view name) const override {
    return surroundings().isBuiltIn && surroundings().isBuiltIn(name);
  }

  void because(std::string_view rule, std::string_view text) override {
    if (surroundings().observed || surroundings().explained) reason_ = {std::string(rule), std::string(text)};
  }
  void refuse(std::string message, std::string note) override {
    std::vector<Diagnostic>& all = choices_.resolution_.diagnostics;
    if (all.size() < kMaxDiagnostics)
      all.push_back(
          {mention_.span, fmt::format(" at '{}'", mention_.name), std::move(message), std::move(note)});
  }
  void fail(std::string message, std::string note) override {
    choices_.hasFailed_ = true;
    refuse(std::move(message), std::move(note));
  }
  void reject(std::string_view answer) {
    fail(fmt::format("The model resolves this name to {}.", answer), {});
  }

  [[nodiscard]] std::size_t maxMemory() const override { return surroundings().maxMemory; }
  void spend(std::uint64_t steps) override {
    if (surroundings().spend) surroundings().spend(steps);
  }
  void log(std::string_view text) override {
    if (surroundings().log) surroundings().log(text, mention_.span.mainLine());
  }

  /// What the model gave, or else `otherwise`. Null if there is neither, or nobody will read it.
  const ModelsReason* reason(std::string_view otherwise = {}) {
    if (reason_.second.empty()) because({}, otherwise);
    if (reason_.second.empty()) return nullptr;
    const auto [kept, isNew] = choices_.resolution_.reasons->insert(reason_);
    if (isNew) choices_.budget_.take(price::kTableEntry + kept->first.size() + kept->second.size());
    return &*kept;
  }

 private:
  [[nodiscard]] const Surroundings& surroundings() const { return choices_.surroundings_; }

  Choices& choices_;
  const scoping::Mention& mention_;
  ModelsReason reason_;
};

Choices::Choices(const ast::Tree& tree, Resolution& resolution, const BindingRules& rules,
                 const Surroundings& surroundings, Budget& budget)
    : resolution_(resolution),
      rules_(rules),
      surroundings_(surroundings),
      budget_(budget),
      outline_(tree, rules, surroundings, budget),
      choices_(outline_.mentions().size()),
      byBlock_(tree.blockCount) {
  resolution.reasons = std::make_shared<std::set<ModelsReason>>();
  placeVariables(askForMeanings());
  askForLifetimes();
  joinDeclarations();
}

const Choices::Choice& Choices::of(const ast::Name& name) const {
  static constexpr Choice kNone;
  const Mention* mention = outline_.mentionOf(name);
  return mention != nullptr ? choices_[mention->order] : kNone;
}

bool Choices::mayAsk() const { return !hasFailed_ && resolution_.diagnostics.size() < kMaxDiagnostics; }

std::vector<scoping::Meaning> Choices::askForMeanings() {
  std::vector<scoping::Meaning> meanings(choices_.size());
  for (const Mention& mention : outline_.mentions()) {
    if (mention.kind == MentionKind::Earlier) meanings[mention.order] = mention.scope;
    if (mention.kind == MentionKind::Earlier || !mayAsk()) continue;
    Asking asking(*this, mention);
    const scoping::Meaning meaning = rules_.model->resolve(asking);
    if (mention.kind == MentionKind::Nonlocal) continue;
    choices_[mention.order].reason = asking.reason(isEmpty(meaning) ? "" : "the model chose this variable");
    if (isEmpty(meaning)) continue;
    if (const std::string fault = faultIn(meaning, mention); !fault.empty()) {
      asking.reject(fault);
    } else {
      meanings[mention.order] = meaning;
    }
  }
  return meanings;
}

// The declarations come first, as any other mention may be answered with one that is below it.
void Choices::placeVariables(const std::vector<scoping::Meaning>& meanings) {
  for (const bool declares : {true, false}) {
    for (const Mention& mention : outline_.mentions()) {
      const scoping::Meaning& meaning = meanings[mention.order];
      if (mention.declares() != declares || isEmpty(meaning) || mention.kind == MentionKind::Earlier)
        continue;
      const auto* const* declaration = std::get_if<const scoping::Mention*>(&meaning);
      Chosen& variable = declaration == nullptr
                             ? variableIn(*std::get<const scoping::Scope*>(meaning), mention)
                         : *declaration == &mention ? add(*mention.scope, mention, true)
                                                    : variableOf(outline_.mentions()[(*declaration)->order]);
      if (variable.scope->encloses(*mention.scope)) {
        choices_[mention.order].variable = &variable;
        choices_[mention.order].isAnswered = true;
      } else if (mayAsk()) {
        Asking(*this, mention).reject("a variable of a scope that is not around it");
      }
    }
  }
}

void Choices::askForLifetimes() {
  joinDeclarations();
  for (const Mention& mention : outline_.mentions()) {
    const Chosen* variable = choices_[mention.order].variable;
    const bool isAsked = mention.declares() || (variable != nullptr && variable->first == &mention);
    if (!isAsked || mention.kind == MentionKind::Earlier || !mayAsk()) continue;
    Asking asking(*this, mention);
    const scoping::Lifetime lifetime = rules_.model->lifetime(asking);
    if (lifetime != scoping::Lifetime{}) giveLifetime(mention, lifetime, asking.reason());
  }
}

/// Where the declarations of one variable disagree, the first that has an opinion holds.
void Choices::giveLifetime(const Mention& mention, const scoping::Lifetime& lifetime,
                           const ModelsReason* reason) {
  const bool isHoisted =
      lifetime.isHoisted && (mention.kind == MentionKind::Fun || mention.kind == MentionKind::Class);
  Chosen& variable = variableOf(mention, lifetime.start || isHoisted);
  choices_[mention.order].isHoisted = isHoisted;
  if (!variable.lifetime.start) variable.lifetime.start = lifetime.start;
  if (!variable.lifetime.isFresh) variable.lifetime.isFresh = lifetime.isFresh;
  variable.lifetime.isHoisted |= isHoisted;
  variable.lifetime.isDynamic |= lifetime.isDynamic;
  if (variable.reason == nullptr) variable.reason = reason;
}

/// A declaration that is left to the rules declares its scope's variable of that name, if the model made one.
void Choices::joinDeclarations() {
  for (const Mention& mention : outline_.mentions()) {
    if (!mention.declares() || mention.node == nullptr || choices_[mention.order].variable != nullptr)
      continue;
    const auto found = byName_.find({&usualScopeOf(mention), mention.symbol});
    if (found == byName_.end()) continue;
    Chosen& variable = *(choices_[mention.order].variable = found->second);
    if (!variable.first->declares() || variable.first->order > mention.order) variable.first = &mention;
  }
}

Choices::Chosen& Choices::add(const scoping::Scope& scope, const Mention& first, bool isApart) {
  budget_.take(price::kVariable);
  Chosen& variable = variables_.emplace_back(Chosen{&ScopeOutline::whole(scope), &first, isApart});
  variable.id = static_cast<std::uint32_t>(variables_.size() - 1);
  byBlock_[variable.scope->block->id].push_back(&variable);
  return variable;
}

Choices::Chosen& Choices::variableIn(const scoping::Scope& scope, const Mention& mention) {
  Chosen*& variable = byName_[{&scope, mention.symbol}];
  if (variable == nullptr) variable = &add(scope, mention, false);
  return *variable;
}

/// If the model has not placed it, this is the variable that the rules would make.
Choices::Chosen& Choices::variableOf(const Mention& declaration, bool spansScope) {
  Chosen*& variable = choices_[declaration.order].variable;
  if (variable != nullptr) return *variable;
  const scoping::Scope& scope = usualScopeOf(declaration);
  const bool isByName = spansScope || declaration.node == nullptr || rules_.reusesVariables() ||
                        (scope.parent == nullptr && !rules_.bindsEarly()) ||
                        (rules_.genericFunctions && declaration.kind == MentionKind::Fun) ||
                        byName_.contains({&scope, declaration.symbol});
  variable = isByName ? &variableIn(scope, declaration) : &add(scope, declaration, true);
  return *variable;
}

const scoping::Scope& Choices::usualScopeOf(const Mention& declaration) const {
  return rules_.isFunctionWide() ? *declaration.scope->function : *declaration.scope;
}

void Choices::askAboutCaptures() {
  std::vector<const scoping::Scope*> scopes(resolution_.variables().size());
  for (const ScopeOutline::Scope& scope : outline_.scopes()) {
    for (const Variable* each = resolution_.blocks[scope.block->id].first; each != nullptr;
         each = each->nextInBlock)
      scopes[each->id] = &scope;
  }
  std::map<std::pair<const Variable*, MentionKind>, std::vector<const scoping::Mention*>> meaning;
  for (const Mention& mention : outline_.mentions()) {
    if (mention.node == nullptr) continue;
    for (const Variable* each : resolution_.useOf(*mention.node).candidates)
      meaning[{each, mention.kind}].push_back(&mention);
  }

  for (FunctionFacts& function : resolution_.functions) {
    const scoping::Scope& closure = outline_.scopeOf(*function.syntax->body);
    for (const Variable* variable : function.freeVariables) {
      if (variable->role != Variable::Role::Declared || scopes[variable->id] == nullptr) continue;
      const auto mentions = [&](MentionKind kind) {
        const auto found = meaning.find({variable, kind});
        return found != meaning.end() ? scoping::Mentions(found->second) : scoping::Mentions();
      };
      std::uint32_t first = closure.end;
      for (std::size_t kind = 0; kind < scoping::Mention::kKinds; ++kind) {
        const scoping::Mentions all = mentions(static_cast<MentionKind>(kind));
        const auto inside = std::partition_point(
            all.begin(), all.end(), [&](const auto* each) { return each->order < closure.begin; });
        if (inside != all.end()) first = std::min(first, (*inside)->order);
      }
      if (first == closure.end || !mayAsk()) continue;
      Asking asking(*this, outline_.mentions()[first]);
      const auto mode = rules_.model->capture(asking, {closure, *scopes[variable->id], mentions});
      if (!mode) continue;
      const bool copies = mode == scoping::Capture::Mode::Copy;
      budget_.take(price::kTableEntry);
      resolution_.captures[{&function, variable}] = {
          copies, asking.reason(copies ? "the model gives the closure its own copy, made when it was" : "")};
    }
  }
}

}  // namespace paralox
