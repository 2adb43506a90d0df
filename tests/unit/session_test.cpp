#include <atomic>
#include <thread>

#include "support/catch.hpp"
#include "support/generator.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

struct Conversation {
  explicit Conversation(std::string_view spec, const RunOptions& options = {})
      : session(semanticsOf(spec), printer, options) {}

  /// The entry's value, or its first error.
  std::string answer(std::string_view entry) {
    const Outcome outcome = session.evaluate(entry);
    if (!outcome.diagnostics.empty()) return outcome.diagnostics.front().message;
    return outcome.failure ? outcome.failure->message : outcome.value.value_or("");
  }

  Printer printer;
  Session session;
};

TEST_CASE("a position names its file, and outlives the session") {
  Outcome broken;
  Outcome failed;
  {
    Conversation talk("classes");
    broken = talk.session.run("\nprint (;", FileName("broken.lox"));
    talk.session.run("\n\nfun fail() { nil(); }", FileName("helper.lox"));
    failed = talk.session.run("fail();");
  }
  CHECK(broken.diagnostics.at(0).text() == "[broken.lox:2] Error at ';': Expect expression.");
  CHECK(failed.failure.value_or(Failure{}).text() ==
        "Can only call functions and classes.\n[helper.lox:3] in fail()\n[line 1] in script\n");
}

TEST_CASE("closures, globals and caches are sound after each way that an entry can end") {
  const std::string spec = GENERATE("classes", "prototypes", "multimethods", "scope=early", "scope=hoisted",
                                    "scope=late", "scope=dynamic");
  const std::vector<std::pair<std::string, std::string>> endings{
      {"print );", "Expect expression."},
      {"nil + 1;", "Operands must be two numbers or two strings."},
      {"fun deep(x) { deep([x]); } deep(0);", "Stack overflow."},
      {"while (true) [x];", "Out of steps: the limit is 1000000."},
      {"var all = \"ab\"; while (true) all = all + all;", "Out of memory: the limit is 32 MiB."},
      {"exit(3);", ""},
  };
  Conversation talk(spec, {.maxSteps = 1'000'000, .maxMemory = std::size_t{32} << 20U});
  talk.answer("class A { init(n) { this.n = n; } get() { return this.n; } } var x = A(0); var kept;");
  int turn = 0;
  for (const auto& [ending, message] : endings) {
    INFO(spec << ": " << ending);
    // The frame that is abandoned hides the global `x`, and has let a closure out.
    CHECK(talk.answer("{ var x = 1; var n = 0; kept = fun () { return n = n + 1; }; kept(); " + ending +
                      " }") == message);
    CHECK(talk.answer("x = A(x.get() + 1); x.get()") == std::to_string(++turn));
    if (turn > 1) CHECK(talk.answer("kept()") == (spec == "scope=dynamic" ? "Undefined variable 'n'." : "2"));
  }
}

TEST_CASE("a declaration that failed declares nothing") {
  const std::string spec = GENERATE("classes", "scope=early", "scope=hoisted", "madeup");
  Conversation talk(spec);
  talk.answer("var old = 1;");
  talk.answer("var old = error(0);");
  talk.answer("var fresh = error(0);");
  CHECK(talk.answer("old") == "1");
  CHECK(talk.answer("fresh") == "Undefined variable 'fresh'.");
}

TEST_CASE("each run has its own budget of steps") {
  Conversation talk("classes", {.maxSteps = 1000});
  for (int i = 0; i < 3; ++i) CHECK(talk.answer("for (var i = 0; i < 900; i = i + 1) {} true") == "true");
}

TEST_CASE("a later entry can put an unbound method where a cached read saw none") {
  Conversation talk("classes");
  talk.answer("var o = object { f: 1, n: 7 }; fun read() { return o.f; } read(); read();");
  CHECK(talk.answer("o.f = fun (this) { return this.n; }; read()()") == "7");
}

TEST_CASE("another thread can interrupt a run, and only that run") {
  struct Signal final : Host {
    void print(std::string_view /*text*/, std::uint32_t /*line*/) override { started = true; }
    void printError(std::string_view /*text*/, std::uint32_t /*line*/) override {}
    std::optional<std::string> readLine() override { return std::nullopt; }

    std::atomic<bool> started = false;
  } signal;
  Session session(semanticsOf("classes"), signal);
  std::thread interrupter([&] {
    while (!signal.started) std::this_thread::yield();
    session.interrupt();
  });
  const Outcome outcome = session.evaluate("var x = 4; print x; attempt(fun () { while (true) {} });");
  interrupter.join();

  REQUIRE(outcome.failure);
  CHECK(outcome.failure->halt == HaltCause::Interrupt);
  CHECK(session.evaluate("for (var i = 0; i < 10000; i = i + 1) {} x").value == "4");
}

TEST_CASE("sessions on threads, sharing their models, give what they give alone") {
  std::vector<std::pair<Semantics, std::string>> jobs;
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    const Semantics semantics = semanticsOf(generateVariant(seed));
    jobs.emplace_back(semantics, generateProgram(seed, 20, semantics.binding, Ground::Everything));
  }
  const auto runAll = [&](std::string& text) {
    for (const auto& [semantics, source] : jobs) text += run(semantics, source, {.gcStress = true}).text();
  };
  std::string alone;
  runAll(alone);

  std::vector<std::string> together(4);
  std::vector<std::thread> threads;
  threads.reserve(together.size());
  for (std::string& text : together) threads.emplace_back(runAll, std::ref(text));
  for (std::thread& thread : threads) thread.join();
  for (const std::string& text : together) CHECK(text == alone);
}

}  // namespace
}  // namespace paralox::testing
