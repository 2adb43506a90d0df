#include "paralox/tools/lab/trace/trace_json.hpp"

#include "paralox/tools/lab/render/error_view.hpp"
#include "paralox/tools/lab/render/json.hpp"
#include "paralox/tools/lab/render/value_text.hpp"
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
    case EventKind::Return: return "return";
    case EventKind::Closure: return "closure";
    case EventKind::Method: return "method";
    case EventKind::Error: break;
  }
  return "error";
}

void addOperands(Json& record, const Event& event) {
  if (!event.name.empty()) record["name"] = event.name;
  if (event.op()) record["operator"] = true;
  if (event.isSuper) record["super"] = true;
  if (event.kind == EventKind::Return) record["returnsTo"] = nameOf(event.returnsTo);
  if (event.subject) record["subject"] = describeValue(*event.subject);
  if (event.kind != EventKind::Send && event.kind != EventKind::Call && event.kind != EventKind::Create)
    return;
  Json& operands = record[event.kind == EventKind::Create ? "parents" : "arguments"] = Json::array();
  for (const ValueInfo& argument : event.arguments) operands.push_back(describeValue(argument));
}

void addResult(Json& record, const Event& event, const SourceText& source) {
  if (event.value) record["value"] = describeValue(*event.value);
  if (const auto& callee = event.callee) {
    record["callee"] = {{"name", describeCallee(*callee)}, {"line", callee->declaration.line}};
    if (!callee->modifiers.empty()) record["callee"]["modifiers"] = callee->modifiers;
    if (!callee->declaration.file.isMain()) record["calleeFile"] = callee->declaration.file.text();
    if (callee->kind == FunctionInfo::Kind::Program)
      record["calleeColumn"] = source.columnOf(callee->declaration);
  }
  if (event.target) {
    (event.kind == EventKind::Write ? record["holder"] : record["callee"]["this"]) =
        describeValue(*event.target);
  }
  if ((event.kind == EventKind::Variable || event.kind == EventKind::Assign) && !event.error) {
    record["declaredAt"] = event.declaration.line;
    if (event.declaration.file.isImported()) record["declaredIn"] = event.declaration.file.text();
  }
  if (event.kind == EventKind::Closure) record["captures"] = event.value->function->captures;
  if (event.error) record["error"] = *event.error;
}

void addReasoning(Json& record, const Event& event, const Settings& settings) {
  const Event::Reasoning& why = event.reasoning;
  for (const Event::Search* search : searchesShown(event)) {
    record["searches"].push_back({{"holder", describeHolder(*search)},
                                  {"sought", describeSought(*search, event)},
                                  {"found", search->found}});
  }
  for (const Event::Candidate& candidate : why.candidates) {
    using enum Event::Candidate::Standing;
    record["candidates"].push_back({{"method", describeMethod(candidate)},
                                    {"applicable", candidate.standing != NoMatch},
                                    {"chosen", candidate.standing == Chosen},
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
  if (event.span.file.isImported()) record["file"] = event.span.file.text();
  addOperands(record, event);
  addResult(record, event, source_);
  addReasoning(record, event, variant_.settings);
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
  for (const Diagnostic& diagnostic : outcome.diagnostics) {
    record["compileErrors"].push_back(diagnostic.text());
    if (!diagnostic.note.empty()) record["notes"].push_back(diagnostic.note);
  }
  if (const auto& failure = outcome.failure) {
    record[failure->halt ? "stopped" : "error"] = messageWithAdvice(*failure);
    if (!failure->trace.empty()) record["line"] = failure->trace.front().span.line;
    if (const Span span = spanOf(*failure); span.file.isImported()) record["file"] = span.file.text();
    if (!failure->notes.empty()) record["notes"] = failure->notes;
  }
  return jsonText(record);
}

}  // namespace paralox::lab
