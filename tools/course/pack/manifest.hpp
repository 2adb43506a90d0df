#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

/// Small letters, digits and hyphens, so that it is a safe name for a file on any system.
bool isId(std::string_view text);

/// A pack with all that its manifest says. Of its other files, only the models that it names are read yet.
Pack readManifest(std::string_view text, std::vector<Mistake>& mistakes, const Files& files = {});

/// A valid manifest, marked as the students' copy and without its comments.
std::string studentsManifest(std::string_view text);

}  // namespace paralox::course
