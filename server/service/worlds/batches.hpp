#pragma once

// What a server remembers of a world's batches of commands. Both are values, cheap to copy.

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "foretick/types.hpp"
#include "foretick/v1/stored.pb.h"

namespace foretick::server {

/// The latest batches that came with request ids, oldest first.
class RecentBatches {
 public:
  static constexpr std::size_t capacity = 1024;

  using List = std::vector<std::shared_ptr<const v1::FiledBatch>>;

  [[nodiscard]] const List& list() const { return *list_; }

  /// Null if it is not among them.
  [[nodiscard]] const v1::FiledBatch* find(std::string_view request_id) const;

  void add(v1::FiledBatch batch);

  [[nodiscard]] std::size_t memory_bytes() const { return bytes_; }

 private:
  std::shared_ptr<const List> list_ = std::make_shared<List>();
  std::size_t bytes_ = 0;
};

/// The estimated bytes of what a timeline's commands carry, such as shapes, which it does not
/// count.
class CommandBytes {
 public:
  using ByTick = std::map<Tick, std::size_t>;

  CommandBytes() = default;
  explicit CommandBytes(ByTick by_tick);

  /// They are held until `tick` leaves the window.
  void add(Tick tick, Tick present, std::size_t bytes);
  void forget_before(Tick tick);

  [[nodiscard]] const ByTick& by_tick() const { return *by_tick_; }
  [[nodiscard]] std::size_t total() const { return total_; }

 private:
  std::shared_ptr<const ByTick> by_tick_ = std::make_shared<ByTick>();
  std::size_t total_ = 0;
};

}  // namespace foretick::server
