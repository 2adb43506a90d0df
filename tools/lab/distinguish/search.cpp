#include "paralox/tools/lab/distinguish/search.hpp"

#include <range/v3/algorithm/find_if.hpp>

#include "paralox/tools/lab/distinguish/labels.hpp"
#include "paralox/tools/lab/distinguish/naming.hpp"
#include "paralox/tools/lab/distinguish/shrinker.hpp"
#include "paralox/tools/lab/generate/generator.hpp"
#include "paralox/tools/lab/generate/layout.hpp"
#include "paralox/tools/lab/generate/mutation.hpp"

namespace paralox::lab {
namespace synthesis {
namespace {

/// Shrinking can stick at a clumsy program, so several are shrunk and the best is kept.
constexpr std::size_t kFinalists = 8;
/// How many more tries go to finding a clean program once any is found, and then to finding more of them.
constexpr std::uint64_t kPatienceForClean = 4000;
constexpr std::uint64_t kPatienceForMore = 1000;
/// How many failing statements are taken out of one program, in the hope that the rest shows more.
constexpr int kRepairs = 2;
/// If so many tries find nothing, the search turns to mutated programs as well.
constexpr std::uint64_t kPlainTries = 2000;

void erase(Node& program, const Node* statement) {
  forEachNode(program, [&](Node& node) {
    const auto found = ranges::find_if(node.parts, [&](const Node& part) { return &part == statement; });
    if (found == node.parts.end()) return;
    node.parts.erase(found);
    statement = nullptr;  // The next statement has moved to that address, and must not be erased too.
  });
}

class Search {
 public:
  Search(const Variant& first, const Variant& second, const SearchOptions& options)
      : oracle_(first, second),
        options_(options),
        random_(options.seed),
        modifiers_(first.semantics().binding.modifiers) {
    // One that only one variant knows would show no more than a compile error.
    const std::vector<std::string> others = second.semantics().binding.modifiers;
    std::erase_if(modifiers_, [&](const std::string& each) { return !ranges::contains(others, each); });
  }

  SearchResult run() {
    while (!isSatisfied() && mayTry()) examine(nextProgram());
    std::optional<Counterexample> best;
    for (Counterexample& finalist : finalists_) {
      if (best && finalist.grade < best->grade) break;
      Counterexample shrunk = shrink(std::move(finalist), oracle_);
      if (!best || shrunk.isBetterThan(*best)) best = std::move(shrunk);
    }
    if (best) result_.distinction = present(std::move(*best));
    return std::move(result_);
  }

 private:
  Node nextProgram() {
    mutates_ = mutates_ || (finalists_.empty() && result_.tries >= kPlainTries);
    // Where one difference was found, more are likely.
    const bool returns = !fruitful_.empty() && random_.oneIn(2);
    Generator generator(random_, {.isBasic = options_.isBasic,
                                  .subject = returns ? std::optional(random_.oneOf(fruitful_)) : std::nullopt,
                                  .modifiers = modifiers_});
    subject_ = generator.subject();
    Node program = generator.program();
    if (mutates_ && random_.oneIn(2)) mutate(program, options_.names, random_);
    return program;
  }

  [[nodiscard]] bool isSatisfied() const {
    if (finalists_.empty()) return false;
    return options_.takesFirst || result_.tries >= lastTry_ ||
           (finalists_.size() == kFinalists && finalists_.back().grade == Grade::Clean);
  }

  bool mayTry() {
    if (options_.maxTries != 0 && result_.tries >= options_.maxTries) return false;
    result_.stopped = result_.stopped || options_.shouldStop();
    return !result_.stopped;
  }

  void examine(Node program) {
    std::optional<Counterexample> best;
    for (int repairs = 0;; ++repairs) {
      ++result_.tries;
      const Listing listing = layOut(program);
      const RunPair pair = oracle_.run(listing.source);
      if (pair.grade > (best ? best->grade : Grade::Nothing)) best.emplace(program, pair);
      const std::uint32_t line = pair.failingLine().value_or(0);
      if (line == 0 || line > listing.statements.size() || repairs == kRepairs || !mayTry()) break;
      erase(program, listing.statements[line - 1]);
    }
    if (best) admit(std::move(*best));
  }

  void admit(Counterexample counterexample) {
    const bool isClean = counterexample.grade == Grade::Clean;
    if (finalists_.empty() || (isClean && finalists_.front().grade != Grade::Clean)) {
      lastTry_ = result_.tries + (isClean ? kPatienceForMore : kPatienceForClean);
      fruitful_.clear();
    }
    if (isClean || finalists_.empty() || finalists_.front().grade != Grade::Clean)
      fruitful_.push_back(subject_);
    const auto isWorse = [&](const Counterexample& other) { return counterexample.isBetterThan(other); };
    const auto place = ranges::find_if(finalists_, isWorse);
    finalists_.insert(place, std::move(counterexample));
    if (finalists_.size() > kFinalists) finalists_.pop_back();
  }

  /// A model may give names and strings a meaning, so each polish stays only if the difference does.
  [[nodiscard]] Distinction present(Counterexample counterexample) const {
    for (const auto polish : {tidyNames, labelStrings}) {
      Node polished = counterexample.program;
      polish(polished);
      if (oracle_.run(layOut(polished).source).grade >= counterexample.grade)
        counterexample.program = std::move(polished);
    }
    const std::string source = layOut(counterexample.program).source;
    return {source, oracle_.run(source).runs};
  }

  Oracle oracle_;
  const SearchOptions& options_;
  Random random_;
  std::vector<std::string> modifiers_;
  Subject subject_ = Subject::Everything;  ///< That of the latest program.
  std::vector<Subject> fruitful_;          ///< Those of the programs that showed a difference.
  std::vector<Counterexample> finalists_;  ///< The best first.
  std::uint64_t lastTry_ = 0;
  bool mutates_ = false;
  SearchResult result_;
};

}  // namespace
}  // namespace synthesis

SearchResult distinguish(const Variant& first, const Variant& second, const SearchOptions& options) {
  return synthesis::Search(first, second, options).run();
}

}  // namespace paralox::lab
