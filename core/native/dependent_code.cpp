#include "paralox/core/native/dependent_code.hpp"

#include <algorithm>

namespace paralox::native {
namespace {

/// Stands for one compilation among the dependents of a `Validity`, where a cached plan would.
struct Watch final : Dependent {
  explicit Watch(Tier& owner) : tier(owner) {}
  void trace(Tracer& /*tracer*/) override {}
  void invalidate() override { tier.forget(this); }

  Tier& tier;
};

template <class Item>
void dropRepeats(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

void DependentCode::add(Dependencies& dependencies, Piece& piece, Compiled& compiled) {
  compiled.calleeShapes = std::move(dependencies.calleeShapes);
  dropRepeats(dependencies.watched);
  dropRepeats(dependencies.validities);
  for (Watched* fact : dependencies.watched) {
    fact->watcher = &tier_;
    users_[fact].emplace_back(&piece, piece.compilations);
  }
  if (dependencies.validities.empty()) return;
  auto& dependent = machine_.heap.make<Watch>(tier_);
  for (Validity* validity : dependencies.validities) validity->add(dependent);
  users_[compiled.watch = &dependent].emplace_back(&piece, piece.compilations);
}

void DependentCode::takeUsersOf(const void* fact, const std::function<void(Piece&)>& visit) {
  const auto users = users_.extract(fact);
  if (users.empty()) return;
  for (const auto& [piece, compilation] : users.mapped()) {
    if (piece->compiled && piece->compilations == compilation) visit(*piece);
  }
}

}  // namespace paralox::native
