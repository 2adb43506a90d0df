#pragma once

#include <map>
#include <string>

#include "paralox/tools/api/page/course.hpp"
#include "paralox/tools/course/check/checker.hpp"

// Reading a pack, and checking an answer to one of its exercises.
namespace paralox::api {

/// Which files of a folder or an archive make up the pack in it: for each path in the pack, its path in the
/// listing. The caller reads them, since the command line and the site's build each have their own means.
/// Throws `course::Unreadable` if there is no pack.
std::map<std::string, std::string> packFilesIn(const page::Listing& listing);

/// The files that a site, or a published copy, is to hold. This and the rest throw `course::PackError`.
course::Files editionOf(const page::EditionRequest& request);

page::Outline outlineOf(const page::CourseRequest& request);

/// For a caller that holds a pack already. The page sends the pack's files with each request.
course::Feedback check(const course::Exercise& exercise, std::string_view answer, course::Depth depth);
course::Feedback checkAnswer(const page::CheckRequest& request);

}  // namespace paralox::api
