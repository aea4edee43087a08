#include "service/calls/audience.hpp"

namespace foretick::server {
namespace {

/// Watchers who have fallen out of step get their own, which nobody else would ask for.
constexpr std::size_t most_kept_updates = 4;

}  // namespace

Audience::Audience(const std::string& request)
    : start_(Instant::clock::now() -
             std::chrono::microseconds(std::hash<std::string>()(request) % 1'000'000)) {}

Instant Audience::next_beat(Instant::duration interval, Instant now) const {
  if (interval == Instant::duration::zero()) {
    return now;
  }
  return start_ + interval * ((now - start_ + interval / 2) / interval + 1);
}

Audience::Update Audience::share(std::uint64_t version, const Occasion& occasion,
                                 const std::function<Update()>& make) {
  const std::scoped_lock lock(mutex_);
  if (version != version_) {
    version_ = version;
    updates_.clear();
  }
  if (const auto found = updates_.find(occasion); found != updates_.end()) {
    return found->second;
  }

  Update update = make();
  if (updates_.size() < most_kept_updates) {
    updates_.emplace(occasion, update);
  }
  return update;
}

std::shared_ptr<Audience> Audiences::join(const std::string& request) {
  const auto disband = [this, request](const Audience* audience) {
    delete audience;
    const std::scoped_lock lock(mutex_);
    if (const auto found = by_request_.find(request);
        found != by_request_.end() && found->second.expired()) {
      by_request_.erase(found);
    }
  };
  // If it goes unused, it ends after the lock has.
  const std::shared_ptr<Audience> fresh(new Audience(request), disband);

  const std::scoped_lock lock(mutex_);
  std::weak_ptr<Audience>& entry = by_request_[request];
  std::shared_ptr<Audience> audience = entry.lock();
  if (!audience) {
    entry = audience = fresh;
  }
  return audience;
}

}  // namespace foretick::server
