#pragma once

#include "paralox/tools/course/grade/answer_finder.hpp"
#include "paralox/tools/course/platforms/class_export.hpp"

namespace paralox::course {

/// Replaces each "student" that is really a class, or a section of one, by the students inside it.
ClassExport withInnerClassesOpened(ClassExport sorted, const Pack& pack, const PackNames& names,
                                   const Unpacker& unpack);

}  // namespace paralox::course
