#include "context.hpp"

#include <thread>

#include "methods.hpp"

namespace foretick::python {
namespace {

struct Loan {
  BehaviorContext* context = nullptr;  ///< Null after the turn, and during a call.
  std::thread::id thread{};
};

/// Has a loan's context for one call. A stop check may run inside that, and must not make another.
class Borrowed {
 public:
  explicit Borrowed(nb::handle self) : loan_(nb::cast<Loan&>(self)) {
    if (loan_.context == nullptr || loan_.thread != std::this_thread::get_id()) {
      throw Error(ErrorCode::invalid_argument, "",
                  "a behaviour's context works only during its turn, and on its thread");
    }
    context_ = std::exchange(loan_.context, nullptr);
  }

  ~Borrowed() { loan_.context = context_; }
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;

  [[nodiscard]] BehaviorContext& context() const { return *context_; }

 private:
  Loan& loan_;
  BehaviorContext* context_ = nullptr;
};

/// For calls that are over in less time than giving up the interpreter's lock takes.
struct Quick {
  template <class>
  static void use(nb::handle self, const auto& work) {
    const Borrowed borrowed(self);
    work(borrowed.context());
  }
};

/// For calls that may wait for another of the engine's threads, which may need that lock.
struct Patient {
  template <class>
  static void use(nb::handle self, const auto& work) {
    const Borrowed borrowed(self);
    run_released([&] { work(borrowed.context()); });
  }
};

void set_state(BehaviorContext& context, const std::vector<double>& numbers) {
  context.state() = numbers;
}

void bind_self(const Methods<Quick>& quick, const Methods<Patient>& patient) {
  quick.add("tick", &BehaviorContext::tick);
  quick.add("dt", &BehaviorContext::dt);
  quick.add("self", &BehaviorContext::self);
  quick.add("user_data", &BehaviorContext::user_data);
  quick.add("state", &BehaviorContext::state);
  quick.add("set_state", set_state, {"state"});
  quick.add("input", &BehaviorContext::input, {"name"});
  quick.add("gravity", &BehaviorContext::gravity);
  quick.add("random", &BehaviorContext::random);
  quick.add("spec", &BehaviorContext::spec);
  quick.add("mass_data", &BehaviorContext::mass_data);
  quick.add("bounds", &BehaviorContext::bounds);

  patient.add("hits", &BehaviorContext::hits);
  patient.add("impacts", &BehaviorContext::impacts);
  patient.add("ends", &BehaviorContext::ends);
  patient.add("contacts", &BehaviorContext::contacts);
  patient.add("messages", &BehaviorContext::messages);
  patient.add("joints", &BehaviorContext::joints);
  patient.add("joint", &BehaviorContext::joint, {"id"});
}

void bind_others(const Methods<Patient>& patient) {
  patient.add("find", &BehaviorContext::find, {"id"});
  patient.add("find_spec", &BehaviorContext::find_spec, {"id"});
  patient.add("at", &BehaviorContext::at, {"point"});
  patient.add("overlapping", &BehaviorContext::overlapping);
  patient.add("nearest", &BehaviorContext::nearest);
  patient.add("cast_ray", &BehaviorContext::cast_ray);
  patient.add("cast_shape", &BehaviorContext::cast_shape);
}

void bind_changes(const Methods<Quick>& quick, const Methods<Patient>& patient) {
  quick.add("set_position", &BehaviorContext::set_position, {"position"});
  quick.add("set_velocity", &BehaviorContext::set_velocity, {"velocity"});
  quick.add("set_angle", &BehaviorContext::set_angle, {"angle"});
  quick.add("set_angular_velocity", &BehaviorContext::set_angular_velocity, {"angular_velocity"});
  quick.add("apply_force", &BehaviorContext::apply_force, {"force"});
  quick.add("destroy", &BehaviorContext::destroy);
  quick.add("sleep", &BehaviorContext::sleep);
  quick.add("sleep_until", &BehaviorContext::sleep_until, {"tick"});
  quick.add("report", &BehaviorContext::report, {"code", "value"});
  quick.add("send", &BehaviorContext::send, {"receiver"});

  patient.add("walk", &BehaviorContext::walk, {"speed"});
  patient.add("jump", &BehaviorContext::jump, {"speed"});
  patient.add("drop", &BehaviorContext::drop);
  patient.add("apply", &BehaviorContext::apply);
  patient.add("spawn", &BehaviorContext::spawn);
  patient.add("add_joint", &BehaviorContext::add_joint);
  patient.add("set_joint", &BehaviorContext::set_joint);
  patient.add("remove_joint", &BehaviorContext::remove_joint, {"id"});
}

}  // namespace

LentContext::LentContext(BehaviorContext& context)
    : object_(nb::cast(Loan{&context, std::this_thread::get_id()})) {}

LentContext::~LentContext() { nb::inst_ptr<Loan>(object_)->context = nullptr; }

void bind_context(nb::module_& module) {
  const nb::class_<Loan> type(module, "Context");
  const Methods<Quick> quick(type);
  const Methods<Patient> patient(type);
  bind_self(quick, patient);
  bind_others(patient);
  bind_changes(quick, patient);
}

}  // namespace foretick::python
