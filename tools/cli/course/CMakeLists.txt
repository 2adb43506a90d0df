find_package(Iconv REQUIRED)

# Only what the formats that we name call. libarchive.pc lists more: XML, ACLs and LZ4.
set(codecs nettle zstd lzma bz2 z)
paralox_probe_static(libarchive "#include <archive.h>
  int main() { return archive_read_support_format_zip(nullptr) + archive_read_support_format_7zip(nullptr); }"
  -Wl,--gc-sections -l:libarchive.a ${codecs})
paralox_import(libarchive archive.h archive)
if(PARALOX_STATIC)
  paralox_import(libarchive-codecs zlib.h ${codecs})
  target_link_libraries(paralox::libarchive INTERFACE paralox::libarchive-codecs)
  # The zip writer shares an object file with the table of all writers, which the linker must drop.
  target_link_options(paralox_cli INTERFACE LINKER:--gc-sections,--exclude-libs,libarchive.a)
  target_sources(paralox_cli PRIVATE archives/old_glibc.cpp)
  target_link_options(paralox_cli INTERFACE LINKER:--wrap=arc4random_buf)
endif()

target_sources(paralox_cli PRIVATE
  action.cpp
  archives/archive_reader.cpp
  archives/entry_names.cpp
  archives/file_tree.cpp
  archives/zip_end.cpp
  archives/zip_writer.cpp
  exercise_command.cpp
  grading/autograder.cpp
  grading/grade_command.cpp
  grading/grade_files.cpp
  grading/submissions.cpp
  lesson_view.cpp
  pack_command.cpp
  packs.cpp
  saving.cpp
  study.cpp
  verifying.cpp
  watch.cpp
  workspace.cpp)
target_link_libraries(paralox_cli PUBLIC
  paralox_course paralox::libarchive Iconv::Iconv fmt::fmt-header-only nlohmann_json::nlohmann_json)
