#include "paralox/tools/api/setup.hpp"

#include "paralox/scripted/scripted.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::api {
namespace {

/// Lower than the command line's, since a page runs half-typed programs.
constexpr lab::Limits kPageLimits = {.run = {.maxSteps = 5'000'000, .maxMemory = std::size_t{128} << 20U},
                                     .maxOutput = std::size_t{256} << 10U};

std::size_t utf16Length(std::string_view text) {
  std::size_t length = 0;
  for (const unsigned char byte : text) length += byte >= 0xF0 ? 2 : (byte & 0xC0U) == 0x80 ? 0 : 1;
  return length;
}

}  // namespace

Models::Models(const std::string& script) : catalog_(lab::standardCatalog()) {
  if (script.empty()) {
    problem_ = "The Model tab is empty.";
    return;
  }
  try {
    catalog_.add(scriptedModel(std::string(kOwnModel), script, catalog_));
  } catch (const VariantError& error) {
    problem_ = error.what();
    problemLine_ = error.span.line;
  }
}

Variant Models::parse(const std::string& spec) const {
  if (problem_ && spec.starts_with(kOwnModel)) throw VariantError(*problem_);
  return catalog_.parse(spec);
}

Setup::Setup(const page::Setup& request)
    : source(request.source), input(request.input), models(request.model), limits(kPageLimits) {
  if (request.unlimited) limits.run.maxSteps = 0;
  for (const std::string& spec : request.variants) {
    Column& column = columns.emplace_back(Column{spec, std::nullopt});
    try {
      variants.push_back(models.parse(column.spec));
      column.variant = variants.size() - 1;
    } catch (const VariantError& error) {
      column.problem = error.what();
    }
  }
}

lab::SharedInput Setup::openInput() const {
  return lab::SharedInput([rest = std::string_view(input)]() mutable -> std::optional<std::string> {
    if (rest.empty()) return std::nullopt;
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest.remove_prefix(line.size());
    return std::string(line);
  });
}

SurveyRequest Setup::surveyRequest(const std::string& path) const {
  return {.lineup = {variants, {}},
          .paths = {path},
          .read = [this](const std::string&) { return source; },
          .input = openInput(),
          .limits = limits};
}

// The editor's text has no CRLF and no byte order mark, so the engine's offsets are offsets into it.
page::Range Setup::rangeOf(const Span& span) const {
  const std::string_view text = source;
  return {utf16Length(text.substr(0, span.offset)), utf16Length(text.substr(0, span.offset + span.length))};
}

}  // namespace paralox::api
