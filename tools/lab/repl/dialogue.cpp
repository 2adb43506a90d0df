#include "paralox/tools/lab/repl/dialogue.hpp"

#include <utility>

#include "paralox/core/syntax/parse.hpp"
#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

/// Longer than anyone types. Up to this size, a mistake ends an entry on the line that has it.
constexpr std::size_t kLongEntryBytes = 8192;

Outcome notRun() {
  Outcome outcome;
  outcome.failure.emplace();
  outcome.failure->message = "Not run.";
  outcome.failure->halt = HaltCause::Interrupt;
  return outcome;
}

/// Nothing if the text is too large to compile, which running it will say.
std::optional<Parsed> parseWithin(std::size_t maxMemory, const std::string& text) {
  try {
    Budget budget = Budget::under(maxMemory);
    return parse(text, SourceKind::Entry, budget);
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

void append(std::vector<std::string>& names, const std::vector<std::string>& more) {
  names.insert(names.end(), more.begin(), more.end());
}

}  // namespace

std::optional<std::string> EntryBuffer::add(std::string_view line, std::size_t maxMemory) {
  if (isBroken_) {
    text_.append("\n").append(line);
    outline_.follow(line);
    return outline_.hasEnded() ? std::optional(take()) : std::nullopt;
  }
  if (trimmed(line).empty() && !outline_.isOpen()) {
    if (empty()) return std::nullopt;
    for (const char* ending : {";", "\n;"}) {  // The second gets past a comment.
      const auto ended = parseWithin(maxMemory, trial(ending));
      if (ended && ended->diagnostics.empty()) return take() + ending;
    }
  }
  if (!empty()) text_ += '\n';
  text_ += line;
  // An open entry can end only by a mistake. To look for one after each line would take quadratic time.
  const bool hasGrownLittle = parsedBytes_ > kLongEntryBytes && text_.size() < 2 * parsedBytes_;
  if (outline_.follow(line) && outline_.isOpen() && hasGrownLittle) return std::nullopt;
  const auto parsed = parseWithin(maxMemory, trial());
  if (!(parsed ? parsed->unfinished : outline_.isOpen())) {
    isBroken_ = lines_ == Lines::Prepared && parsed && !parsed->diagnostics.empty() && !outline_.hasEnded();
    if (!isBroken_) return take();
  }
  parsedBytes_ = text_.size();
  return std::nullopt;
}

std::string EntryBuffer::take() { return std::exchange(*this, EntryBuffer(lines_)).text_; }

bool EntryBuffer::endsBefore(std::string_view line) const { return isBroken_ && !outline_.goesOnWith(line); }

// An `else` whose `if` has already run is an error. It is gathered as if it had its `if`, so that the error
// covers its whole branch.
std::string EntryBuffer::trial(std::string_view ending) const {
  const std::string text = normalizeSource(text_ + std::string(ending));
  return outline_.firstToken() == TokenKind::Else ? "if (true) {} " + text : text;
}

struct Dialogue::Member {
  Member(const Variant& variant, Host* liveHost, const Limits& limits)
      : spec(variant.spec),
        recorder(liveHost != nullptr ? 0 : limits.maxOutput),
        session(variant.semantics(), liveHost != nullptr ? *liveHost : recorder, limits.run) {}

  std::string spec;
  Recorder recorder;
  Session session;
};

Dialogue::Dialogue(const std::vector<Variant>& variants, Host& host, const Limits& limits) : host_(host) {
  for (const Variant& variant : variants) {
    members_.push_back(std::make_unique<Member>(variant, variants.size() == 1 ? &host : nullptr, limits));
  }
}

Dialogue::~Dialogue() = default;

std::vector<Transcript> Dialogue::evaluate(std::string_view entry) {
  interrupted_ = false;
  SharedInput input([&] { return host_.readLine(); });
  std::vector<Transcript> transcripts;
  for (const auto& member : members_) {
    member->recorder.begin(input);
    running_ = &member->session;
    Outcome outcome = interrupted_ ? notRun() : member->session.evaluate(entry);
    running_ = nullptr;
    transcripts.push_back(member->recorder.finish(member->spec, std::move(outcome)));
  }
  return transcripts;
}

void Dialogue::interrupt() {
  interrupted_ = true;
  if (Session* session = running_) session->interrupt();
}

KnownNames Dialogue::knownNames() const {
  KnownNames names;
  for (const auto& member : members_) {
    append(names.globals, member->session.globalNames());
    append(names.members, member->session.memberNames());
  }
  return names;
}

}  // namespace paralox::lab
