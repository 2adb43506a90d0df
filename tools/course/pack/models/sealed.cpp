#include "paralox/tools/course/pack/models/sealed.hpp"

#include <range/v3/algorithm/count.hpp>

#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/course/feedback/feedback_json.hpp"

namespace paralox::course {
namespace {

/// The same tokens on the same lines.
std::string withoutComments(std::string_view bytes) {
  const std::string source = normalizeSource(bytes);
  std::vector<Diagnostic> none;
  Lexer lexer(source, none);
  std::string text;
  std::size_t done = 0;
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    const std::string_view gap = std::string_view(source).substr(done, token.span.offset - done);
    text.append(static_cast<std::size_t>(ranges::count(gap, '\n')), '\n').append(gap.empty() ? "" : " ");
    text.append(source, token.span.offset, token.span.length);
    done = token.span.offset + token.span.length;
  }
  return text;
}

lab::Json jsonOfRun(const RecordedRun& run) {
  return {{"program", run.program},
          {"output", run.expected.output},
          {"ending", lab::toJson(run.expected.ending)},
          {"message", run.expected.message}};
}

/// Not a `lab::Json`, whose objects copy their members as they grow, and so recurse on deep input.
RecordedRun runIn(const nlohmann::json& json) {
  RecordedRun run{json.at("program").get<std::string>(), {}};
  json.at("output").get_to(run.expected.output);
  json.at("message").get_to(run.expected.message);
  lab::readJson(json.at("ending").get<std::string>(), run.expected.ending);
  return run;
}

}  // namespace

std::string sealedText(const Sealed& sealed) {
  lab::Json sources = lab::Json::object();
  for (const auto& [path, bytes] : sealed.sources) sources[path] = withoutComments(bytes);
  lab::Json recordings = lab::Json::object();
  for (const auto& [id, recording] : sealed.recordings) {
    lab::Json& entry = recordings[id] = {{"tests", lab::Json::array()}, {"generated", lab::Json::array()}};
    for (const RecordedRun& run : recording.tests) entry["tests"].push_back(jsonOfRun(run));
    for (const RecordedRun& run : recording.generated) entry["generated"].push_back(jsonOfRun(run));
  }
  return lab::jsonText({{"recordings", recordings}, {"sources", sources}});
}

std::optional<Sealed> readSealed(std::string_view text) {
  try {
    const nlohmann::json json = nlohmann::json::parse(text);
    Sealed sealed;
    for (const auto& entry : json.at("sources").items())
      sealed.sources[entry.key()] = entry.value().get<std::string>();
    for (const auto& entry : json.at("recordings").items()) {
      Recording& recording = sealed.recordings[entry.key()];
      for (const auto& run : entry.value().at("tests")) recording.tests.push_back(runIn(run));
      for (const auto& run : entry.value().at("generated")) recording.generated.push_back(runIn(run));
    }
    return sealed;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace paralox::course
