// An export often lies inside a folder or an archive, alone or beside those of other sections. From outside
// each looks like a student, so this tells the two apart by what is inside.
#include "paralox/tools/course/platforms/nesting.hpp"

#include <algorithm>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/count_if.hpp>
#include <set>

#include "paralox/tools/course/pack/comments.hpp"
#include "paralox/tools/course/platforms/layout.hpp"

namespace paralox::course {
namespace {

constexpr int kMostWrappers = 8;
/// More folders than this are students, and their archives need not be opened twice.
constexpr std::ptrdiff_t kMostSections = 30;

/// How much a folder's content looks like a class.
enum class Likeness { None, Likely, Sure };

class Unwrapper {
 public:
  Unwrapper(const Pack& pack, const PackNames& names, const Unpacker& unpack)
      : pack_(pack), names_(names), unpack_(unpack) {}

  /// A submission that is surely a class is opened. One that is only likely to be is opened if no other
  /// speaks against it: all must be classes, and of different students.
  [[nodiscard]] ClassExport opened(ClassExport outer, int depth = 0, bool isSection = false) const {
    const auto isPlain = [](const Submission& submission) { return !submission.isFromPlatform(); };
    // A section has no sections, which keeps the search short however many archives a student nests.
    const bool isAlone = outer.submissions.size() == 1;
    if (depth == kMostWrappers || (isSection && !isAlone) ||
        ranges::count_if(outer.submissions, isPlain) > kMostSections)
      return outer;

    std::vector<std::pair<Likeness, ClassExport>> insides;
    std::set<std::string> labels;
    bool allAreClasses = true;
    for (Submission& submission : outer.submissions) {
      std::pair<Likeness, ClassExport> inside;
      try {
        if (isPlain(submission)) inside = insideOf(submission, depth, isSection || !isAlone);
      } catch (const Unreadable& error) {
        if (isAlone) throw;
        submission.problems.emplace_back(error.what());
      }
      allAreClasses = allAreClasses && inside.first != Likeness::None;
      for (const Submission& inner : inside.second.submissions)
        allAreClasses = labels.insert(inner.students.front().label()).second && allAreClasses;
      insides.push_back(std::move(inside));
    }

    ClassExport whole{{}, std::move(outer.unassigned)};
    for (std::size_t index = 0; index < insides.size(); ++index) {
      auto& [likeness, inner] = insides[index];
      if (likeness != Likeness::Sure && !allAreClasses) {
        whole.submissions.push_back(std::move(outer.submissions[index]));
        continue;
      }
      for (Submission& submission : inner.submissions) whole.submissions.push_back(std::move(submission));
      for (const std::string& path : inner.unassigned)
        whole.unassigned.push_back(outer.submissions[index].students.front().name + "/" + path);
    }
    return whole;
  }

 private:
  [[nodiscard]] std::pair<Likeness, ClassExport> insideOf(const Submission& wrapper, int depth,
                                                          bool isSection) const {
    ClassExport inner = sortTopLevel(contentOf(wrapper), wrapper.students.front().name, names_, unpack_);
    if (isOneStudents(inner)) return {};
    inner = opened(std::move(inner), depth + 1, isSection);
    const Likeness likeness = likenessOf(inner);
    if (likeness == Likeness::None) return {};
    return {likeness, std::move(inner)};
  }

  /// With the archive that gave the submission its name opened in place.
  [[nodiscard]] FileTree contentOf(const Submission& wrapper) const {
    FileTree content;
    for (const TreeEntry& entry : wrapper.files) {
      if (!isArchiveName(entry.path) || withoutArchiveEnding(entry.path) != wrapper.students.front().name) {
        content.push_back(entry);
        continue;
      }
      try {
        for (TreeEntry& inner : unpack_(entry)) content.push_back(std::move(inner));
      } catch (const Unreadable&) {
        return {};  // It is then graded as a student's, and that names the cause.
      }
    }
    return content;
  }

  [[nodiscard]] bool isOneStudents(const ClassExport& sorted) const {
    const auto isAnswer = [&](const std::string& path) { return names_.answeredBy(path) != nullptr; };
    const auto isUnit = [&](const Submission& submission) {
      return ranges::count(pack_.units, submission.students.front().name, &Unit::id) > 0;
    };
    return ranges::any_of(sorted.unassigned, isAnswer) || ranges::any_of(sorted.submissions, isUnit);
  }

  [[nodiscard]] Likeness likenessOf(const ClassExport& sorted) const {
    std::map<const Exercise*, std::size_t> answerers;
    std::size_t mostAnswerers = 0;
    std::size_t archives = 0;
    std::size_t onCanvas = 0;
    bool hasClones = false;
    bool hasDraft = false;
    for (const Submission& submission : sorted.submissions) {
      std::set<const Exercise*> answered;
      for (const TreeEntry& file : submission.files) answered.insert(names_.answeredBy(file.path));
      answered.erase(nullptr);
      const bool hasArchive = ranges::any_of(submission.files, isArchiveName, &TreeEntry::path);
      // A student's own files can have names like those of Canvas or GitHub by chance, but not of the others.
      const Student& student = submission.students.front();
      if (student.platform == "canvas") {
        onCanvas += !answered.empty() || hasArchive ? 1 : 0;
      } else if (student.platform == "github") {
        hasClones = true;
      } else if (submission.isFromPlatform()) {
        return Likeness::Sure;
      }
      for (const Exercise* exercise : answered)
        mostAnswerers = std::max(mostAnswerers, ++answerers[exercise]);
      if (answered.empty() && hasArchive) ++archives;
      hasDraft = hasDraft || !draftName_.match(lowered(student.name)).empty();
    }
    if (onCanvas > 1) return Likeness::Sure;
    // Two folders that answer one exercise are two students, unless a name says that they are versions.
    return onCanvas > 0 || hasClones || mostAnswerers + archives >= (hasDraft ? 3U : 2U) ? Likeness::Likely
                                                                                         : Likeness::None;
  }

  const Pack& pack_;
  const PackNames& names_;
  const Unpacker& unpack_;
  NamePattern draftName_{
      R"((?:.*[^a-z])?(?:answers|attempt|backup|copy|draft|final|new|notes|old|part|try|v|version|work)s?(?:[^a-z].*)?)"};
};

}  // namespace

ClassExport withInnerClassesOpened(ClassExport sorted, const Pack& pack, const PackNames& names,
                                   const Unpacker& unpack) {
  return Unwrapper(pack, names, unpack).opened(std::move(sorted));
}

}  // namespace paralox::course
