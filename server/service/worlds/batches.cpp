#include "service/worlds/batches.hpp"

#include <algorithm>
#include <bit>

namespace foretick::server {
namespace {

std::size_t bytes_of(const v1::FiledBatch& batch) {
  return sizeof(batch) + batch.request_id().size() +
         static_cast<std::size_t>(batch.receipts_size()) * sizeof(v1::Receipt);
}

}  // namespace

const v1::FiledBatch* RecentBatches::find(std::string_view request_id) const {
  const auto found = std::ranges::find(*list_, request_id, &v1::FiledBatch::request_id);
  return found != list_->end() ? found->get() : nullptr;
}

void RecentBatches::add(v1::FiledBatch batch) {
  const bool is_full = list_->size() == capacity;
  auto list = std::make_shared<List>(list_->begin() + (is_full ? 1 : 0), list_->end());
  bytes_ += bytes_of(batch) - (is_full ? bytes_of(*list_->front()) : 0);
  list->push_back(std::make_shared<const v1::FiledBatch>(std::move(batch)));
  list_ = std::move(list);
}

CommandBytes::CommandBytes(ByTick by_tick)
    : by_tick_(std::make_shared<ByTick>(std::move(by_tick))) {
  for (const auto& [tick, bytes] : *by_tick_) {
    total_ += bytes;
  }
}

void CommandBytes::add(Tick tick, Tick present, std::size_t bytes) {
  // Far ticks are rounded up by a quarter of their distance at most, so that there are few to copy.
  const auto quarter = static_cast<std::uint64_t>(std::max<Tick>(1, (tick - present) / 4));
  const auto grain = static_cast<Tick>(std::bit_floor(quarter));

  auto by_tick = std::make_shared<ByTick>(*by_tick_);
  (*by_tick)[(tick + grain - 1) / grain * grain] += bytes;
  total_ += bytes;
  by_tick_ = std::move(by_tick);
}

void CommandBytes::forget_before(Tick tick) {
  const auto first_kept = by_tick_->lower_bound(tick);
  if (first_kept == by_tick_->begin()) {
    return;
  }
  std::for_each(by_tick_->begin(), first_kept, [&](const auto& entry) { total_ -= entry.second; });
  by_tick_ = std::make_shared<ByTick>(first_kept, by_tick_->end());
}

}  // namespace foretick::server
