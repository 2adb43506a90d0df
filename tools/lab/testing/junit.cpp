// JUnit's XML, which CI servers read. Only the command line writes it, so the web build leaves this file out.
#include <pugixml.hpp>
#include <range/v3/algorithm/count.hpp>

#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/testing/verdict_formats.hpp"
#include "paralox/tools/lab/testing/verdict_view.hpp"

namespace paralox::lab {
namespace {

/// pugixml can write to a stream too. But a packaged copy may be compiled for another C++ library than ours,
/// so no standard type may cross its interface.
struct StringWriter final : pugi::xml_writer {
  void write(const void* data, std::size_t size) override {
    text.append(static_cast<const char*>(data), size);
  }

  std::string text;
};

/// pugixml escapes markup, but lets through the characters that XML forbids, such as most control characters.
void addText(pugi::xml_node element, const char* attribute, const std::string& text) {
  element.append_attribute(attribute) = withoutNoncharacters(visible(text)).c_str();
}

void addCounts(pugi::xml_node element, std::size_t tests, std::size_t failures) {
  element.append_attribute("tests") = tests;
  element.append_attribute("failures") = failures;
}

void addCase(pugi::xml_node suite, const std::string& path, const Verdict& verdict) {
  pugi::xml_node testCase = suite.append_child("testcase");
  addText(testCase, "classname", path);
  addText(testCase, "name", verdict.variant);
  if (verdict.passed()) return;
  const pugi::xml_node failure = testCase.append_child("failure");
  const Mismatch& first = verdict.mismatches.front();
  addText(failure, "message", first.label + " " + first.text);
  failure.text() = withoutNoncharacters(renderVerdict(path, verdict, {})).c_str();
}

}  // namespace

std::string renderJunit(const std::vector<FileVerdicts>& files) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";

  pugi::xml_node suites = document.append_child("testsuites");
  std::size_t tests = 0;
  std::size_t failures = 0;
  for (const FileVerdicts& file : files) {
    const auto failed = static_cast<std::size_t>(ranges::count(file.verdicts, false, &Verdict::passed));
    const pugi::xml_node suite = suites.append_child("testsuite");
    addText(suite, "name", file.path);
    addCounts(suite, file.verdicts.size(), failed);
    for (const Verdict& verdict : file.verdicts) addCase(suite, file.path, verdict);
    tests += file.verdicts.size();
    failures += failed;
  }
  addCounts(suites, tests, failures);

  StringWriter writer;
  document.save(writer, "  ");
  return std::move(writer.text);
}

}  // namespace paralox::lab
