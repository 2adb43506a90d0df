#pragma once

#include <concepts>
#include <memory>
#include <string_view>
#include <type_traits>

#include "paralox/core/support/budget.hpp"
#include "paralox/core/support/hash_map.hpp"
#include "paralox/core/syntax/tree.hpp"

namespace paralox::ast {

/// A node of a tree that is being built, or none. The nodes move as the tree grows, so a pointer won't do.
template <class Type>
struct Id {
  Id() = default;
  explicit Id(std::uint32_t word) : index(word) {}
  template <std::derived_from<Type> Derived>
  Id(Id<Derived> other)
      : index(other.index) {}  // NOLINT(google-explicit-constructor): as a pointer converts.

  static constexpr std::uint32_t kNone = ~0U;
  std::uint32_t index = kNone;
};

/// Makes a tree's nodes and symbols, and takes their memory from a budget.
class TreeBuilder {
 public:
  TreeBuilder(Tree& tree, std::string_view source, Budget& budget, FileName file);

  /// The reference lasts until the next node is made.
  template <class Type>
  Type& operator[](Id<Type> id) {
    return *reinterpret_cast<Type*>(tree_.nodes.data() + id.index);
  }
  template <class Type>
  [[nodiscard]] Id<Type> idOf(const Type& node) const {
    return Id<Type>(
        static_cast<std::uint32_t>(reinterpret_cast<const std::uint32_t*>(&node) - tree_.nodes.data()));
  }

  template <class Type>
  Id<Type> make(Position at, Kind kind = Type::kKind) {
    static_assert(alignof(Type) == sizeof(std::uint32_t),
                  "A node holds no pointers, so its size is the same everywhere.");
    budget_.take(sizeof(Type));
    const Id<Type> id(tree_.nodes.size());
    Type* node = new (tree_.nodes.extend(sizeof(Type) / sizeof(std::uint32_t))) Type;
    node->kind = kind;
    node->at = at;
    return id;
  }
  Id<Name> name(Symbol symbol, Position at);
  /// `Function::lastMention` for the name that was made last.
  [[nodiscard]] Position mentionBefore() const { return mentionBefore_; }
  Id<Block> block(Position at);
  Id<Function> function(Position at);
  Symbol symbol(std::string_view text);
  void addToken(const Extent& span) { map_->addToken(span); }
  void noteTyped(Symbol name) {
    if (tree_.typedNames.empty()) tree_.typedNames.push_back(kNoName);
    tree_.typedNames.push_back(name);
  }

  template <class Owner, class Base, class Target>
  void link(Id<Owner> owner, Link<Target> Base::*field, std::type_identity_t<Id<Target>> target) {
    if (target.index != Id<Target>::kNone) point((*this)[owner].*field, (*this)[target]);
  }
  template <class Owner, class Base, class Item>
  void append(Id<Owner> owner, NodeList<Item> Base::*field, std::type_identity_t<Id<Item>> id) {
    NodeList<Item>& list = (*this)[owner].*field;
    Item& item = (*this)[id];
    point(item.next, list.empty() ? item : list.front());
    if (!list.empty()) point((*this)[idOf(list.back())].next, item);
    point(list.last_, item);
  }
  /// Gives one list the items of another, which is not used again.
  template <class Item>
  static void move(NodeList<Item>& to, const NodeList<Item>& from) {
    if (!from.empty()) point(to.last_, from.back());
  }
  Id<Step> takeLastStep(Id<Chain> chain);

 private:
  template <class Target>
  static void point(Link<Target>& link, const Node& target) {
    link.words_ = static_cast<std::int32_t>(reinterpret_cast<const std::uint32_t*>(&target) -
                                            reinterpret_cast<const std::uint32_t*>(&link));
  }

  Tree& tree_;
  Budget& budget_;
  std::shared_ptr<SourceMap> map_;
  HashMap<std::string_view, Symbol> symbols_;
  Buffer<Position> lastMentions_;  ///< By symbol.
  Position mentionBefore_ = 0;
};

}  // namespace paralox::ast
