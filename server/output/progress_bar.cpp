#include "output/progress_bar.hpp"

#include <fmt/core.h>

#include <string>

namespace foretick::server {
namespace {

constexpr std::chrono::milliseconds delay{500};
constexpr std::chrono::milliseconds interval{100};
constexpr std::size_t width = 30;
constexpr const char* erase_line = "\r\033[K";

}  // namespace

ProgressBar::ProgressBar(Tick total, std::FILE* terminal, Clock::time_point start)
    : total_(total), terminal_(terminal), start_(start), next_drawing_(start + delay) {}

ProgressBar::~ProgressBar() {
  if (drawn_) {
    std::fputs(erase_line, terminal_);
  }
}

void ProgressBar::show(Tick done, Clock::time_point now) {
  if (terminal_ == nullptr || now < next_drawing_) {
    return;
  }
  next_drawing_ = now + interval;
  drawn_ = true;

  const double share = static_cast<double>(done) / static_cast<double>(total_);
  const double seconds = std::chrono::duration<double>(now - start_).count();
  const std::string bar(static_cast<std::size_t>(share * width), '#');
  const std::string line = fmt::format("{}[{:{}}] {}/{} ticks, {:.0f} s left", erase_line, bar,
                                       width, done, total_, seconds / share - seconds);
  std::fputs(line.c_str(), terminal_);
}

}  // namespace foretick::server
