// libFuzzer's entry points. One program holds all targets: --target=NAME picks one, and
// --seeds=FOLDER writes its seeds there first. libFuzzer passes over flags with two dashes.

#include <google/protobuf/stubs/logging.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <limits>
#include <random>

#include "fuzz/targets.hpp"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);
// NOLINTEND(readability-identifier-naming)

namespace {

using foretick::fuzz::Target;
using Dice = std::minstd_rand;

const Target* chosen = nullptr;

// Ordinary values, and those at the edges of the ranges that the product checks.
constexpr auto numbers = std::to_array<const char*>({"0",
                                                     "-0.0",
                                                     "1",
                                                     "-1",
                                                     "2",
                                                     "3",
                                                     "5",
                                                     "0.5",
                                                     "-0.25",
                                                     "0.01",
                                                     "10",
                                                     "100",
                                                     "-1000",
                                                     "4096",
                                                     "1e5",
                                                     "1e7",
                                                     "1e9",
                                                     "-1e9",
                                                     "4e9",
                                                     "1e10",
                                                     "1e12",
                                                     "-1e12",
                                                     "1e15",
                                                     "1e30",
                                                     "1e42",
                                                     "1e59",
                                                     "1e308",
                                                     "1e-4",
                                                     "1e-6",
                                                     "1e-9",
                                                     "1e-30",
                                                     "1e-200",
                                                     "5e-324",
                                                     "2147483647",
                                                     "4294967295",
                                                     "4503599627370495",
                                                     "9007199254740991",
                                                     "9223372036854775807",
                                                     "-9223372036854775808"});

void replace_written_number(std::string& text, Dice& dice) {
  constexpr const char* number_letters = "0123456789.e-";
  const std::size_t digit = text.find_first_of("0123456789", dice() % text.size());
  if (digit != std::string::npos) {
    const std::size_t start = text.find_last_not_of(number_letters, digit) + 1;
    const std::size_t end = std::min(text.find_first_not_of(number_letters, digit), text.size());
    text.replace(start, end - start, numbers.at(dice() % numbers.size()));
  }
}

/// Takes for a double any eight bytes that read as zero or as an everyday number.
void replace_stored_number(std::string& bytes, Dice& dice) {
  for (std::size_t at = dice() % bytes.size(); at + sizeof(double) <= bytes.size(); ++at) {
    double value = 0;
    std::memcpy(&value, &bytes[at], sizeof value);
    if (value == 0 || (std::abs(value) > 1e-4 && std::abs(value) < 1e4)) {
      value = dice() % 16 == 0 ? std::numeric_limits<double>::quiet_NaN()
                               : std::strtod(numbers.at(dice() % numbers.size()), nullptr);
      std::memcpy(&bytes[at], &value, sizeof value);
      return;
    }
  }
}

std::string_view flag_value(std::span<char*> arguments, std::string_view flag) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(flag)) {
      return argument.substr(flag.size());
    }
  }
  return {};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)

extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
  const std::span arguments(*values, static_cast<std::size_t>(*count));
  const std::span targets = foretick::fuzz::targets();
  const auto found = std::ranges::find(targets, flag_value(arguments, "--target="), &Target::name);
  if (found == targets.end()) {
    std::cerr << "The targets are:";
    for (const Target& target : targets) {
      std::cerr << ' ' << target.name;
    }
    std::cerr << '\n';
    std::exit(2);
  }
  chosen = &*found;

  google::protobuf::SetLogHandler(nullptr);  // It would tell of each string that is not UTF-8.
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  if (const std::filesystem::path folder = flag_value(arguments, "--seeds="); !folder.empty()) {
    std::filesystem::create_directories(folder);
    for (const auto& [name, seed] : chosen->seeds()) {
      std::ofstream(folder / name, std::ios::binary) << seed;
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}

/// Most changes to bytes only break the syntax, so some change whole numbers instead.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  Dice dice(seed);
  if (size == 0 || dice() % 2 == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  std::string input(reinterpret_cast<const char*>(data), size);
  (chosen->is_text ? replace_written_number : replace_stored_number)(input, dice);
  return input.copy(reinterpret_cast<char*>(data), max_size);
}

// NOLINTEND(readability-identifier-naming)
