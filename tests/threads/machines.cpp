// Machines on separate threads share nothing but their variant, which ThreadSanitizer can confirm.

#include <future>
#include <iostream>
#include <range/v3/algorithm/all_of.hpp>
#include <vector>

#include "support/generator.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

constexpr std::uint32_t kPrograms = 24;
constexpr int kStatements = 20;

struct Job {
  Semantics semantics;
  std::string source;
};

std::vector<std::string> runAll(const std::vector<Job>& jobs, const RunOptions& options) {
  std::vector<std::string> results;
  results.reserve(jobs.size());
  for (const Job& job : jobs) results.push_back(run(job.semantics, job.source, options).text());
  return results;
}

bool machinesAgree() {
  std::vector<Job> jobs;
  for (std::uint32_t seed = 0; seed < kPrograms; ++seed) {
    const Semantics semantics = semanticsOf(generateVariant(seed));
    jobs.push_back({semantics, generateProgram(seed, kStatements, semantics.binding, Ground::Everything)});
  }
  // The threads come first, so that they race to set up anything that is made on first use.
  std::vector<std::future<std::vector<std::string>>> threads;
  for (const RunOptions& options :
       {RunOptions{}, RunOptions{.cache = CacheMode::Off}, RunOptions{.native = NativeMode::Eager},
        RunOptions{.native = NativeMode::Eager, .gcStress = true}}) {
    threads.push_back(std::async(std::launch::async, runAll, std::cref(jobs), options));
  }
  for (const auto& thread : threads) thread.wait();
  const std::vector<std::string> alone = runAll(jobs, {});
  return ranges::all_of(threads, [&](auto& thread) { return thread.get() == alone; });
}

bool anotherThreadCanInterrupt() {
  struct Announcer final : Host {
    void print(std::string_view /*text*/, std::uint32_t /*line*/) override { running.set_value(); }
    void printError(std::string_view /*text*/, std::uint32_t /*line*/) override {}
    std::optional<std::string> readLine() override { return std::nullopt; }

    std::promise<void> running;
  } host;
  const std::future<void> running = host.running.get_future();
  Session session(semanticsOf("classes"), host);
  auto outcome = std::async(std::launch::async, [&] { return session.run("print 1; while (true) {}"); });
  running.wait();
  session.interrupt();
  const std::optional<Failure> failure = outcome.get().failure;
  return failure && failure->halt == HaltCause::Interrupt;
}

bool passes(bool holds, const char* claim) {
  std::cout << (holds ? "ok: " : "FAILED: ") << claim << '\n';
  return holds;
}

}  // namespace
}  // namespace paralox::testing

int main() {
  using namespace paralox::testing;
  const bool agree = passes(machinesAgree(), "machines on four threads give the results of one alone");
  const bool stop = passes(anotherThreadCanInterrupt(), "another thread can interrupt a machine");
  return agree && stop ? 0 : 1;
}
