# Writes paralox/version.hpp. Two builds of one release may lay their types out differently, so a plug-in
# is tied to the text of the public headers as well.
file(STRINGS cmake/public_headers.txt paralox_public_headers REGEX "^[^#]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/public_headers.txt ${paralox_public_headers})
set(header_digest "")
foreach(header IN LISTS paralox_public_headers)
  file(SHA256 "${PROJECT_SOURCE_DIR}/${header}" digest)
  string(SHA256 header_digest "${header_digest}${digest}")
endforeach()
string(SUBSTRING "${header_digest}" 0 12 header_digest)
set(paralox_version_header "${PROJECT_BINARY_DIR}/include/objmodel/paralox/version.hpp")
configure_file("${CMAKE_CURRENT_LIST_DIR}/version.hpp.in" "${paralox_version_header}" @ONLY)
