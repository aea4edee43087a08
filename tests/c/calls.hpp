#pragma once

// Calling the C API from C++, which has no compound literals.

#include <gmock/gmock.h>

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "foretick/foretick.h"
#include "foretick/io/snapshot.hpp"
#include "foretick/world.hpp"

/// As FT, but it lasts to the end of the program.
#define MAKE(name, ...) ::foretick::test::kept(ft_##name{.struct_tag = FT_TAG(name), __VA_ARGS__})

#define EXPECT_OK(call) EXPECT_EQ(call, FT_OK) << ft_error_message()
#define ASSERT_OK(call) ASSERT_EQ(call, FT_OK) << ft_error_message()

#define EXPECT_FAILS(call, status, text) \
  EXPECT_EQ(call, status);               \
  EXPECT_THAT(ft_error_message(), testing::HasSubstr(text))

namespace foretick::test {

template <class C>
C* kept(const C& value) {
  static std::deque<C> all;
  return &all.emplace_back(value);
}

/// A handle or an answer. `&it` is where a call puts it.
template <class T>
class Held {
 public:
  Held() = default;
  Held(Held&& other) noexcept : pointer_(std::exchange(other.pointer_, nullptr)) {}
  ~Held() { EXPECT_OK(ft_free(pointer_)); }

  T** operator&() { return &pointer_; }
  operator T*() const { return pointer_; }
  T* operator->() const { return pointer_; }

 private:
  T* pointer_ = nullptr;
};

/// What `read(buffer)` gives, asked first for the count and then for the items.
template <class C, class Read>
std::vector<C> read_all(ft_tag tag, const Read& read) {
  ft_buffer buffer{tag};
  const ft_status status = read(&buffer);
  EXPECT_EQ(status, buffer.count == 0 ? FT_OK : FT_SHORT_BUFFER) << ft_error_message();

  std::vector<C> items(buffer.count);
  buffer = {tag, items.data(), items.size()};
  EXPECT_OK(read(&buffer));
  EXPECT_EQ(buffer.count, items.size());
  return items;
}

#define READ_ALL(name, function, ...)    \
  ::foretick::test::read_all<ft_##name>( \
      FT_TAG(name), [&](ft_buffer* into) { return function(__VA_ARGS__, into); })

inline Held<ft_world> empty_world(const ft_settings* settings = nullptr,
                                  const ft_options* options = nullptr) {
  Held<ft_world> world;
  EXPECT_OK(ft_world_create(settings, options, &world));
  return world;
}

/// A disc of radius 1.
inline ft_id add_disc(ft_world* world, ft_vec2 position, ft_vec2 velocity = {}) {
  ft_id id = 0;
  EXPECT_OK(ft_world_spawn(
      world,
      MAKE(entity, .shape = MAKE(circle, .radius = 1), .position = position, .velocity = velocity),
      &id));
  return id;
}

inline std::uint64_t hash_of(const ft_view* view, ft_time at = FT_NOW) {
  std::uint64_t hash = 0;
  EXPECT_OK(ft_get_hash(view, at, &hash));
  return hash;
}

inline ft_state state_of(const ft_view* view, ft_id id, ft_time at = FT_NOW) {
  ft_state state = FT_INIT(state);
  EXPECT_OK(ft_get_state(view, at, id, &state));
  return state;
}

}  // namespace foretick::test
