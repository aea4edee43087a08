#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "service/worlds/pace.hpp"

namespace foretick::server {

struct SharedUpdate;

/// The watchers that sent one request. They keep one beat, and so mostly need the same updates,
/// each of which is then made only once. Safe from many threads.
class Audience {
 public:
  /// All that an update depends on, besides the request.
  struct Occasion {
    std::optional<std::uint64_t> last_version{};  ///< Of the world, in the watcher's last update.
    std::int64_t first_told_tick = 0;             ///< Of the events that it may yet hear corrected.
    bool is_corrected = false;
    bool is_lost = false;

    auto operator<=>(const Occasion&) const = default;
  };

  using Update = std::shared_ptr<const SharedUpdate>;

  /// The request sets the phase of its beats, so that audiences who come together, as after a
  /// restart, are not all served at once.
  explicit Audience(const std::string& request);

  /// The first beat, at this interval, that is at least half of one after `now`.
  [[nodiscard]] Instant next_beat(Instant::duration interval, Instant now) const;

  /// The update to `version` of the world. `make` is called unless another watcher has just got it.
  [[nodiscard]] Update share(std::uint64_t version, const Occasion& occasion,
                             const std::function<Update()>& make);

 private:
  Instant start_;

  std::mutex mutex_;
  std::uint64_t version_ = 0;
  std::map<Occasion, Update> updates_;  // To that version.
};

/// Safe from many threads. It must outlive the audiences that it gives.
class Audiences {
 public:
  /// `request` must tell apart all watchers who may be shown different things.
  [[nodiscard]] std::shared_ptr<Audience> join(const std::string& request);

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Audience>> by_request_;
};

}  // namespace foretick::server
