#include <limits>

#include "behavior/actor.hpp"
#include "foretick/behavior_context.hpp"
#include "math/float_mode.hpp"
#include "math/range_check.hpp"
#include "state/joint_making.hpp"

namespace foretick {

using namespace detail;

namespace {

constexpr double largest_value = std::numeric_limits<double>::max();

Gait& gait_of(Actor& actor) {
  if (actor.profile().motion != Motion::character) {
    throw Error(ErrorCode::invalid_argument, "motion", "only a character can walk, jump or drop");
  }
  return actor.logic.gait;
}

/// Carries out a behaviour's action.
struct Applier {
  void operator()(const Withdraw& /*action*/) const {}
  void operator()(const Spawn& action) const { context.spawn(action.entity); }
  void operator()(const AddJoint& action) const { context.add_joint(action.joint); }
  void operator()(const SetJoint& action) const { context.set_joint(action); }
  void operator()(const RemoveJoint& action) const { context.remove_joint(action.id); }

  void operator()(const Destroy& action) const {
    check_is_own(action.id);
    context.destroy();
  }

  void operator()(const SetGravity& /*action*/) const {
    throw Error(ErrorCode::invalid_argument, "",
                "is for commands; a behaviour can set its own entity's gravity_scale");
  }

  void operator()(const Blast& action) const {
    const Blast blast = std::get<Blast>(checked(action));
    for (const Shove& shove : shoves_of(blast, actor.stage.rules, actor.lookout)) {
      actor.deeds.shoves.emplace_back(actor.id(), shove);
    }
  }

  template <class Edit>
  void operator()(Edit action) const {
    check_is_own(action.id);
    action.id = actor.id();
    actor.edit(checked(std::move(action)));
  }

  [[nodiscard]] Action checked(Action action) const {
    return check_action(std::move(action), 0, actor.stage.rules, actor.deeds.profiles).action;
  }

  void check_is_own(EntityId id) const {
    if (id != 0 && id != actor.id()) {
      throw Error(ErrorCode::invalid_argument, "id",
                  "must be 0 or the behaviour's own entity, not " + std::to_string(id) +
                      "; send that one a message");
    }
  }

  BehaviorContext& context;
  Actor& actor;
};

}  // namespace

Vec2 direction_of(double angle) {
  const StandardFloatMode mode;
  check_range("angle", angle, -largest_value, largest_value);
  const Rotation turn = rotation_of(angle);
  return {turn.cos, turn.sin};
}

double angle_of(Vec2 vector) {
  const StandardFloatMode mode;
  check_range("vector", vector, largest_value);
  return heading_of(vector);
}

Tick BehaviorContext::tick() const { return actor_.stage.tick; }
double BehaviorContext::dt() const { return actor_.stage.rules.dt; }

EntityState BehaviorContext::self() const {
  return state_of({&actor_.self.identity, &actor_.self.kinetics});
}

std::uint64_t BehaviorContext::user_data() const { return actor_.self.identity.user_data; }
Vec2 BehaviorContext::gravity() const { return actor_.stage.rules.settings.gravity; }

MassData BehaviorContext::mass_data() const {
  return mass_data_of({&actor_.self.identity, &actor_.self.kinetics});
}

Area BehaviorContext::bounds() const {
  return bounds_of(EntityView{&actor_.self.identity, &actor_.self.kinetics});
}

EntitySpec BehaviorContext::spec() const {
  EntitySpec spec = spec_of({&actor_.self.identity, &actor_.self.kinetics});
  describe_logic(actor_.logic, spec);
  return spec;
}

std::vector<double>& BehaviorContext::state() { return actor_.logic.states[actor_.behavior]; }

double BehaviorContext::input(const std::string& name) const {
  const auto found = actor_.logic.inputs.find(name);
  return found != actor_.logic.inputs.end() ? found->second : 0;
}

std::span<const Collision> BehaviorContext::hits() const { return actor_.logic.news.hits; }
std::span<const Collision> BehaviorContext::impacts() const { return actor_.logic.news.impacts; }
std::span<const Collision> BehaviorContext::ends() const { return actor_.logic.news.ends; }
std::vector<Collision> BehaviorContext::contacts() const { return actor_.lookout.own_contacts(); }
std::span<const Message> BehaviorContext::messages() const { return actor_.logic.inbox; }
double BehaviorContext::random() { return actor_.random(); }

std::optional<EntityState> BehaviorContext::find(EntityId id) {
  const EntityView entity = actor_.lookout.find(id);
  return entity ? std::optional(state_of(entity)) : std::nullopt;
}

std::optional<EntitySpec> BehaviorContext::find_spec(EntityId id) {
  const EntityView entity = actor_.lookout.find(id);
  return entity ? std::optional(spec_of(entity)) : std::nullopt;
}

std::vector<EntityId> BehaviorContext::at(Vec2 point, const QueryFilter& filter) {
  return actor_.lookout.at(point, filter);
}

std::vector<EntityId> BehaviorContext::overlapping(const PlacedShape& shape,
                                                   const QueryFilter& filter) {
  return actor_.lookout.overlapping(shape, filter);
}

std::vector<QueryHit> BehaviorContext::nearest(const Nearest& search, const QueryFilter& filter) {
  return actor_.lookout.nearest(search, filter);
}

std::optional<QueryHit> BehaviorContext::cast_ray(const Ray& ray, const QueryFilter& filter) {
  return actor_.lookout.cast_ray(ray, filter);
}

std::optional<QueryHit> BehaviorContext::cast_shape(const ShapeCast& cast,
                                                    const QueryFilter& filter) {
  return actor_.lookout.cast_shape(cast, filter);
}

void BehaviorContext::set_position(Vec2 position) {
  check_position("position", position);
  actor_.self.kinetics.position = position;
}

void BehaviorContext::set_velocity(Vec2 velocity) {
  check_velocity(velocity);
  actor_.set_velocity(velocity);
}

void BehaviorContext::set_angle(double angle) {
  check_angle(angle);
  actor_.self.kinetics.angle = angle;
}

void BehaviorContext::set_angular_velocity(double angular_velocity) {
  check_spin(angular_velocity);
  const Motion motion = actor_.profile().motion;
  if (motion == Motion::dynamic || motion == Motion::kinematic) {
    actor_.self.kinetics.spin = angular_velocity;
  }
}

void BehaviorContext::apply_force(Vec2 force) {
  check_range("force", force, max_push);
  check_velocity(dt() * actor_.profile().inverse_mass * force);
  if (actor_.profile().motion == Motion::dynamic) {
    actor_.deeds.loads.push_back({actor_.id(), force});
  }
}

void BehaviorContext::walk(double speed) {
  check_range("speed", speed, -max_speed, max_speed);
  gait_of(actor_).walk = speed;
}

void BehaviorContext::jump(double speed) {
  check_range("speed", speed, 0, max_speed);
  gait_of(actor_).jump = speed;
}

void BehaviorContext::drop() { gait_of(actor_).drop = true; }

void BehaviorContext::destroy() { actor_.end = Cause::behavior; }

void BehaviorContext::apply(const Action& action) {
  within_field(name_of(action), [&] { std::visit(Applier{*this, actor_}, action); });
}

void BehaviorContext::sleep() { actor_.sleep_until(no_alarm); }
void BehaviorContext::sleep_until(Tick tick) { actor_.sleep_until(tick); }

std::vector<JointState> BehaviorContext::joints() const {
  const Draft& world = actor_.commanded();
  const auto find = [&](EntityId id) { return world.find(id); };
  std::vector<JointState> states;
  for (const JointView view : world.joints_of(actor_.id())) {
    states.push_back(state_of(view, find, actor_.stage.rules.torus));
  }
  return states;
}

std::optional<JointSpec> BehaviorContext::joint(JointId id) const {
  const JointView view = actor_.commanded().find_joint(id);
  if (!view || std::ranges::count(view->ends(), actor_.id()) == 0) {
    return std::nullopt;
  }
  return spec_of(*view.joint);
}

JointId BehaviorContext::add_joint(const JointSpec& joint) {
  if (joint.id != 0) {
    throw Error(ErrorCode::invalid_argument, "id", "must be 0 for a joint that a behaviour adds");
  }
  return actor_.act_on_joint(AddJoint{joint});
}

void BehaviorContext::set_joint(const SetJoint& change) { actor_.act_on_joint(change); }
void BehaviorContext::remove_joint(JointId id) { actor_.act_on_joint(RemoveJoint{id}); }

EntityId BehaviorContext::spawn(const EntitySpec& entity) {
  if (entity.id != 0) {
    throw Error(ErrorCode::invalid_argument, "id",
                "must be 0 for an entity that a behaviour spawns");
  }
  std::shared_ptr<const Profile> profile = actor_.deeds.profiles.profile_for(entity);
  actor_.stage.rules.check_fits(*profile);
  check_kinetics(entity);
  return actor_.spawn(actor_.make_child(entity, std::move(profile)));
}

void BehaviorContext::report(std::uint32_t code, double value) {
  check_range("value", value, -largest_value, largest_value);
  actor_.deeds.events.push_back({.type = EventType::custom,
                                 .code = code,
                                 .a = actor_.id(),
                                 .point = actor_.self.kinetics.position,
                                 .value = value});
}

void BehaviorContext::send(EntityId receiver, Message message) {
  check_range("receiver", static_cast<double>(receiver), 1, static_cast<double>(id_limit - 1));
  check_range("type", static_cast<int>(message.type), 0, static_cast<int>(MessageType::destroy));
  check_range("amount", message.amount, -largest_value, largest_value);
  check_range("impulse", message.impulse, max_push);
  message.sender = actor_.id();
  actor_.deeds.letters.push_back({receiver, message});
}

}  // namespace foretick
