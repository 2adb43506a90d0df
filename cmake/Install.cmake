include(CMakePackageConfigHelpers)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/paralox")
set(data_folder "${CMAKE_INSTALL_DATADIR}/paralox")

get_property(libraries GLOBAL PROPERTY PARALOX_ENGINE_LIBRARIES)
install(TARGETS ${libraries} EXPORT paraloxTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
foreach(header IN LISTS paralox_public_headers)
  get_filename_component(folder "${header}" DIRECTORY)
  install(FILES "${header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/paralox/${folder}")
endforeach()
install(FILES "${paralox_version_header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/paralox")

install(EXPORT paraloxTargets NAMESPACE paralox:: DESTINATION "${config_folder}")
configure_file(cmake/paraloxConfig.cmake.in package/paraloxConfig.cmake @ONLY)
write_basic_package_version_file(package/paraloxConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/paraloxConfig.cmake"
              "${PROJECT_BINARY_DIR}/package/paraloxConfigVersion.cmake" cmake/Import.cmake cmake/Plugin.cmake
        DESTINATION "${config_folder}")

# A file or folder of each library whose code is in ours.
get_property(third_party GLOBAL PROPERTY PARALOX_THIRD_PARTY)
foreach(package Boost fmt range-v3 tsl-robin-map CLI11 nlohmann_json)
  if(${package}_DIR)
    list(APPEND third_party "${${package}_DIR}")
  endif()
endforeach()
if(PARALOX_INCLUDE_xbyak)
  list(APPEND third_party "${PARALOX_INCLUDE_xbyak}/xbyak/xbyak.h")
endif()
# No package owns a downloaded toml++, but it comes with its notice.
if(EXISTS "${PARALOX_INCLUDE_tomlplusplus}/../LICENSE" AND PARALOX_TOML_ARCHIVE)
  list(REMOVE_ITEM third_party "${PARALOX_INCLUDE_tomlplusplus}/toml++/toml.h")
  install(FILES "${PARALOX_INCLUDE_tomlplusplus}/../LICENSE" RENAME tomlplusplus.txt
          DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party")
endif()
if(PARALOX_STATIC)
  find_file(PARALOX_CXX_LIBRARY libstdc++.a PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH)
  list(APPEND third_party "${PARALOX_CXX_LIBRARY}")
endif()
install(CODE "set(paralox_third_party [[${third_party}]])
  get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}/\" ABSOLUTE)
  get_filename_component(paralox_notices [[${CMAKE_INSTALL_DOCDIR}/third-party]] ABSOLUTE BASE_DIR \"\${prefix}\")")
install(SCRIPT cmake/Notices.cmake)

if(TARGET paralox)
  install(TARGETS paralox EXPORT paraloxTargets)
  if(TARGET paralox-plugin-host)
    install(TARGETS paralox-plugin-host DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/paralox")
  endif()
  install(DIRECTORY ${paralox_shipped_folders} DESTINATION "${data_folder}" OPTIONAL
          PATTERN ".git*" EXCLUDE PATTERN "build" EXCLUDE)
  install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  if(NOT CMAKE_CROSSCOMPILING)
    install(FILES "${PROJECT_BINARY_DIR}/paralox.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  endif()

  install(FILES tools/cli/shell/paralox.bash RENAME paralox
          DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install(FILES tools/cli/shell/paralox.fish DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
  # Under /usr, Debian's zsh reads only the second of these.
  foreach(folder site-functions vendor-completions)
    install(FILES tools/cli/shell/paralox.zsh RENAME _paralox DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/${folder}")
  endforeach()
endif()
