// All that the worker calls. src/engine/protocol.ts gives the form of each request and its answer.

#include <memory>

#include "paralox/tools/api/compare.hpp"
#include "paralox/tools/api/course.hpp"
#include "paralox/tools/api/distinguish.hpp"
#include "paralox/tools/api/stepper/step.hpp"
#include "paralox/tools/api/variants.hpp"

namespace paralox::api {
namespace {

class Desk {
 public:
  char* inbox(std::size_t bytes) {
    text_.resize(bytes);
    return text_.data();
  }

  const char* answer() {
    Json reply;
    try {
      reply["answer"] = answerTo(Json::parse(text_));
    } catch (const std::bad_alloc&) {
      reply = {{"error", "The browser has no more memory to give."}};
    } catch (const std::exception& error) {
      reply = {{"error", error.what()}};
    }
    text_ = lab::jsonText(reply);
    return text_.c_str();
  }

 private:
  Json answerTo(const Json& message) {
    const std::string operation = message.at("operation");
    const Json& request = message.at("request");
    if (operation == "compare") return comparisonJson(request);
    if (operation == "explain") return explanationJson(request);
    if (operation == "menu") return menuJson(request);
    if (operation == "step") return stepJson(walkFor(request.at("setup")), request.at("at"));
    if (operation == "distinguish") return distinctionJson(request);
    if (operation == "edition") return editionJson(request);
    if (operation == "course") return courseJson(request);
    if (operation == "check") return checkJson(request);
    if (operation == "nativeReport") return nativeReportJson(request);
    throw std::invalid_argument("There is no operation '" + operation + "'.");
  }

  const Walk& walkFor(const Json& setup) {
    if (!walk_ || setup != walked_) {
      walk_.reset();
      walk_ = std::make_unique<Walk>(setup);
      walked_ = setup;
    }
    return *walk_;
  }

  std::string text_;
  std::unique_ptr<Walk> walk_;  ///< Kept for the next step.
  Json walked_;
};

Desk& desk() {
  static Desk only;
  return only;
}

}  // namespace
}  // namespace paralox::api

/// Where to write a request of so many bytes.
extern "C" char* paraloxInbox(std::size_t bytes) { return paralox::api::desk().inbox(bytes); }

/// The reply to that request, in ASCII. It lasts until the next call.
extern "C" const char* paraloxAnswer() { return paralox::api::desk().answer(); }
