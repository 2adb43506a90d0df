#include "paralox/tools/lab/translate/program/remarks.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <vector>

namespace paralox::lab::translation {

Remarks::Remarks(std::string_view source) {
  std::vector<std::size_t> open;
  std::uint32_t line = 1;
  bool isBlank = true;
  const auto upTo = [&](std::string_view end, std::size_t from) {
    return source.substr(from, source.find(end, from) - from);
  };
  for (std::size_t at = 0; at < source.size(); ++at) {
    const char c = source[at];
    if (c == '\n') {
      if (isBlank) waiting_.push_back({line, std::nullopt});
      ++line;
    } else if (c == '"') {
      const std::string_view text = upTo("\"", at + 1);
      line += static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
      at += text.size() + 1;
    } else if (source.substr(at, 2) == "//" || (at == 0 && source.starts_with("#!"))) {
      const std::string_view text = upTo("\n", at + 2);
      if (c == '/') addComment(line, text);
      at += text.size() + 1;
    } else if (source.substr(at, 2) == "/*") {
      std::string_view text = upTo("*/", at + 2);
      at += text.size() + 3;
      for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
           text.remove_prefix(end + 1))
        addComment(line++, text.substr(0, end));
      addComment(line, text);
    } else if (c == '{') {
      open.push_back(at);
    } else if (c == '}' && !open.empty()) {
      closingLines_[open.back()] = line;
      open.pop_back();
    }
    isBlank = c == '\n' || (isBlank && (c == ' ' || c == '\t' || c == '\r'));
  }
}

// Whatever some language takes for the end of a line becomes a space, or the rest would be code there.
void Remarks::addComment(std::uint32_t line, std::string_view text) {
  std::string comment(text);
  std::replace_if(
      comment.begin(), comment.end(), [](unsigned char c) { return c < ' '; }, ' ');
  for (const char* lineEnd : {"\xc2\x85", "\xe2\x80\xa8", "\xe2\x80\xa9"})
    boost::algorithm::replace_all(comment, lineEnd, " ");
  comment.erase(comment.find_last_not_of(' ') + 1);
  if (comment.starts_with(' ')) comment.erase(0, 1);
  // These speak to `paralox test`, and would only mislead in another language.
  for (const char* start :
       {"variants:", "expect:", "expect[", "expect runtime error", "expect compile error"}) {
    if (comment.starts_with(start)) return;
  }
  waiting_.push_back({line, std::move(comment)});
}

std::optional<Remarks::Remark> Remarks::takeAbove(std::uint32_t line) {
  if (waiting_.empty() || waiting_.front().line >= line) return std::nullopt;
  Remark next = std::move(waiting_.front());
  waiting_.pop_front();
  return next;
}

std::string Remarks::takeOn(std::uint32_t line) {
  std::string all;
  for (; !waiting_.empty() && waiting_.front().line == line; waiting_.pop_front())
    all += (all.empty() ? "" : " ") + waiting_.front().comment.value_or("");
  return all;
}

std::uint32_t Remarks::closingLine(std::uint32_t offset) const {
  const auto found = closingLines_.lower_bound(offset);
  return found != closingLines_.end() ? found->second : 0;
}

}  // namespace paralox::lab::translation
