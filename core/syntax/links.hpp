#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

// How the nodes of a syntax tree refer to each other.
//
// Dense code has a node for nearly every byte, so a node must be small. All the nodes of a tree lie in one
// block of memory, and a link is the distance to its target. That takes half the room of a pointer, is the
// same size on every machine, and stays true when the block moves as it grows. Links and lists mean nothing
// outside that block, so use nodes by reference, and never copy one.
namespace paralox::ast {

class TreeBuilder;

/// Reads as a pointer to a node, which may be null.
template <class Target>
class Link {
 public:
  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() = default;

  [[nodiscard]] const Target* get() const { return words_ != 0 ? &**this : nullptr; }
  operator const Target*() const { return get(); }  // NOLINT(google-explicit-constructor)
  const Target& operator*() const {
    return *reinterpret_cast<const Target*>(reinterpret_cast<const std::uint32_t*>(this) + words_);
  }
  const Target* operator->() const { return &**this; }

 private:
  friend class TreeBuilder;

  std::int32_t words_ = 0;
};

/// Nodes in order, as a ring through their `next`. The list knows the last, and the last knows the first.
template <class Item>
class NodeList {
 public:
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    using pointer = const Item*;
    using reference = const Item&;

    Iterator() = default;
    Iterator(const Item* at, const Item* last) : at_(at), last_(last) {}
    const Item& operator*() const { return *at_; }
    const Item* operator->() const { return at_; }
    Iterator& operator++() {
      at_ = at_ == last_ ? nullptr : static_cast<const Item*>(&*at_->next);
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }

   private:
    const Item* at_ = nullptr;
    const Item* last_ = nullptr;
  };

  [[nodiscard]] Iterator begin() const { return empty() ? Iterator() : Iterator(&front(), &back()); }
  [[nodiscard]] Iterator end() const { return {}; }
  [[nodiscard]] bool empty() const { return last_.get() == nullptr; }
  [[nodiscard]] const Item& front() const { return static_cast<const Item&>(*last_->next); }
  [[nodiscard]] const Item& back() const { return *last_; }
  /// It counts them, each time.
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(std::distance(begin(), end())); }

 private:
  friend class TreeBuilder;

  Link<Item> last_;
};

}  // namespace paralox::ast
