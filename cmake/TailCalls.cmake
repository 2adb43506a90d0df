# The interpreter is fastest as a chain of tail calls, and overflows the stack if they are not made into jumps.
# Clang can be ordered to make them. GCC makes them only if it sees fit, and no macro tells that a flag such as
# -Og, -pg or --coverage has stopped it. No list of such flags could be complete, so this lists the harmless
# ones: those of CMake's optimised builds, and the hardening that distributions add. With any other flag the
# interpreter runs as a loop, which is slower and always safe.

# A parent project can pass flags through add_definitions, where CMake hides them from us, so it must opt in.
option(PARALOX_GCC_TAIL_CALLS "Rely on GCC's tail calls, if its flags are harmless" ${paralox_is_top_level})

# Defines PARALOX_FLAGS_KEEP_TAIL_CALLS for a source file, if GCC compiles it with harmless flags alone.
function(paralox_vouch_for_tail_calls source)
  if(NOT PARALOX_GCC_TAIL_CALLS OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
     OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|aarch64|arm64)$")
    return()
  endif()
  string(JOIN "|" harmless
    "-O[23]" "-[DUIWg].*" "-isystem.*" "/.*" "--sysroot=.*" "-std=.*" "-pedantic.*" -pipe -pthread -w
    -m64 "-m(arch|tune|cpu|branch-protection|tls-dialect)=.*" "-m(no-)?omit-leaf-frame-pointer"
    "-f(pic|PIC|pie|PIE|no-plt|exceptions|asynchronous-unwind-tables|function-sections|data-sections)"
    "-f(visibility|diagnostics-|message-length|[a-z]+-prefix-map|lto|fat-lto-objects|fp-contract).*"
    "-f(stack-protector|stack-clash-protection|cf-protection).*" "-specs=.*/redhat-[a-z]+-cc1"
    "-f(no-)?(omit-frame-pointer|strict-aliasing|math-errno|tree-vectorize|semantic-interposition)")

  # Flags come from the compiler's own command, from variables, and from the target, which inherits a parent
  # project's. The last two can depend on the configuration, so a generator expression makes the choice.
  set(doubtful "$<FILTER:$<TARGET_PROPERTY:COMPILE_OPTIONS>,EXCLUDE,^(${harmless})$>$<TARGET_PROPERTY:COMPILE_FLAGS>")
  foreach(configuration IN ITEMS "${CMAKE_BUILD_TYPE}" LISTS CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${configuration}" suffix)
    separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1} ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${suffix}}")
    list(FILTER flags EXCLUDE REGEX "^(${harmless})$")
    if(flags)
      string(APPEND doubtful "$<$<CONFIG:${configuration}>:flags>")
    endif()
  endforeach()
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS
               "$<$<NOT:$<BOOL:${doubtful}>>:PARALOX_FLAGS_KEEP_TAIL_CALLS>")
endfunction()
