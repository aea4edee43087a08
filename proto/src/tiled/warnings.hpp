#pragma once

#include <string>
#include <utility>
#include <vector>

#include "foretick/wire/wording.hpp"

namespace foretick::io::tiled {

/// Gathers what could not be kept as it is, and names its place as errors do.
class Warnings {
 public:
  void add(std::string text) { texts_.push_back(std::move(text)); }

  /// Runs `work`, and puts `place` in front of each warning that it adds or error that it throws.
  void within(const std::string& place, const auto& work) {
    const std::size_t first = texts_.size();
    within_place(place, work);
    for (std::size_t index = first; index < texts_.size(); ++index) {
      texts_[index].insert(0, place + ": ");
    }
  }

  [[nodiscard]] std::vector<std::string> take() { return std::move(texts_); }

 private:
  std::vector<std::string> texts_;
};

}  // namespace foretick::io::tiled
