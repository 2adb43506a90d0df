#define CATCH_CONFIG_RUNNER
#include <cstdlib>

#include "support/catch.hpp"

int main(int argc, char** argv) {
  // Properties try the same cases on every run, unless the caller asks for others.
  setenv("RC_PARAMS", "seed=1", /*replace=*/0);
  return Catch::Session().run(argc, argv);
}
