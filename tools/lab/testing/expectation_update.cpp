#include "paralox/tools/lab/testing/expectation_update.hpp"

#include <algorithm>
#include <map>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/lower_bound.hpp>
#include <range/v3/algorithm/none_of.hpp>

#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/testing/verdict.hpp"

namespace paralox::lab {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kRuntimeError = " runtime error";

/// One thing that a comment demands of a variant.
struct Claim {
  std::string_view kind;  ///< What stands before the colon; empty for output.
  std::string text;
  std::uint32_t line;      ///< Where its comment goes.
  bool needsList = false;  ///< It is a run-time error that arises on another line.

  bool operator==(const Claim&) const = default;
};
using Claims = std::vector<Claim>;

Claims claimsOf(const Expectations& expected) {
  Claims claims;
  for (const Expected& output : expected.output) claims.push_back({"", output.text, output.line});
  if (const auto& error = expected.runtimeError) {
    claims.push_back({kRuntimeError, error->text, error->line, !expected.runtimeErrorIsOnItsLine});
  }
  const std::vector<Expected>& book = expected.bookErrors();
  if (const auto& error = expected.compileError) {
    claims.push_back({" compile error", error->text, error->line});
  } else if (!book.empty()) {
    claims.push_back(
        {" compile error", book.front().text.substr(book.front().text.find("Error")), book.front().line});
  }
  return claims;
}

/// How many lines of output match their comments: each the one at its place in order, or one on its own line.
std::size_t sharedLines(const std::vector<Expected>& old, const Claims& claims, bool byLine) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < claims.size(); ++index) {
    const auto comment = byLine ? ranges::lower_bound(old, claims[index].line, {}, &Expected::line)
                                : old.begin() + static_cast<std::ptrdiff_t>(index);
    if (comment != old.end() && comment->text == claims[index].text &&
        (!byLine || comment->line == claims[index].line))
      ++count;
  }
  return count;
}

/// Output goes where it was expected if its length is unchanged. Otherwise the lines that still match at
/// either end stay, and the rest go to the lines that printed them, as far as their order allows.
Claims claimsOf(const Transcript& run, const Expectations& expected) {
  if (!run.outcome.diagnostics.empty()) {
    const Diagnostic& error = run.outcome.diagnostics.front();
    return {{" compile error", error.message,
             expected.compileError ? expected.compileError->line : error.span.mainLine()}};
  }
  Claims claims;
  for (const auto& [text, line] : outputLinesOf(run)) claims.push_back({"", std::string(text), line});
  const std::vector<Expected>& old = expected.output;
  const std::size_t most = std::min(old.size(), claims.size());
  std::size_t head = 0;
  const bool staysInPlace =
      old.size() == claims.size() && sharedLines(old, claims, false) >= sharedLines(old, claims, true);
  while (head < most && (staysInPlace || old[head].text == claims[head].text)) ++head;
  std::size_t tail = 0;
  while (head + tail < most && old[old.size() - 1 - tail].text == claims[claims.size() - 1 - tail].text)
    ++tail;

  const std::uint32_t ceiling = tail > 0 ? old[old.size() - tail].line : UINT32_MAX;
  std::uint32_t floor = 1;
  for (std::size_t index = 0; index < claims.size(); ++index) {
    const std::size_t fromEnd = claims.size() - index;
    std::uint32_t& line = claims[index].line;
    if (index < head || fromEnd <= tail) line = old[index < head ? index : old.size() - fromEnd].line;
    floor = line = fromEnd <= tail ? line : std::clamp(line, floor, ceiling);
  }
  if (const auto& failure = run.outcome.failure) {
    const std::uint32_t failing = lineOf(*failure);
    const bool wasListed = expected.runtimeError && !expected.runtimeErrorIsOnItsLine;
    const std::uint32_t line = std::max(floor, wasListed ? expected.runtimeError->line : failing);
    claims.push_back({kRuntimeError, std::string(splitLines(failure->message).front()), line,
                      wasListed || line != failing});
  }
  return claims;
}

struct Subject {
  std::string spec;
  bool isBystander;  ///< The file names it only in lists, so a comment without one need not suit it.
  std::map<std::uint32_t, Claims> before = {};
  std::map<std::uint32_t, Claims> after = {};
  std::uint32_t deafAfter = UINT32_MAX;  ///< Comments below this line don't apply to it.
  std::uint32_t wasDeafAfter = UINT32_MAX;
};

std::uint32_t deafAfter(const Claims& claims) {
  if (claims.empty() || claims.back().kind.empty()) return UINT32_MAX;
  return claims.back().kind == kRuntimeError ? claims.back().line : 0;
}

/// The comments that make the claims of one line. The first can stay on that line if `onTheLine`.
Names commentsFor(std::uint32_t line, std::vector<Subject>& subjects, bool onTheLine) {
  Names comments;
  for (std::size_t rank = 0;; ++rank) {
    std::vector<std::pair<Claim, Names>> groups;
    std::size_t concerned = 0;
    // An error without a list would also bind a variant that expects a compile error.
    const bool fails = ranges::any_of(subjects, [&](Subject& subject) {
      return rank < subject.after[line].size() && !subject.after[line][rank].kind.empty();
    });
    for (Subject& subject : subjects) {
      const Claims& claims = subject.after[line];
      if (rank >= claims.size()) {
        concerned += !subject.isBystander && (line <= subject.deafAfter || fails) ? 1 : 0;
        continue;
      }
      ++concerned;
      auto group = ranges::find(groups, claims[rank], &std::pair<Claim, Names>::first);
      if (group == groups.end()) group = groups.emplace(group, claims[rank], Names());
      group->second.push_back(subject.spec);
    }
    if (groups.empty()) return comments;
    for (const auto& [claim, specs] : groups) {
      const bool strays = claim.kind == kRuntimeError && (claim.needsList || !onTheLine || !comments.empty());
      std::string list;
      if (strays || specs.size() < concerned) {
        for (const std::string& spec : specs) list += (list.empty() ? "[" : " ") + spec;
        list += "]";
      }
      comments.push_back("// expect" + list + std::string(claim.kind) + ":" +
                         (claim.text.empty() ? "" : " ") + claim.text);
    }
  }
}

/// How many comments expect output that no variant gets to any more, since it now fails before them.
std::size_t strandedComments(std::vector<Subject>& subjects, std::uint32_t lineCount) {
  std::size_t count = 0;
  for (std::uint32_t line = 1; line <= lineCount; ++line) {
    const auto loses = [&](Subject& subject) {
      return line > subject.deafAfter && !subject.before[line].empty() &&
             subject.before[line].front().kind.empty();
    };
    const auto relies = [&](Subject& subject) { return !subject.after[line].empty(); };
    if (ranges::any_of(subjects, loses) && ranges::none_of(subjects, relies)) ++count;
  }
  return count;
}

class Rewriter {
 public:
  Rewriter(const SourceText& lines, std::vector<Subject> subjects)
      : lines_(lines), subjects_(std::move(subjects)) {}

  std::string rewrite(std::string_view source) {
    const bool hasMark = source.starts_with(kByteOrderMark);
    source.remove_prefix(hasMark ? kByteOrderMark.size() : 0);
    const bool isEnded = source.ends_with('\n');
    std::vector<std::string_view> lines = splitLines(source);
    if (isEnded) lines.pop_back();
    for (std::size_t index = 0; index < lines.size(); ++index) {
      std::string_view line = lines[index];
      if (isEnded || index + 1 < lines.size()) ending_ = line.ends_with('\r') ? "\r\n" : "\n";
      if (line.ends_with('\r')) line.remove_suffix(1);
      addLine(line, static_cast<std::uint32_t>(index + 1));
    }
    if (!isEnded && !text_.empty()) text_.resize(text_.size() - ending_.size());
    return std::string(hasMark ? kByteOrderMark : "") + text_;
  }

 private:
  void addLine(std::string_view line, std::uint32_t number) {
    const auto [comment, inString] = lines_.endOf(number);
    const std::size_t old = expectationStart(lines_, number);
    const auto changes = [&](Subject& subject) { return subject.before[number] != subject.after[number]; };
    const auto relies = [&](Subject& subject) { return !subject.after[number].empty(); };
    const bool isStale = old != std::string_view::npos && ranges::none_of(subjects_, relies);
    const bool isBookStyle = old != std::string_view::npos && !line.substr(old).starts_with("// expect");
    std::string kept(line);
    if (isStale || isBookStyle || ranges::any_of(subjects_, changes) || wasIgnored(number)) {
      const bool onTheLine = !inString && waiting_.empty() &&
                             (old != std::string_view::npos || comment == std::string_view::npos);
      Names comments = commentsFor(number, subjects_, onTheLine);
      kept = line.substr(0, old);
      if (onTheLine && !comments.empty()) {
        kept += (old == std::string_view::npos && !kept.empty() ? " " : "") + comments.front();
        comments.erase(comments.begin());
      } else if (old != std::string_view::npos) {
        kept.erase(kept.find_last_not_of(" \t") + 1);
      }
      waiting_.insert(waiting_.end(), comments.begin(), comments.end());
    }
    if (!kept.empty() || line.empty()) text_ += kept + ending_;
    if (inString) return;
    const std::string indent(line.substr(0, line.find_first_not_of(" \t")));
    for (const std::string& added : std::exchange(waiting_, {})) text_ += indent + added + ending_;
  }

  /// Whether a variant that used to fail above the line now gets as far, so that its comment may bind it.
  [[nodiscard]] bool wasIgnored(std::uint32_t number) const {
    return ranges::any_of(subjects_, [&](const Subject& subject) {
      return number <= subject.deafAfter && number > subject.wasDeafAfter;
    });
  }

  const SourceText& lines_;
  std::vector<Subject> subjects_;
  std::string text_;
  std::string ending_ = "\n";
  Names waiting_;  ///< Comments for lines of their own, once no string is open.
};

}  // namespace

Update withUpdatedExpectations(std::string_view source, const Catalog& catalog,
                               const std::vector<std::string>& specs, const Limits& limits) {
  const SourceText lines(source);
  if (!slipsIn(lines).empty()) return {.obstacle = "Mend the bad comments first."};
  const Names own = ownVariants(lines, catalog);
  const Names& tested = specs.empty() ? own : specs;

  std::vector<Subject> subjects;
  for (const Names& names : {own, specs, listedVariants(lines)}) {
    for (const std::string& spec : names) {
      if (ranges::count(subjects, spec, &Subject::spec) > 0) continue;
      const bool isTested = ranges::count(tested, spec) > 0;
      Subject subject{spec, !isTested && ranges::count(own, spec) == 0};
      const Expectations expected = expectationsFor(lines, spec);
      const Claims before = claimsOf(expected);
      Claims after = before;
      if (isTested) {
        SharedInput input;
        const Transcript run = record(catalog.parse(spec), source, limits, input);
        if (isCutOff(run.outcome)) return {.obstacle = "No comment can expect a limit."};
        if (!judge(expected, run).passed()) after = claimsOf(run, expected);
        if (ranges::any_of(after, [](const Claim& claim) { return claim.text.ends_with('\r'); }))
          return {.obstacle = "No comment can expect a line that ends in a carriage return."};
      }
      for (const Claim& claim : before) subject.before[claim.line].push_back(claim);
      for (const Claim& claim : after)
        subject.after[std::min(claim.line, lines.lineCount())].push_back(claim);
      subject.deafAfter = deafAfter(after);
      subject.wasDeafAfter = deafAfter(before);
      subjects.push_back(std::move(subject));
    }
  }
  if (const std::size_t stranded = strandedComments(subjects, lines.lineCount()); stranded > 0) {
    return {.obstacle = "The new error would erase " + counted(stranded, "expectation") +
                        ". If it is meant, write its comment yourself."};
  }
  std::string updated = Rewriter(lines, std::move(subjects)).rewrite(source);
  if (!ranges::all_of(testProgram(updated, catalog, specs, limits), &Verdict::passed))
    return {.obstacle = "It would still fail with new expectations."};
  return {.source = std::move(updated)};
}

}  // namespace paralox::lab
