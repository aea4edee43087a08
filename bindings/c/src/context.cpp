// What a behaviour may see and do in its turn.

#include "outputs.hpp"
#include "reader.hpp"
#include "turn.hpp"

using namespace foretick;
using namespace foretick::c;

namespace {

constexpr std::string_view no_entity = "there is no entity";

bool is_own(const BehaviorContext& context, ft_id id) { return id == 0 || id == context.self().id; }

/// Fills a buffer of `C` with what one of the context's functions lists.
template <class C, class Member>
ft_status list(ft_context* context, Member member, const char* argument, ft_buffer* buffer) {
  return guarded([&] {
    const BehaviorContext& own = context_of(context);
    Buffer<C>(argument, buffer).fill((own.*member)());
  });
}

}  // namespace

ft_status ft_context_turn(ft_context* context, ft_turn* turn) {
  return guarded([&] {
    BehaviorContext& own = context_of(context);
    Output("turn", turn)
        .set({.struct_tag = 0,
              .id = own.self().id,
              .tick = own.tick(),
              .dt = own.dt(),
              .gravity = flat<ft_vec2>(own.gravity()),
              .state = own.state().data(),
              .state_count = own.state().size()});
  });
}

ft_status ft_context_resize_state(ft_context* context, size_t count) {
  return guarded([&] {
    BehaviorContext& own = context_of(context);
    if (count > 65'536) {  // The engine would say so only once the memory had been taken.
      throw Error(ErrorCode::limit_exceeded, "count", "must be at most 65536");
    }
    own.state().resize(count);
  });
}

ft_status ft_context_input(ft_context* context, const char* name, double* value) {
  return guarded([&] {
    const double input = context_of(context).input(required_text("name", name));
    required("value", value) = input;
  });
}

ft_status ft_context_random(ft_context* context, double* value) {
  return guarded([&] {
    BehaviorContext& own = context_of(context);
    double& answer = required("value", value);
    answer = own.random();
  });
}

ft_status ft_context_get_state(ft_context* context, ft_id id, ft_state* state) {
  return guarded([&] {
    BehaviorContext& own = context_of(context);
    Output("state", state)
        .set(is_own(own, id) ? own.self() : existing(own.find(id), no_entity, id));
  });
}

ft_status ft_context_get_entity(ft_context* context, ft_id id, const ft_entity** entity) {
  return guarded([&] {
    BehaviorContext& own = context_of(context);
    const ft_entity*& answer = required("entity", entity);
    answer = make_answer(is_own(own, id) ? own.spec() : existing(own.find_spec(id), no_entity, id));
  });
}

ft_status ft_context_mass_data(ft_context* context, ft_mass_data* data) {
  return guarded([&] {
    const BehaviorContext& own = context_of(context);
    Output("data", data).set(own.mass_data());
  });
}

ft_status ft_context_bounds(ft_context* context, ft_area* bounds) {
  return guarded([&] {
    const BehaviorContext& own = context_of(context);
    Output("bounds", bounds).set(own.bounds());
  });
}

ft_status ft_context_joint(ft_context* context, ft_id id, const ft_joint** joint) {
  return guarded([&] {
    const BehaviorContext& own = context_of(context);
    const ft_joint*& answer = required("joint", joint);
    answer = make_answer(existing(own.joint(id), "its entity has no joint", id));
  });
}

ft_status ft_context_joint_states(ft_context* context, ft_buffer* states) {
  return list<ft_joint_state>(context, &BehaviorContext::joints, "states", states);
}

ft_status ft_context_contacts(ft_context* context, ft_buffer* contacts) {
  return list<ft_collision>(context, &BehaviorContext::contacts, "contacts", contacts);
}

ft_status ft_context_hits(ft_context* context, ft_buffer* hits) {
  return list<ft_collision>(context, &BehaviorContext::hits, "hits", hits);
}

ft_status ft_context_impacts(ft_context* context, ft_buffer* impacts) {
  return list<ft_collision>(context, &BehaviorContext::impacts, "impacts", impacts);
}

ft_status ft_context_ends(ft_context* context, ft_buffer* ends) {
  return list<ft_collision>(context, &BehaviorContext::ends, "ends", ends);
}

ft_status ft_context_messages(ft_context* context, ft_buffer* messages) {
  return list<ft_message>(context, &BehaviorContext::messages, "messages", messages);
}

ft_status ft_context_send(ft_context* context, ft_id receiver, const ft_message* message) {
  return guarded(
      [&] { context_of(context).send(receiver, read_required<Message>("message", message)); });
}

ft_status ft_context_apply(ft_context* context, const ft_action* action) {
  return guarded([&] {
    BehaviorContext& own = context_of(context);
    with_action(action, [&](const Action& read) { own.apply(read); });
  });
}

ft_status ft_context_spawn(ft_context* context, const ft_entity* entity, ft_id* id) {
  return guarded([&] {
    BehaviorContext& own = context_of(context);
    set_if_wanted(id, with_argument<EntitySpec>("entity", entity,
                                                [&](const auto& spec) { return own.spawn(spec); }));
  });
}

ft_status ft_context_add_joint(ft_context* context, const ft_joint* joint, ft_id* id) {
  return guarded([&] {
    BehaviorContext& own = context_of(context);
    set_if_wanted(id, with_argument<JointSpec>(
                          "joint", joint, [&](const auto& spec) { return own.add_joint(spec); }));
  });
}

ft_status ft_context_report(ft_context* context, uint32_t code, double value) {
  return guarded([&] { context_of(context).report(code, value); });
}

ft_status ft_context_sleep(ft_context* context) {
  return guarded([&] { context_of(context).sleep(); });
}

ft_status ft_context_sleep_until(ft_context* context, int64_t tick) {
  return guarded([&] { context_of(context).sleep_until(tick); });
}
