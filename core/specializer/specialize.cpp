// The start of a walk: what the function has captured, and its list of arguments.

#include "paralox/core/specializer/specialize.hpp"

#include <algorithm>

#include "paralox/core/specializer/walk.hpp"

namespace paralox {
namespace specializer {

/// What the hook made and the function has captured. A list, a map or a variable among that must be a fresh
/// one for each call, so it is virtual, or else is made again when the call starts.
class Walk::Captures {
 public:
  Captures(Walk& walk, const Specialization& request)
      : walk_(walk), request_(request), varies_(request.function.withHolders([&](std::uint32_t node) {
          return request.function.nodes[node].canChange() || request.sources.contains(node);
        })) {}

  Known of(std::uint32_t node) {
    if (!varies_[node]) return Known::constant(request_.values[node]);
    if (const auto [known, isNew] = known_.try_emplace(node); !isNew) {
      // A real one can't be made with itself among its parts.
      if (known->second.sort == Known::Sort::Nothing) throw GiveUp();
      return known->second;
    }
    if (known_.size() > kMostVarying) throw GiveUp();
    const Known made = make(node);
    return known_[node] = made;
  }

 private:
  using Sort = Marshalled::Sort;
  static constexpr std::size_t kMostVarying = 300;

  Known make(std::uint32_t index) {
    const Marshalled::Node& node = request_.function.nodes[index];
    if (node.sort == Sort::Handle) return fetch(index);
    if (node.sort == Sort::Word)
      return walk_.compute({.op = Op::NewWord, .k = walk_.attempt_.residual.name(node.text)});
    const bool isReal = walk_.attempt_.hasFailed(&node);
    const bool isFlat =
        std::none_of(node.parts.begin(), node.parts.end(), [&](std::uint32_t part) { return varies_[part]; });
    const Value made = request_.values[index];
    // Two closures of a hook's that are alike must be one, which only the plan can see to.
    if ((node.sort == Sort::Function && isReal) || (node.sort == Sort::Map && !isFlat)) throw GiveUp();
    if (isReal && isFlat && node.sort != Sort::Box)
      return walk_.ask(Op::Call, {.question = Question::Call}, {}, walk_.builtIn("clone"),
                       {Known::constant(made)});
    if (node.sort == Sort::Map)
      return walk_.newVirtual({.kind = Kind::Map, .hope = &node, .contents = made}, {});
    if (!isReal)
      known_[index] =
          walk_.newVirtual({kindOf(made), &node, shapeOf(walk_.attempt_.machine.heap, made).code}, {});
    Knowns parts;
    for (const std::uint32_t part : node.parts) parts.push_back(of(part));
    if (isReal)
      return node.sort == Sort::Box ? walk_.newBox(&node, parts.front()) : walk_.newList(&node, parts);
    walk_.partsOf(known_[index]) = std::move(parts);
    return known_[index];
  }

  Known fetch(std::uint32_t node) {
    const Specialization::Source& source = request_.sources.at(node);
    const Known holder = source.parameter
                             ? Known::inRegister(static_cast<Register>(kFirstParameter + *source.parameter))
                             : Known::constant(request_.values[node]);
    if (!source.slot) return holder;
    const std::uint32_t site =
        walk_.attempt_.residual.site({.question = Question::Fetch, .memberCount = *source.slot}, source.name);
    return walk_.compute({Op::GetField, 0, 0, walk_.inRegister(holder), site});
  }

  Walk& walk_;
  const Specialization& request_;
  std::vector<bool> varies_;
  std::map<std::uint32_t, Known> known_;
};

Known Walk::listOfArguments(const Specialization& request) {
  Knowns items;
  for (std::size_t i = request.takesCallee ? 1 : 0; i < out_.parameterCount(); ++i)
    items.push_back(Known::inRegister(static_cast<Register>(kFirstParameter + i)));
  return newList(request.isPlain ? nullptr : &request, std::move(items));
}

void Walk::start(const Specialization& request) {
  const Value function = request.values.front();
  position_ = out_.function().at;
  if (request.isPlain) {
    emit({Op::Return, inRegister(enter(function, {listOfArguments(request)}))});
  } else {
    const Known closure = Captures(*this, request).of(0);
    run(codeOf(function.as()), closure, {listOfArguments(request)}, nullptr);
  }
  out_.finish();
}

}  // namespace specializer

std::optional<Specialized> specialize(Machine& machine, const Specialization& request) {
  constexpr int kMostTries = 64;
  specializer::Findings findings;
  for (int tries = 0; tries < kMostTries; ++tries) {
    specializer::Attempt attempt{machine, request.library, findings};
    specializer::ResidualFunction root(attempt.residual, *codeOf(request.values.front().as()).function,
                                       request.itemCount + (request.takesCallee ? 1U : 0U), nullptr);
    root.function().isMethod = request.hasReceiver || request.takesCallee;
    try {
      specializer::Walk(attempt, root).start(request);
      return attempt.residual.close();
    } catch (const specializer::Retry&) {
      continue;
    } catch (const specializer::GiveUp&) {
      break;
    }
  }
  return std::nullopt;
}

}  // namespace paralox
