# What this processor's backend needs besides the sources in its folder.
find_path(PARALOX_INCLUDE_xbyak xbyak/xbyak.h)
if(NOT PARALOX_INCLUDE_xbyak)
  message(FATAL_ERROR "Xbyak is missing. Install it, or build the interpreter alone with -DPARALOX_NATIVE=OFF.")
endif()
target_include_directories(paralox_native SYSTEM PRIVATE "${PARALOX_INCLUDE_xbyak}")
