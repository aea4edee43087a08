#include <algorithm>

#include "convert/command.hpp"
#include "convert/scene.hpp"
#include "files/snapshot_file.hpp"
#include "files/whole_file.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/io/snapshot.hpp"
#include "json/lenient_reader.hpp"
#include "text/wording.hpp"

namespace foretick::io {
namespace {

constexpr int max_plans = 4096;

}  // namespace

Scene load_scene(const std::filesystem::path& file, const Options& options) {
  return detail::within_file(file, [&] {
    return parse_scene(detail::read_file(file), options, {.folder = file.parent_path()});
  });
}

Scene parse_scene(std::string_view content, const Options& options, const ImageFiles& images) {
  if (is_snapshot(content)) {
    detail::check_snapshot_counts(content, options.limits);
    return {.world = World::restore(decode_snapshot(content), options), .from_snapshot = true};
  }

  google::protobuf::Arena arena;
  auto& message = *google::protobuf::Arena::CreateMessage<v1::Scene>(&arena);
  detail::read_json(content, message,
                    std::max(options.limits.max_entities, options.limits.max_joints));
  return detail::from_message(message, options, images);
}

std::vector<Plan> load_plans(const std::filesystem::path& file, const Kinds& kinds) {
  return detail::within_file(file, [&] {
    v1::PlanList message;
    detail::read_json(detail::read_file(file), message);
    if (message.plans_size() > max_plans) {
      detail::refuse_excess(max_plans, "plans");
    }
    detail::MaskReader masks({.folder = file.parent_path()});
    return detail::convert_each("plans", message.plans(), [&](const v1::Plan& plan) {
      return Plan{detail::from_message(plan.commands(), kinds, masks)};
    });
  });
}

}  // namespace foretick::io
