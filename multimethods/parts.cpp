#include "paralox/multimethods/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/count_if.hpp>

#include "paralox/core/host/errors.hpp"

namespace paralox {
namespace {

const std::string& nameOf(const Holder& type) { return type.type()->name->text; }

bool descends(Query& query, const Holder& heir, const Type& ancestor) {
  return query.lineOf(heir).placeOf(ancestor).has_value();
}

}  // namespace

bool Parts::isRepeated(Query& query, const Holder& heir, const Type& ancestor) {
  for (const Holder& type : heir.kind() == Kind::Class ? query.lineOf(heir) : query.order(heir)) {
    const std::vector<Holder> parents = query.parentsOf(type);
    const auto leadsThere = [&](const Holder& parent) { return descends(query, parent, ancestor); };
    if (parents.size() > 1 && ranges::count_if(parents, leadsThere) > 1) return true;
  }
  return false;
}

void Parts::requireOne(Query& query, const Holder& heir, const Type& ancestor) {
  if (!isRepeated(query, heir, ancestor)) return;
  query.because("diamond", "each parent has its own copy of an ancestor that they have in common");
  throw RuntimeError(
      fmt::format("Ambiguous ancestor: {} has more than one {}.",
                  heir.kind() == Kind::Class ? nameOf(heir) : query.typeName(heir), ancestor.name->text),
      {"Reach it through a variable that is annotated with one of the parents."});
}

Parts::Parts(Query& query, const Holder& seen)
    : query_(query), own_(query.parentsOf(query.receiver()).front()) {
  const std::string& label = query.receiver().shape().name->text;
  const std::size_t start = fmt::format(".{}.", label).find(fmt::format(".{}.", nameOf(own_)));
  if (start != std::string::npos) prefix_ = label.substr(0, start);

  std::vector<Path> paths = pathsTo(seen.kind() == Kind::Class ? seen : own_);
  if (paths.size() > 1) {
    // The label tells only of `this`.
    const bool isOwn = query.isOnThis() || query.isSuper();
    std::erase_if(paths, [&](const Path& path) {
      const std::string wanted = labelOf(path);
      return !isOwn || (query.isSuper() ? wanted != label + "." + nameOf(seen) : wanted != label);
    });
  }
  if (paths.empty() && query.isSuper()) {
    // The home is not repeated, so it needed no label.
    paths = pathsTo(query.home());
    for (Path& path : paths) path.push_back(seen);
  }
  if (paths.size() != 1) requireOne(query, own_, *seen.type());
  if (!paths.empty()) seen_ = paths.front();
}

std::vector<Parts::Path> Parts::pathsTo(const Holder& ancestor) const {
  std::vector<Path> found;
  for (std::vector<Path> pending{{own_}}; !pending.empty();) {
    Path path = std::move(pending.back());
    pending.pop_back();
    if (path.back().type() == ancestor.type()) {
      found.push_back(std::move(path));
      continue;
    }
    for (const Holder& parent : query_.parentsOf(path.back())) {
      if (descends(query_, parent, *ancestor.type())) pending.emplace_back(path).push_back(parent);
    }
  }
  return found;
}

std::string Parts::labelOf(const Path& path) const {
  std::string label = prefix_;
  for (const Holder& type : path) label += nameOf(type) + (&type != &path.back() ? "." : "");
  return label;
}

std::string Parts::labelOf(const Holder& owner) const {
  const auto isSame = [](const Holder& one, const Holder& other) { return one.type() == other.type(); };
  for (const Path& path : pathsTo(owner)) {
    const auto [ours, theirs] = std::mismatch(path.begin(), path.end(), seen_.begin(), seen_.end(), isSame);
    if (ours == path.end() || theirs == seen_.end()) return labelOf(path);
  }
  return prefix_ + nameOf(owner);
}

const Name& Parts::fieldName(const Holder& owner, const Name& name) const {
  return query_.nameFor(labelOf(owner) + "." + name.text);
}

Plan Parts::entering(const Holder& owner, Plan call) const {
  const Name* before = query_.receiver().shape().name;
  const Name* during = &query_.nameFor(labelOf(owner));
  if (during == before || !isRepeated(query_, own_, *owner.type())) return call;
  query_.because("diamond", fmt::format("the method runs on the copy {}", during->text));
  call.before.push_back({owner.itself(), Plan::Step::Does::Label, during});
  call.after.push_back({owner.itself(), Plan::Step::Does::Label, before});
  return call;
}

}  // namespace paralox
