#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <limits>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace paralox {

/// A vector of plain data, for the tables that grow with a source text. A `std::vector` grows and shrinks by
/// copying, so for a moment it holds everything twice, and that moment sets the peak memory of compiling.
/// This one uses `realloc`, which moves a large block's pages without copying them.
template <class Item>
class Buffer {
 public:
  Buffer() = default;
  Buffer(std::initializer_list<Item> items) { append(items.begin(), items.size()); }
  Buffer(const Buffer& other) { append(other.data(), other.size()); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(items_); }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Item* data() { return items_; }
  [[nodiscard]] const Item* data() const { return items_; }
  [[nodiscard]] Item* begin() { return items_; }
  [[nodiscard]] const Item* begin() const { return items_; }
  [[nodiscard]] Item* end() { return items_ + size_; }
  [[nodiscard]] const Item* end() const { return items_ + size_; }
  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] Item& back() { return items_[size_ - 1]; }
  [[nodiscard]] const Item& back() const { return items_[size_ - 1]; }

  // NOLINTBEGIN(readability-identifier-naming): named as in `std::vector`, so that code can take either.
  void push_back(Item item) { new (extend(1)) Item(item); }
  void emplace_back(Item item) { push_back(item); }
  void pop_back() { --size_; }
  void append(const Item* first, std::size_t count) {
    std::uninitialized_copy_n(first, count, extend(count));
  }
  /// Adds room for so many items, which the caller must fill.
  Item* extend(std::size_t count) {
    if (count > capacity_ - size_) [[unlikely]]
      setCapacity(std::max(std::uint64_t{size_} + count, std::uint64_t{capacity_} * 3 / 2 + kFirstItems));
    size_ += static_cast<std::uint32_t>(count);
    return end() - count;
  }
  void resize(std::size_t size, Item filler = {}) {
    if (size > size_) {
      const std::size_t more = size - size_;
      std::uninitialized_fill_n(extend(more), more, filler);
    }
    size_ = static_cast<std::uint32_t>(size);
  }
  void shrink_to_fit() {
    if (size_ == 0) {
      *this = {};
    } else if (size_ < capacity_) {
      setCapacity(size_);
    }
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  static constexpr std::size_t kItemBytes = sizeof(Item);  // NOLINT(bugprone-sizeof-expression): any item.
  /// What fits in the least that `malloc` gives, and at least one.
  static constexpr std::size_t kFirstItems = std::max<std::size_t>(24 / kItemBytes, 1);

  void swap(Buffer& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  [[gnu::noinline]] void setCapacity(std::uint64_t count) {
    static_assert(std::is_trivially_copyable_v<Item>);
    constexpr std::uint64_t kMost = std::min<std::uint64_t>(
        std::numeric_limits<std::uint32_t>::max(), std::numeric_limits<std::size_t>::max() / kItemBytes);
    void* moved =
        count <= kMost ? std::realloc(items_, static_cast<std::size_t>(count) * kItemBytes) : nullptr;
    if (moved == nullptr) throw std::bad_alloc();
    items_ = static_cast<Item*>(moved);
    capacity_ = static_cast<std::uint32_t>(count);
  }

  Item* items_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
};

}  // namespace paralox
