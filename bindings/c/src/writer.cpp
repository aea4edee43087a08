#include "writer.hpp"

#include <mutex>
#include <set>

#include "objects.hpp"

namespace foretick::c {

const char* Answer::keep_text(const std::string& text) {
  char* copy = allocate<char>(text.size() + 1);
  text.copy(copy, text.size());
  return copy;
}

const ft_bitmap* Answer::keep_handle(const Bitmap& bitmap) {
  Owned<const void> handle(make_handle<BitmapObject>(bitmap));
  return static_cast<const ft_bitmap*>(handles_.emplace_back(std::move(handle)).get());
}

const ft_world* Answer::keep_handle(const World& world) {
  Owned<const void> handle(make_handle<WorldObject>(world));
  return static_cast<const ft_world*>(handles_.emplace_back(std::move(handle)).get());
}

const char* Names::keep_text(const std::string& text) {
  static auto& mutex = *new std::mutex;
  static auto& names = *new std::set<std::string>;

  const std::scoped_lock lock(mutex);
  return names.insert(text).first->c_str();
}

}  // namespace foretick::c
