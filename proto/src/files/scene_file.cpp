#include <algorithm>

#include "convert/command.hpp"
#include "convert/scene.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/io/snapshot.hpp"
#include "foretick/wire/lenient_reader.hpp"
#include "foretick/wire/snapshot_file.hpp"
#include "foretick/wire/whole_file.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io {
namespace {

constexpr int max_plans = 4096;

}  // namespace

Scene load_scene(const std::filesystem::path& file, const Options& options) {
  return within_file(
      file, [&] { return parse_scene(read_file(file), options, {.folder = file.parent_path()}); });
}

Scene parse_scene(std::string_view content, const Options& options, const ImageFiles& images) {
  if (is_snapshot(content)) {
    check_snapshot_counts(content, options.limits);
    return {.world = World::restore(decode_snapshot(content), options), .from_snapshot = true};
  }

  google::protobuf::Arena arena;
  auto& message = *google::protobuf::Arena::CreateMessage<v1::Scene>(&arena);
  read_json(content, message, std::max(options.limits.max_entities, options.limits.max_joints));
  return detail::from_message(message, options, images);
}

std::vector<Plan> load_plans(const std::filesystem::path& file, const Kinds& kinds) {
  return within_file(file, [&] {
    v1::PlanList message;
    read_json(read_file(file), message);
    if (message.plans_size() > max_plans) {
      refuse_excess(max_plans, "plans");
    }
    detail::MaskReader masks({.folder = file.parent_path()});
    return convert_each("plans", message.plans(), [&](const v1::Plan& plan) {
      return Plan{detail::from_message(plan.commands(), kinds, masks)};
    });
  });
}

}  // namespace foretick::io
