#include "paralox/tools/api/server.hpp"

#include <new>
#include <stdexcept>

namespace paralox::api {

std::string Server::reply(std::string_view message) {
  using lab::Json;
  try {
    const Json parsed = Json::parse(message);
    const std::string wanted = parsed.at("operation");
    Json reply;
    forEachOperation([&]<class Answer, class Request>(
                         std::string_view name, const std::function<Answer(const Request&)>& operation) {
      if (name != wanted) return;
      Request request;
      lab::readJson(parsed.at("request"), request);
      reply["answer"] = lab::toJson(operation(request));
    });
    if (reply.is_null()) throw std::invalid_argument("There is no operation '" + wanted + "'.");
    return lab::jsonText(reply);
  } catch (const std::bad_alloc&) {
    return lab::jsonText({{"error", "The browser has no more memory to give."}});
  } catch (const std::exception& error) {
    return lab::jsonText({{"error", error.what()}});
  }
}

const Walk& Server::walkFor(const page::Setup& setup) {
  if (!walk_ || setup != walked_) {
    walk_.reset();  // First, so that the two are never in memory together.
    walk_ = std::make_unique<Walk>(setup);
    walked_ = setup;
  }
  return *walk_;
}

}  // namespace paralox::api
