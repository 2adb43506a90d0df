#include "paralox/tools/lab/trace/trace_json.hpp"

#include "paralox/tools/lab/render/error_view.hpp"
#include "paralox/tools/lab/render/json.hpp"
#include "paralox/tools/lab/trace/event_text.hpp"

namespace paralox::lab {
namespace {

using EventKind = Event::Kind;

const char* nameOf(EventKind kind) {
  switch (kind) {
    case EventKind::Statement: return "statement";
    case EventKind::Declare: return "declare";
    case EventKind::Variable: return "variable";
    case EventKind::Assign: return "assign";
    case EventKind::Read: return "read";
    case EventKind::Write: return "write";
    case EventKind::Send: return "send";
    case EventKind::Call: return "call";
    case EventKind::Create: return "create";
    case EventKind::Error: break;
  }
  return "error";
}

void addOperands(Json& record, const Event& event) {
  if (!event.name.empty()) record["name"] = event.name;
  if (event.isSuper) record["super"] = true;
  if (!event.subject.empty()) record["subject"] = event.subject;
  if (event.kind == EventKind::Send || event.kind == EventKind::Call) record["arguments"] = event.arguments;
  if (event.kind == EventKind::Create) record["parents"] = event.arguments;
}

void addResult(Json& record, const Event& event) {
  if (event.value) record["value"] = *event.value;
  if (const auto& callee = event.callee) {
    record["callee"] = {{"name", callee->name}, {"line", callee->line}};
    if (callee->self) record["callee"]["this"] = *callee->self;
  }
  if (!event.holder.empty()) record["holder"] = event.holder;
  if ((event.kind == EventKind::Variable || event.kind == EventKind::Assign) && !event.error)
    record["declaredAt"] = event.declaredAt;
  if (event.error) record["error"] = *event.error;
}

void addReasoning(Json& record, const Event::Reasoning& why, const Settings& settings) {
  for (const Event::Search& search : why.searches) {
    record["searches"].push_back(
        {{"holder", search.holder}, {"sought", search.sought}, {"found", search.found}});
  }
  for (const Event::Candidate& candidate : why.candidates) {
    record["candidates"].push_back({{"method", candidate.method},
                                    {"applicable", candidate.applicable},
                                    {"chosen", candidate.chosen},
                                    {"verdict", candidate.verdict}});
  }
  for (const Event::Reason& reason : why.reasons) {
    Json entry;
    if (!reason.rule.empty()) entry["rule"] = reason.rule;
    if (const auto setting = settings.find(reason.rule); setting != settings.end())
      entry["value"] = setting->second;
    entry["text"] = reason.text;
    record["reasons"].push_back(std::move(entry));
  }
}

}  // namespace

std::string JsonTrace::event(const Event& event) {
  Json record = {{"kind", nameOf(event.kind)},
                 {"line", event.span.line},
                 {"column", source_.columnOf(event.span)},
                 {"depth", event.depth},
                 {"operation", describeOperation(event)},
                 {"outcome", describeOutcome(event)}};
  addOperands(record, event);
  addResult(record, event);
  addReasoning(record, event.reasoning, variant_.settings);
  return jsonText(record);
}

std::string JsonTrace::printed(const Printed& printed) {
  return jsonText({{"kind", "output"},
                   {"line", printed.line},
                   {"stream", printed.stream == Stream::Error ? "stderr" : "stdout"},
                   {"text", printed.text}});
}

std::string JsonTrace::end(const Outcome& outcome) {
  Json record = {{"kind", "end"}, {"variant", variant_.canonical()}, {"status", outcome.exitStatus()}};
  for (const Diagnostic& diagnostic : outcome.diagnostics)
    record["compileErrors"].push_back(diagnostic.text());
  if (const auto& failure = outcome.failure) {
    record[failure->halt ? "stopped" : "error"] = messageWithAdvice(*failure);
    if (!failure->trace.empty()) record["line"] = failure->trace.front().span.line;
    if (!failure->notes.empty()) record["notes"] = failure->notes;
  }
  return jsonText(record);
}

}  // namespace paralox::lab
