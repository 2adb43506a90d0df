#include "paralox/tools/api/survey.hpp"

#include "paralox/tools/api/setup.hpp"
#include "paralox/tools/lab/survey/survey_json.hpp"

namespace paralox::api {

lab::Survey survey(const Catalog& catalog, SurveyRequest request) {
  lab::Survey result{std::move(request.lineup), {}, request.isMatrix};
  for (const std::string& path : request.paths) {
    const std::optional<std::string> source = request.read(path);
    if (!source) continue;
    result.reports.push_back(lab::investigate(
        catalog, result.lineup, path, {*source, request.limits, request.input}, request.blame, request.real));
  }
  return result;
}

std::string reportAsJson(const page::ReportRequest& request) {
  const Setup setup(request.setup);
  SurveyRequest asked = setup.surveyRequest(request.path);
  asked.limits = {};
  asked.blame.everyPair = true;
  return lab::renderSurveyJson(survey(setup.models.catalog(), std::move(asked)), {});
}

}  // namespace paralox::api
