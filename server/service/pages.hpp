#pragma once

#include <chrono>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "service/service.hpp"

namespace foretick::server {

using Pages = std::vector<std::unique_ptr<google::protobuf::Message>>;

/// Leaves room under the 4 MiB that gRPC clients take by default.
inline constexpr std::size_t page_bytes = std::size_t{3} << 20U;

/// Cuts a message into pieces of about `room` bytes at most, and empties its lists. Lists go on
/// from piece to piece, and other fields are repeated. An item that is too large is cut likewise.
[[nodiscard]] Pages split(google::protobuf::Message& whole, std::size_t room = page_bytes);

/// A stream's update, in pieces if it is long. Each but the last has `more` set.
template <class Update>
[[nodiscard]] Pages pieces_of(Update update) {
  Pages pages;
  if (update.ByteSizeLong() <= page_bytes) {
    pages.push_back(std::make_unique<Update>(std::move(update)));
    return pages;
  }
  pages = split(update);
  for (const auto& page : pages) {
    static_cast<Update&>(*page).set_more(page != pages.back());
  }
  return pages;
}

/// Gives each page but the last a `next_page_token`: `prefix`, and then the next one's index.
void link(const Pages& pages, const std::string& prefix);

/// The page that a token from `link` names. Throws `Error` if it names none.
[[nodiscard]] const google::protobuf::Message& page_named(const Pages& pages,
                                                          const std::string& token);

/// Keeps long replies while their pages are fetched, so that all pages tell of one moment.
/// Safe from many threads.
class PageShelf {
 public:
  using Clock = std::chrono::steady_clock;

  /// Since a reply's last use.
  static constexpr std::chrono::seconds lifetime{60};

  /// Over `capacity` bytes, the replies that were used longest ago go first.
  explicit PageShelf(std::size_t capacity) : capacity_(capacity) {}

  /// Links the pages.
  std::shared_ptr<const Pages> keep(Pages pages);

  /// The reply that a token leads into. Throws `CallError` if it is gone.
  [[nodiscard]] std::shared_ptr<const Pages> find(const std::string& token);

  void drop_expired(Clock::time_point now);

 private:
  struct Reply {
    std::string prefix;
    std::shared_ptr<const Pages> pages;
    std::size_t bytes = 0;
    Clock::time_point used;
  };

  void drop_oldest();

  std::size_t capacity_;
  std::mutex mutex_;
  std::list<Reply> replies_;  // In order of last use.
  std::size_t bytes_ = 0;
};

}  // namespace foretick::server
