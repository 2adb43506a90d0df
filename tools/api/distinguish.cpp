#include "paralox/tools/api/distinguish.hpp"

#include <chrono>

#include "paralox/tools/lab/distinguish/search.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::api {

Json distinctionJson(const Json& request) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds kPatience{8};

  const Models models(request);
  const Variant first = models.parse(request.at("variants").at(0));
  const Variant second = models.parse(request.at("variants").at(1));
  if (first.canonical() == second.canonical())
    return {{"source", nullptr},
            {"problem", "Both columns are " + first.canonical() + ", so no program can."}};

  const lab::SearchResult result =
      lab::distinguish(first, second, {.seed = request.at("seed"), .shouldStop = [&, start = Clock::now()] {
                                         return Clock::now() - start > kPatience;
                                       }});
  if (result.distinction) return {{"source", result.distinction->source}, {"problem", nullptr}};
  return {{"source", nullptr},
          {"problem",
           "Found no difference in " + lab::counted(result.tries, "program") + ". This proves nothing."}};
}

}  // namespace paralox::api
