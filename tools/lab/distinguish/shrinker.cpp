#include "paralox/tools/lab/distinguish/shrinker.hpp"

#include <algorithm>
#include <range/v3/algorithm/any_of.hpp>
#include <set>

#include "paralox/tools/lab/distinguish/complexity.hpp"
#include "paralox/tools/lab/distinguish/rewrites.hpp"
#include "paralox/tools/lab/generate/layout.hpp"

namespace paralox::lab::synthesis {
namespace {

/// Edits the program in place, and takes back each edit that does not help. Every edit that stays makes the
/// program simpler, so this ends.
class Shrinker {
 public:
  Shrinker(Counterexample counterexample, const Oracle& oracle)
      : best_(std::move(counterexample)), program_(best_.program), oracle_(oracle) {}

  Counterexample run() {
    // Deleting is cheap and makes every rewrite cheaper, so it gets another turn after each success.
    do {
      while (deleteIn(program_)) {
      }
    } while (ranges::any_of(rewrites(), [&](Rewrite rewrite) { return apply(rewrite, program_); }));
    return std::move(best_);
  }

 private:
  /// Deletes runs of items, long ones first. It works from the end, since uses follow declarations.
  bool deleteIn(Node& node) {
    bool changed = false;
    if (node.form == Form::Body || node.form == Form::Items) {
      for (std::ptrdiff_t run = std::max<std::ptrdiff_t>(std::ssize(node.parts) / 2, 1); run > 0; run /= 2) {
        for (std::ptrdiff_t end = std::ssize(node.parts); end >= run; end -= run) {
          Node shorter = node;
          shorter.parts.erase(shorter.parts.begin() + end - run, shorter.parts.begin() + end);
          changed |= replace(node, shorter);
        }
      }
    }
    for (Node& part : node.parts) {
      // Parameters and arguments can only go together.
      const bool isSignature = part.form == Form::Items && (node.isFunction() || node.form == Form::Call);
      if (!isSignature || part.parts.size() == 1) changed |= deleteIn(part);
    }
    return changed;
  }

  bool apply(Rewrite rewrite, Node& node) {
    Nodes proposals = rewrite(node, program_);
    bool changed = ranges::any_of(proposals, [&](Node& proposal) { return replace(node, proposal); });
    for (Node& part : node.parts) changed |= apply(rewrite, part);
    return changed;
  }

  bool replace(Node& node, Node& proposal) {
    std::swap(node, proposal);
    if (isBetter()) return true;
    std::swap(node, proposal);
    return false;
  }

  bool isBetter() {
    const int complexity = complexityOf(program_);
    if (complexity >= complexity_) return false;
    const auto [source, isNew] = tried_.insert(layOut(program_).source);
    if (!isNew) return false;
    const RunPair pair = oracle_.run(*source, best_.grade);
    if (pair.grade < best_.grade) return false;
    Counterexample candidate(program_, pair);
    if (!candidate.isBetterThan(best_)) return false;
    best_ = std::move(candidate);
    complexity_ = complexity;
    return true;
  }

  Counterexample best_;
  Node program_;
  int complexity_ = complexityOf(program_);
  const Oracle& oracle_;
  std::set<std::string> tried_;
};

}  // namespace

Counterexample::Counterexample(Node shown, const RunPair& pair)
    : program(std::move(shown)), grade(pair.grade), complexity(complexityOf(program) + complexityOf(pair)) {}

Counterexample shrink(Counterexample counterexample, const Oracle& oracle) {
  return Shrinker(std::move(counterexample), oracle).run();
}

}  // namespace paralox::lab::synthesis
