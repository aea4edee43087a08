// Prints the layout of the C API's structs, for `./dev record` to store with a release.

#include <iostream>

#include "c/layout.hpp"

int main() try {
  for (const std::string& line : foretick::test::c_layout().lines) {
    std::cout << line << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << "c_layout: " << error.what() << '\n';
  return 1;
}
