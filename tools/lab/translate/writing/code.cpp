#include "paralox/tools/lab/translate/writing/code.hpp"

#include <algorithm>
#include <cctype>

namespace paralox::lab::translation {

std::string joined(const Texts& parts, std::string_view separator) {
  std::string all;
  for (const std::string& part : parts) {
    if (!all.empty() && !part.empty()) all += separator;
    all += part;
  }
  return all;
}

std::vector<std::string_view> splitAt(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;
       text.remove_prefix(end + 1))
    parts.push_back(text.substr(0, end));
  parts.push_back(text);
  return parts;
}

std::string indented(std::string_view text, std::size_t spaces) {
  if (text.empty()) return {};
  std::string all;
  for (const std::string_view line : splitAt(text, '\n')) all.append(spaces, ' ').append(line) += '\n';
  all.pop_back();
  return all;
}

std::string closedWith(std::string text, std::string_view end) {
  const std::size_t lastLine = text.rfind('\n') + 1;
  const std::size_t comment = text.find(kCommentStart, lastLine);
  if (comment == std::string::npos) return text.append(end);
  const std::size_t first = text.find_first_not_of(' ', lastLine);
  if (first == comment) return text + "\n" + std::string(first - lastLine, ' ') + std::string(end);
  return text.insert(text.find_last_not_of(' ', comment - 1) + 1, end);
}

bool hasCode(std::string_view text) {
  const auto all = splitAt(text, '\n');
  return std::any_of(all.begin(), all.end(), [](std::string_view line) {
    const std::size_t first = line.find_first_not_of(' ');
    return first != std::string_view::npos && line[first] != kCommentStart;
  });
}

bool isOneLine(std::string_view text) {
  return text.find('\n') == std::string_view::npos && text.find(kCommentStart) == std::string_view::npos;
}

std::string finished(std::string_view text) {
  std::string file;
  for (std::string_view line : splitAt(text, '\n')) {
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    if (!line.empty() || !(file.empty() || file.ends_with("\n\n"))) file.append(line) += '\n';
  }
  if (file.ends_with("\n\n")) file.pop_back();
  std::erase(file, kCommentStart);
  std::replace(file.begin(), file.end(), kStringBreak, '\n');
  return file;
}

bool isWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

bool hasWord(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !isWordCharacter(text[at - 1])) && (end == text.size() || !isWordCharacter(text[end])))
      return true;
  }
  return false;
}

}  // namespace paralox::lab::translation
