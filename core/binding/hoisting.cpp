// A declaration evaluates its parents, its annotations and its static variables. So it can move to the top of
// its block only if those need nothing that the block has yet to compute.

#include "paralox/core/binding/hoisting.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace paralox {
namespace {

bool isConstant(const ast::Expr& value) {
  const auto* list = value.as<ast::List>();
  if (list == nullptr) return value.kind == ast::Kind::Literal;
  return std::all_of(list->items.begin(), list->items.end(), isConstant);
}

class Hoister {
 public:
  /// Whether a declaration is to move if it can.
  using Wish = std::function<bool(const ast::Stmt&)>;

  Hoister(const ast::Block& block, const BindingRules& rules, Resolution& resolution, Wish moves,
          bool movesOnlySome)
      : block_(block), rules_(rules), resolution_(resolution), moves_(std::move(moves)) {
    for (const ast::Stmt& statement : block.statements) {
      if (const auto* var = statement.as<ast::Var>()) late_.insert(var->name->symbol);
      const auto* type = statement.as<ast::Class>();
      if (type != nullptr && (!classes_.emplace(type->name->symbol, type).second || !moves_(*type)))
        late_.insert(type->name->symbol);
      if (const auto* fun = statement.as<ast::Fun>(); fun != nullptr && movesOnlySome)
        late_.insert(fun->function->name->symbol);
      if (rules.isFunctionWide()) noteInner(statement);
    }
  }

  void functions() {
    for (const ast::Stmt& statement : block_.statements) {
      const auto* fun = statement.as<ast::Fun>();
      if (fun != nullptr && moves_(*fun) && canMove(*fun->function)) mark(*fun->function);
    }
  }

  /// A class waits for its parents, and is taken up again when the last of them has moved.
  void classes() {
    std::map<Symbol, std::vector<const ast::Class*>> waiting;
    std::set<Symbol> moved;
    for (const ast::Stmt& statement : block_.statements) {
      std::vector<const ast::Class*> ready;
      if (const auto* type = statement.as<ast::Class>(); type != nullptr && canMove(*type))
        ready.push_back(type);
      while (!ready.empty()) {
        const ast::Class& type = *ready.back();
        ready.pop_back();
        const ast::NodeList<ast::Expr>& parents = type.body->parents;
        const auto missing = std::find_if(parents.begin(), parents.end(), [&](const ast::Expr& parent) {
          return classes_.contains(symbolOf(parent)) && !moved.contains(symbolOf(parent));
        });
        if (missing != parents.end()) {
          waiting[symbolOf(*missing)].push_back(&type);
          continue;
        }
        mark(type);
        moved.insert(type.name->symbol);
        for (const ast::Class* child : std::exchange(waiting[type.name->symbol], {})) ready.push_back(child);
      }
    }
  }

 private:
  /// Where a block is no scope, what an inner one declares belongs to this one too.
  void noteInner(const ast::Stmt& statement) {
    const auto note = [this](const ast::Stmt& inner) {
      if (const auto* var = inner.as<ast::Var>()) late_.insert(var->name->symbol);
      if (const auto* type = inner.as<ast::Class>()) late_.insert(type->name->symbol);
      noteInner(inner);
    };
    if (const auto* block = statement.as<ast::Block>())
      std::for_each(block->statements.begin(), block->statements.end(), note);
    if (const auto* loop = statement.as<ast::Loop>()) note(*loop->start), note(*loop->body);
    if (const auto* loop = statement.as<ast::ForIn>()) note(*loop->start), note(*loop->body);
    const auto* choice = statement.as<ast::If>();
    if (choice == nullptr) return;
    for (const ast::Clause& clause : choice->clauses) note(*clause.body);
    if (choice->otherwise != nullptr) note(*choice->otherwise);
  }

  static Symbol symbolOf(const ast::Expr& name) { return name.as<ast::Name>()->symbol; }
  [[nodiscard]] bool isLate(const ast::Name* name) const {
    return name != nullptr && late_.contains(name->symbol);
  }

  [[nodiscard]] bool canMove(const ast::Function& function) const {
    const auto needsLate = [&](const ast::Parameter& parameter) { return isLate(parameter.annotation); };
    return rules_.annotations == Annotations::Ignored ||
           (!isLate(function.result) &&
            std::none_of(function.parameters.begin(), function.parameters.end(), needsLate));
  }

  /// A modifier of the model's may mean anything, so also what `static` does.
  [[nodiscard]] bool mayRunWithClass(const ast::Function& initializer) const {
    return rules_.sharesFields || initializer.modifiers.has(Modifier::Static) ||
           initializer.modifierNames.size() > initializer.modifiers.size();
  }

  [[nodiscard]] bool canMove(const ast::Class& type) const {
    const auto staysPut = [&](const ast::Member& member) {
      const bool isComputed = member.value != nullptr && !isConstant(*member.value);
      return !canMove(*member.function()) || (isComputed && mayRunWithClass(*member.function()));
    };
    const ast::Body& body = *type.body;
    return !isLate(type.name) && std::none_of(body.members.begin(), body.members.end(), staysPut) &&
           std::none_of(body.parents.begin(), body.parents.end(),
                        [&](const ast::Expr& parent) { return isLate(parent.as<ast::Name>()); });
  }

  void mark(const ast::Function& function) {
    resolution_.functions[function.id].hoisted = resolution_.blocks[block_.id].hoists = true;
  }

  void mark(const ast::Class& type) {
    resolution_.classes[&type].hoisted = resolution_.blocks[block_.id].hoists = true;
    resolution_.hoistedClasses[block_.id].push_back(&type);
    for (const ast::Member& member : type.body->members) mark(*member.function());
  }

  const ast::Block& block_;
  const BindingRules& rules_;
  Resolution& resolution_;
  Wish moves_;
  std::set<Symbol> late_;  ///< The names whose values depend on how far the block has run.
  std::map<Symbol, const ast::Class*> classes_;
};

/// A function that is made first must share all that it captures, which is slow. So a block's functions stay
/// where they are unless the name of one is written above it, as only then could a program tell.
bool namesFunctionEarly(const ast::Block& block) {
  return std::any_of(block.statements.begin(), block.statements.end(), [&](const ast::Stmt& statement) {
    const auto* fun = statement.as<ast::Fun>();
    return fun != nullptr && fun->function->lastMention > block.at;
  });
}

/// What a model has said about the declaration of a function or class. Null for any other statement.
const Choices::Choice* choiceFor(const ast::Stmt& statement, const Choices* choices) {
  if (choices == nullptr) return nullptr;
  if (const auto* type = statement.as<ast::Class>()) return &choices->of(*type->name);
  const auto* fun = statement.as<ast::Fun>();
  return fun != nullptr ? &choices->of(*fun->function->name) : nullptr;
}

}  // namespace

void hoist(const ast::Block& block, bool isTopLevel, const BindingRules& rules, Resolution& resolution,
           const Choices* choices) {
  const bool movesAll =
      rules.scope == ScopeRule::Hoisted || (isTopLevel && rules.hoisting == Hoisting::TopLevel);
  if (!movesAll && rules.hoisting != Hoisting::Functions && choices == nullptr) return;
  const auto moves = [&](const ast::Stmt& statement) {
    const Choices::Choice* choice = choiceFor(statement, choices);
    // A function that can see its name's previous value needs that to have been made.
    if (statement.kind == ast::Kind::Fun && rules.selfReference != SelfReference::Self) return false;
    return movesAll || (statement.kind == ast::Kind::Fun && rules.hoisting == Hoisting::Functions) ||
           (choice != nullptr && choice->isHoisted);
  };
  // Any code may use a variable that outlasts the block, so it is not enough to look above it.
  const bool isPlain = !movesAll && !isTopLevel && !namesFunctionEarly(block);
  const auto showsMove = [&](const ast::Stmt& statement) {
    const Choices::Choice* choice = choiceFor(statement, choices);
    return choice != nullptr && choice->isHoisted &&
           (!isPlain || statement.kind == ast::Kind::Class || choice->variable->scope->block != &block);
  };
  const bool rulesMove = movesAll || (rules.hoisting == Hoisting::Functions && !isPlain);
  const bool modelMoves = std::any_of(block.statements.begin(), block.statements.end(), showsMove);
  if (!rulesMove && !modelMoves) return;
  resolution.blocks[block.id].hoistsForModel = modelMoves;
  Hoister hoister(block, rules, resolution, moves, modelMoves);
  hoister.classes();
  hoister.functions();
}

}  // namespace paralox
