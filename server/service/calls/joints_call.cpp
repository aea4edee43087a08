#include <algorithm>
#include <set>

#include "foretick/wire/messages.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/observations.hpp"

namespace foretick::server {
namespace {

std::vector<JointState> asked_joints(const Call& call, const World& world,
                                     const v1::GetJointsRequest& request) {
  if (request.ids().empty() && request.names().empty() && request.entities().empty()) {
    return world.joint_states();
  }

  std::set<JointId> ids;
  const auto into_ids = std::inserter(ids, ids.end());
  std::ranges::copy_if(request.ids(), into_ids,
                       [&](JointId id) { return world.contains_joint(id); });
  for (const std::string& name : std::set(request.names().begin(), request.names().end())) {
    check_stop(call.stop);
    std::ranges::copy(world.joints_named(name), into_ids);
  }
  for (const EntityId entity : std::set(request.entities().begin(), request.entities().end())) {
    if (world.contains(entity)) {
      std::ranges::copy(world.joints_of(entity), into_ids);
    }
  }

  std::vector<JointState> states;
  std::ranges::transform(ids, std::back_inserter(states),
                         [&](JointId id) { return world.joint_state(id); });
  return states;
}

}  // namespace

v1::GetJointsResponse get_joints(Call& call, const v1::GetJointsRequest& request) {
  const Timeline timeline = timeline_for(call, *call.world(request.world())->state());
  const World world = timeline.world(time_of(timeline, request));

  v1::GetJointsResponse reply;
  ReplySize size(call.host.limits());
  for (const JointState& state : asked_joints(call, world, request)) {
    check_stop(call.stop);
    v1::DescribedJoint& described = *reply.add_joints();
    *described.mutable_joint() = io::to_message(world.joint(state.id));
    write_joint_state(state, *described.mutable_state());
    size.add(described.ByteSizeLong());
  }
  return reply;
}

}  // namespace foretick::server
