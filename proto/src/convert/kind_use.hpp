#pragma once

#include <cstddef>
#include <map>

#include "foretick/io/scene.hpp"
#include "foretick/v1/command.pb.h"

namespace foretick::io::detail {

/// Counts the points and other list items that entities take from kinds. Each use is a copy, so a
/// small file could otherwise stand for gigabytes.
class KindUse {
 public:
  explicit KindUse(const Kinds& kinds) : kinds_(kinds) {}

  /// Each throws Error{limit_exceeded} once the total is too large. An unknown kind counts as
  /// nothing.
  void count(const v1::Entity& entity);
  void count(const v1::Command& command);

 private:
  void count_shots(const v1::BehaviorList& behaviors);

  const Kinds& kinds_;
  std::map<const Kind*, std::size_t> sizes_;
  std::size_t total_ = 0;
};

}  // namespace foretick::io::detail
