#include "paralox/core/binding/outline.hpp"

#include <algorithm>
#include <tuple>

#include "paralox/core/binding/tree_walk.hpp"

namespace paralox {

bool scoping::Scope::encloses(const Scope& other) const {
  const Scope* around = &other;
  while (around != nullptr && around != this) around = around->parent;
  return around != nullptr;
}

class ScopeOutline::Builder : TreeWalk<Builder> {
 public:
  Builder(ScopeOutline& outline, const ast::Tree& tree, const BindingRules& rules, Budget& budget)
      : outline_(outline), tree_(tree), rules_(rules), budget_(budget) {}

  void script(const Surroundings& surroundings) {
    Scope& top = open(*tree_.script().body, Scope::Kind::Top);
    for (Symbol name = 0; surroundings.isEarlierGlobal && name < tree_.map->symbolCount(); ++name) {
      if (surroundings.isEarlierGlobal(tree_.map->spelling(name))) add(name, Kind::Earlier);
    }
    walk(top.block->statements);
    close(top);
  }

 private:
  friend TreeWalk<Builder>;
  using Kind = Mention::Kind;
  using TreeWalk::visit;

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(outline_.mentions_.size()); }

  [[gnu::noinline]] Scope& open(const ast::Block& block, Scope::Kind kind) {
    budget_.take(price::kOutlineScope);
    Scope& scope = outline_.scopes_.emplace_back(Scope{{.kind = kind, .parent = scope_}, &block});
    scope.function = kind <= Scope::Kind::Function ? &scope : scope_->function;
    scope.span = tree_.span(block);
    scope.begin = count();
    scope_ = outline_.byBlock_[block.id] = &scope;
    return scope;
  }
  void close(Scope& scope) {
    scope.end = count();
    scope_ = scope.parent;
  }

  Mention& add(Symbol name, Kind kind) {
    budget_.take(price::kOutlineMention);
    return outline_.mentions_.emplace_back(Mention{{.kind = kind,
                                                    .name = tree_.map->spelling(name),
                                                    .scope = scope_,
                                                    .order = count(),
                                                    .end = count() + 1},
                                                   nullptr,
                                                   name});
  }
  [[gnu::noinline]] Mention& add(const ast::Name& name, Kind kind) {
    Mention& mention = add(name.symbol, kind);
    mention.node = &name;
    mention.span = tree_.span(name);
    outline_.byPosition_[name.at] = &mention;
    return mention;
  }
  [[gnu::noinline]] void list(const ast::NodeList<ast::Name>& words,
                              std::vector<std::string_view>& to) const {
    for (const ast::Name& word : words) to.push_back(tree_.text(word));
  }

  void visit(const ast::Name& node) {
    if (node.symbol != ast::kThis) add(node, Kind::Read);
  }
  void visit(const ast::Assign& node) {
    Mention& mention = add(*node.name, Kind::Assign);
    walk(node.value);
    mention.end = count();
  }
  void visit(const ast::Nonlocal& node) {
    for (const ast::Name& name : node.names) add(name, Kind::Nonlocal);
  }
  void visit(const ast::Var& node) {
    Mention& mention = add(*node.name, Kind::Var);
    list(node.modifierNames, mention.modifiers);
    if (rules_.annotations == Annotations::Checked) walk(node.annotation);
    walk(node.value);
    mention.end = count();
  }
  void visit(const ast::Fun& node) {
    Mention& mention = add(*node.function->name, Kind::Fun);
    list(node.function->modifierNames, mention.modifiers);
    visit(*node.function);
    mention.end = count();
  }
  void visit(const ast::Class& node) {
    Mention& mention = add(*node.name, Kind::Class);
    list(node.modifierNames, mention.modifiers);
    walkAll(node.body->parents, node.body->members);
    mention.end = count();
  }
  void visit(const ast::Lambda& node) { visit(*node.function); }

  void visit(const ast::Function& node) {
    // Its annotations are evaluated where it is declared.
    for (const ast::Parameter& parameter : node.parameters) {
      if (rules_.annotations != Annotations::Ignored) walk(parameter.annotation);
    }
    if (rules_.annotations == Annotations::Checked) walk(node.result);
    Scope& scope = open(*node.body, Scope::Kind::Function);
    scope.span.line = tree_.map->lineAt(node.at);
    scope.name = tree_.text(*node.name);
    scope.isMethod = node.isMethod;
    list(node.modifierNames, scope.modifiers);
    for (const ast::Parameter& parameter : node.parameters) {
      if (parameter.name->symbol != ast::kThis) add(*parameter.name, Kind::Parameter);
    }
    if (node.variable != nullptr) walk(node.variable->value);
    walk(node.body->statements);
    close(scope);
  }

  void visit(const ast::Block& node) {
    Scope& scope = open(node, Scope::Kind::Block);
    walk(node.statements);
    close(scope);
  }
  void visit(const ast::Loop& node) {
    Scope& scope = open(*node.start, Scope::Kind::Loop);
    walkAll(node.start->statements, node.condition, node.increment, node.body);
    close(scope);
  }
  void visit(const ast::ForIn& node) {
    walk(node.sequence);
    Scope& scope = open(*node.start, Scope::Kind::Loop);
    walkAll(node.start->statements, node.body);
    close(scope);
  }

  ScopeOutline& outline_;
  const ast::Tree& tree_;
  const BindingRules& rules_;
  Budget& budget_;
  const scoping::Scope* scope_ = nullptr;
};

ScopeOutline::ScopeOutline(const ast::Tree& tree, const BindingRules& rules, const Surroundings& surroundings,
                           Budget& budget)
    : byBlock_(tree.blockCount) {
  Builder(*this, tree, rules, budget).script(surroundings);
}

const ScopeOutline::Mention* ScopeOutline::mentionOf(const ast::Name& name) const {
  const auto found = byPosition_.find(name.at);
  return found != byPosition_.end() && found->second->node == &name ? found->second : nullptr;
}

// What is inside a block is one stretch of what is inside its function, so two kinds of index serve all
// scopes.
scoping::Mentions ScopeOutline::find(const scoping::Scope& scope, std::string_view name,
                                     scoping::Mention::Kind kind, scoping::Question::Reach reach) {
  const bool isInside = reach == scoping::Question::Reach::Inside;
  const auto groupOf = [&](const scoping::Scope& around) {
    return whole(isInside ? *around.function : around).block->id;
  };
  const auto keyOf = [&](const scoping::Mention* mention) {
    return std::tuple(groupOf(*mention->scope), mention->kind, name.empty() ? name : mention->name,
                      mention->order);
  };
  std::vector<const scoping::Mention*>& index = indexes_[(isInside ? 2 : 0) + (name.empty() ? 1 : 0)];
  if (index.empty()) {
    for (const Mention& mention : mentions_) index.push_back(&mention);
    std::sort(index.begin(), index.end(), [&](const auto* a, const auto* b) { return keyOf(a) < keyOf(b); });
  }
  const auto from = [&](std::uint32_t order) {
    const std::tuple key(groupOf(scope), kind, name, order);
    return std::partition_point(index.data(), index.data() + index.size(),
                                [&](const auto* each) { return keyOf(each) < key; });
  };
  return {from(scope.begin), from(scope.end)};
}

}  // namespace paralox
