#include "paralox/tools/api/distinguish.hpp"

#include "paralox/tools/api/setup.hpp"
#include "paralox/tools/lab/generate/quoted_names.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::api {

lab::SearchResult distinguish(const DistinguishRequest& request) {
  using Clock = std::chrono::steady_clock;
  const auto& [first, second] = request.variants;
  if (first.canonical() == second.canonical()) return {};

  lab::SearchOptions options{.seed = request.seed, .maxTries = request.maxTries, .names = request.names};
  for (const Variant& variant : request.variants) {
    for (std::string& name : lab::namesQuotedIn(variant.model->script))
      options.names.push_back(std::move(name));
  }
  options.shouldStop = [&, start = Clock::now()] { return Clock::now() - start >= request.patience; };
  return lab::distinguish(first, second, options);
}

page::Distinction tellApart(const page::TellApartRequest& request) {
  const Models models(request.model);
  const Variant first = models.parse(request.variants.at(0));
  const Variant second = models.parse(request.variants.at(1));
  const lab::SearchResult result =
      distinguish({.variants = {first, second}, .patience = std::chrono::seconds(8), .seed = request.seed});
  if (result.distinction) return {.source = result.distinction->source};
  if (first.canonical() == second.canonical())
    return {.problem = "Both columns are " + first.canonical() + ", so no program can."};
  return {.problem =
              "Found no difference in " + lab::counted(result.tries, "program") + ". This proves nothing."};
}

}  // namespace paralox::api
