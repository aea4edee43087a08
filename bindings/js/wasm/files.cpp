// The additions that make up the module for files.

#include <string_view>

#include "additions.h"
#include "foretick/io/png.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/io/snapshot.hpp"
#include "foretick/wire/lenient_reader.hpp"
#include "foretick/wire/messages.hpp"
#include "foretick/wire/wording.hpp"
#include "reader.hpp"
#include "writer.hpp"

using namespace foretick;
using namespace foretick::c;

namespace {

struct KindsObject final : Object {
  using Handle = ft_js_kinds;
  static constexpr std::string_view description = "a scene's kinds";

  explicit KindsObject(io::Kinds read) : kinds(std::move(read)) {}

  io::Kinds kinds;
};

std::string_view text_of(const ft_byte* content, std::size_t size) {
  return {reinterpret_cast<const char*>(content), size};
}

/// Reading only checks that each name is known.
BehaviorRegistry idle_behaviors(const ft_names& names) {
  BehaviorRegistry behaviors;
  for (const char* name : std::span(names.items, names.count)) {
    behaviors.add(name, [](BehaviorContext& /*context*/) {});
  }
  return behaviors;
}

}  // namespace

ft_status ft_js_read_scene(const ft_byte* content, std::size_t size, const ft_names* behaviors,
                           const ft_limits* limits, const ft_snapshot** snapshot,
                           ft_js_kinds** kinds) {
  return guarded([&] {
    const Options options{.limits = read_optional<Limits>("limits", limits),
                          .behaviors = idle_behaviors(*behaviors)};
    io::Scene scene = io::parse_scene(text_of(content, size), options, {.folder = ""});

    Owned<ft_js_kinds> kept(make_handle<KindsObject>(std::move(scene.kinds)));
    *snapshot = make_answer(scene.world.snapshot());
    *kinds = kept.release();
  });
}

ft_status ft_js_kind(const ft_js_kinds* kinds, const char* name, const ft_entity** entity) {
  return guarded([&] {
    const Use<const KindsObject> object("kinds", kinds);
    const auto found = object->kinds.find(required_text("name", name));
    if (found == object->kinds.end()) {
      throw Error(ErrorCode::not_found, "name", "the scene has no kind " + io::in_quotes(name));
    }
    *entity = make_answer(found->second.entity);
  });
}

ft_status ft_js_read_plan(const ft_byte* content, std::size_t size, const ft_plan** plan) {
  return guarded([&] {
    v1::Plan message;
    io::read_json(text_of(content, size), message);
    *plan = make_answer(Plan{io::from_message(message.commands(), {})});
  });
}

ft_status ft_js_encode_snapshot(const ft_snapshot* snapshot, const ft_file** file) {
  return guarded([&] {
    *file = make_answer(&ft_file::content,
                        io::encode_snapshot(read_required<Snapshot>("snapshot", snapshot)));
  });
}

ft_status ft_js_decode_png(const ft_byte* content, std::size_t size, const ft_mask** mask) {
  return guarded([&] { *mask = make_answer(Mask{io::decode_png(text_of(content, size))}); });
}
