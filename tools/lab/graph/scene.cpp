// A run can't be paused, so to draw a moment in it, an observer takes a snapshot there and ends the run.

#include "paralox/tools/lab/graph/scene.hpp"

#include <fmt/format.h>

#include "paralox/tools/lab/graph/snapshot_trimming.hpp"
#include "paralox/tools/lab/render/error_view.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

/// Runs a session, and ends it at the breakpoint with a snapshot.
class Photographer final : public Watcher {
 public:
  Photographer(const Variant& variant, const SceneOptions& options, const Limits& limits, Host& host)
      : Watcher(limits.run), options_(options), session_(variant.semantics(), host, runOptions()) {}

  void run(std::string_view source, Scene& scene) {
    const Outcome outcome = session_.run(source);
    if (!taken_) scene.run.outcome = outcome;
    if (outcome.diagnostics.empty()) scene.snapshot = taken_ ? *taken_ : take();
  }

  [[nodiscard]] std::uint64_t visits() const { return visits_; }

 private:
  void see(const Event& event) override {
    if (!options_.at || event.kind != Event::Kind::Statement || event.span.line != options_.at->line) return;
    if (event.span.file.isImported() || ++visits_ < options_.at->visit) return;
    taken_ = take();
    throw Halt(HaltCause::Host, "The breakpoint was reached.");
  }

  [[nodiscard]] Snapshot take() const {
    return trimSnapshot(session_.snapshot(limitsBeforeTrimming(options_.size)), options_.size);
  }

  SceneOptions options_;
  Session session_;
  std::uint64_t visits_ = 0;
  std::optional<Snapshot> taken_;
};

void setMoment(Scene& scene, const std::optional<Breakpoint>& at, std::uint64_t visits) {
  const Outcome& outcome = scene.run.outcome;
  if (!outcome.diagnostics.empty()) {
    scene.moment = "does not compile";
    scene.problem = outcome.diagnostics.front().text();
  } else if (const auto& failure = outcome.failure) {
    scene.moment = failure->halt ? "stopped" : "failed";
    if (!failure->trace.empty()) scene.moment += " on " + spanOf(*failure).shortPlace();
    scene.problem = messageWithAdvice(*failure);
  } else if (at && visits == at->visit) {
    scene.moment = fmt::format("before line {}", at->line) + (visits > 1 ? ", visit " + grouped(visits) : "");
  } else {
    scene.moment = "at the end";
    if (!at) return;
    scene.problem = visits == 0 ? fmt::format("No statement that starts on line {} ran.", at->line)
                                : fmt::format("Line {} had only {}.", at->line, counted(visits, "visit"));
  }
}

}  // namespace

Scene captureScene(const Variant& variant, std::string_view source, const SceneOptions& options,
                   const Limits& limits, SharedInput& input) {
  Recorder recorder(limits.maxOutput);
  recorder.begin(input);
  Scene scene;
  Photographer photographer(variant, options, limits, recorder);
  photographer.run(source, scene);
  scene.run = recorder.finish(variant.spec, std::move(scene.run.outcome));
  setMoment(scene, options.at, photographer.visits());
  return scene;
}

}  // namespace paralox::lab
