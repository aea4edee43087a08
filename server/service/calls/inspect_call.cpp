#include "foretick/inspect.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/observations.hpp"

namespace foretick::server {
namespace {

std::uint32_t as_count(std::size_t count) { return static_cast<std::uint32_t>(count); }

void write_times(const StageTimes& times, v1::StageTimes& message) {
  message.set_commands(times.commands);
  message.set_grid(times.grid);
  message.set_pairs(times.pairs);
  message.set_narrowphase(times.narrowphase);
  message.set_solver(times.solver);
  message.set_impacts(times.impacts);
  message.set_commit(times.commit);
}

void write_stats(const StepStats& stats, v1::StepStats& message) {
  message.set_awake(as_count(stats.awake));
  for (const GridLevel& level : stats.levels) {
    v1::GridLevel& written = *message.add_levels();
    written.set_cell_size(level.cell_size);
    written.set_entities(as_count(level.entities));
  }
  message.set_candidates(as_count(stats.candidates));
  message.set_exact_tests(as_count(stats.exact_tests));
  message.set_contacts(as_count(stats.contacts));
  message.set_islands(as_count(stats.islands));
  message.set_joints(as_count(stats.joints));
  write_times(stats.ms, *message.mutable_ms());
}

void write_cell(const GridCell& cell, v1::GridCell& message) {
  message.set_level(as_count(cell.level));
  write_vector(cell.area.min, message.mutable_min());
  write_vector(cell.area.max, message.mutable_max());
  message.set_entities(as_count(cell.entities));
}

void write_contact(const ContactPoint& contact, v1::ContactPoint& message) {
  message.set_a(contact.a);
  message.set_b(contact.b);
  write_vector(contact.point, message.mutable_point());
  write_vector(contact.normal, message.mutable_normal());
}

}  // namespace

v1::InspectResponse inspect_world(Call& call, const v1::InspectRequest& request) {
  const std::optional<Region> region = region_of(request);
  const Timeline timeline = timeline_for(call, *call.world(request.world())->state());
  World world = timeline.world(time_of(timeline, request));
  world.set_stop_check(call.stop);
  const Inspection inspection = inspect(world);

  v1::InspectResponse reply;
  write_stats(inspection.stats, *reply.mutable_stats());
  for (const GridCell& cell : inspection.cells) {
    if (request.cells() && (!region || region->meets(cell.area))) {
      write_cell(cell, *reply.add_cells());
    }
  }
  for (const ContactPoint& contact : inspection.contacts) {
    if (request.contacts() && (!region || region->meets({contact.point, contact.point}))) {
      write_contact(contact, *reply.add_contacts());
    }
  }
  return reply;
}

}  // namespace foretick::server
