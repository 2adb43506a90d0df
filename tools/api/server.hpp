#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "paralox/tools/api/compare.hpp"
#include "paralox/tools/api/course.hpp"
#include "paralox/tools/api/distinguish.hpp"
#include "paralox/tools/api/stepper/step.hpp"
#include "paralox/tools/api/survey.hpp"
#include "paralox/tools/api/translate.hpp"
#include "paralox/tools/api/variants.hpp"

// The API for a caller that is not C++: a message in JSON names an operation and holds its request.
namespace paralox::api {

class Server {
 public:
  /// Calls `visit(name, operation)` for each operation, which is a function from a request to an answer.
  /// After a change to any of them, write the page's types again, as tests/api/write_protocol.cpp says.
  template <class Visit>
  void forEachOperation(const Visit& visit) {
    visit("compare", std::function(tabulate));
    visit("explain", std::function(explainDifferences));
    visit("translate", std::function(translateColumns));
    visit("menu", std::function(menuFor));
    visit("step", std::function([this](const page::StepRequest& request) {
            return stepOf(walkFor(request.setup), request.at);
          }));
    visit("distinguish", std::function(tellApart));
    visit("packFiles", std::function(packFilesIn));
    visit("edition", std::function(editionOf));
    visit("course", std::function(outlineOf));
    visit("check", std::function(checkAnswer));
    visit("nativeReport", std::function(reportAsJson));
  }

  /// Takes `{operation, request}`, and gives `{answer}` or `{error}`, in ASCII.
  std::string reply(std::string_view message);

 private:
  const Walk& walkFor(const page::Setup& setup);

  /// The last runs that were stepped through. They are kept, since the next request is mostly for their next
  /// step.
  std::unique_ptr<Walk> walk_;
  page::Setup walked_;
};

}  // namespace paralox::api
