#include "service/worlds/chronicle.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "service/worlds/world_state.hpp"

namespace foretick::server {
namespace {

constexpr std::size_t late_batches_kept = 16;
constexpr Tick volume_ticks = 600;
constexpr std::size_t volume_bytes = std::size_t{256} << 10U;

}  // namespace

void Chronicle::start_epoch() { epoch_ = first_version(); }

void Chronicle::note_batch(const Timeline& before, std::span<const Command> commands,
                           std::span<const Receipt> receipts) {
  const Tick present = before.tick();
  Tick earliest = present;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const Receipt& receipt = receipts[i];
    earliest = std::min(earliest, receipt.tick);

    const std::optional<Command> replaced =
        commands[i].revision > 0 ? before.command(receipt.source, receipt.sequence) : std::nullopt;
    if (replaced && *replaced->tick < present) {
      earliest = std::min(earliest, *replaced->tick);
      if (receipt.tick >= present) {
        start_epoch();  // Followers have the old revision, and may not see the new one yet.
      }
    }
  }

  if (earliest < present) {
    if (late_ticks_.size() == late_batches_kept) {
      late_ticks_.erase(late_ticks_.begin());
    }
    late_ticks_.push_back(earliest);
    ++late_batches_;
  }
}

Tick Chronicle::earliest_change_since(std::uint64_t seen) const {
  const std::uint64_t unseen = late_batches_ - seen;
  if (unseen == 0) {
    return std::numeric_limits<Tick>::max();
  }
  return unseen <= late_ticks_.size() ? std::ranges::min(std::span(late_ticks_).last(unseen)) : 0;
}

void Chronicle::note_final(Tick tick, std::span<const Command> commands) {
  v1::Plan plan;
  std::size_t bytes = 0;
  for (const Command& command : commands) {
    bytes += (*plan.add_commands() = io::to_message(command)).ByteSizeLong();
    if (bytes > volume_bytes) {
      older_ = newer_ = {.start = tick + 1};
      return;
    }
  }

  if (tick - newer_.start >= volume_ticks || newer_.bytes + bytes > volume_bytes) {
    older_ = std::exchange(newer_, {.start = tick});
  }
  if (!commands.empty()) {
    newer_.last = std::make_shared<Page>(Page{tick, plan.SerializeAsString(), newer_.last});
    newer_.bytes += bytes;
  }
}

std::optional<v1::Plan> Chronicle::final_since(Tick tick) const {
  if (tick < older_.start) {
    return std::nullopt;
  }
  std::vector<const Page*> pages;
  for (const Volume* volume : {&newer_, &older_}) {
    for (const Page* page = volume->last.get(); page != nullptr && page->tick >= tick;
         page = page->earlier.get()) {
      pages.push_back(page);
    }
  }

  v1::Plan all;
  std::for_each(pages.rbegin(), pages.rend(),
                [&](const Page* page) { all.MergeFromString(page->plan); });
  return all;
}

}  // namespace foretick::server
