#include "writer.hpp"

#include <array>
#include <mutex>
#include <set>

#include "objects.hpp"

namespace foretick::c {
namespace {

/// The roots of the answers that were last freed.
struct Quarantine {
  std::mutex mutex;
  std::array<std::vector<std::byte>, 4096> roots;
  std::size_t count = 0;
};

Quarantine& quarantine() {
  static Quarantine& only = *new Quarantine;
  return only;
}

}  // namespace

Answer::~Answer() {
  if (!root_.empty()) {
    auto& [mutex, roots, count] = quarantine();
    const std::scoped_lock lock(mutex);
    root_.swap(roots[count++ % roots.size()]);
  }
}

void* Answer::allocate_root(std::size_t size) {
  quarantine();  // So that the destructor need not allocate.
  root_.resize(size);
  return root_.data();
}

const char* Answer::keep_text(const std::string& text) {
  char* copy = allocate<char>(text.size() + 1);
  text.copy(copy, text.size());
  return copy;
}

template <class Handle>
const Handle* Answer::own(Handle* handle) {
  handles_.push_back(Owned<const void>(handle));
  return handle;
}

const ft_bitmap* Answer::keep_handle(const Bitmap& bitmap) {
  return own(make_handle<BitmapObject>(bitmap));
}

const ft_world* Answer::keep_handle(const World& world) {
  return own(make_handle<WorldObject>(world));
}

const ft_rules* Answer::keep_handle(const BehaviorRegistry& behaviors) {
  return own(make_handle<RulesObject>(behaviors));
}

const char* Names::keep_text(const std::string& text) {
  static auto& mutex = *new std::mutex;
  static auto& names = *new std::set<std::string>;

  const std::scoped_lock lock(mutex);
  return names.insert(text).first->c_str();
}

}  // namespace foretick::c
