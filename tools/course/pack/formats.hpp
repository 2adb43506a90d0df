#pragma once

#include <map>
#include <string>

#include "paralox/tools/course/pack/pack.hpp"

// A pack must mark in every release as it did in the one that it was written for. Presets grow towards their
// languages, though, so a pack's format also fixes what their names mean in it.
namespace paralox::course {

/// The standard models, with the presets as a pack of that format means them.
Catalog catalogOfFormat(int format);

/// A spec that means this variant outside its pack. That is its own, unless its preset has changed since.
std::string specOutsidePack(const Variant& variant);

/// The presets that the pack names and that have changed since its format, with the spec that each stands
/// for.
std::map<std::string, std::string> changedPresetsIn(const Pack& pack);

/// For a student who would try the exercise's presets elsewhere. Empty if none of them has changed.
std::string noteOnChangedPresets(const Exercise& exercise);

}  // namespace paralox::course
