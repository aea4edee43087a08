#pragma once

#include <memory>
#include <shared_mutex>
#include <variant>

#include "foretick/timeline.hpp"
#include "methods.hpp"

namespace foretick::python {

/// What a Python `World`, `Timeline`, `Branch` or `Outlook` holds. It stays of one kind, and the
/// last two never change.
class Simulation {
 public:
  using Engine = std::variant<World, Timeline, Branch, Outlook>;

  explicit Simulation(Engine engine) : engine_(std::move(engine)) {}

  /// For `Methods`. Any number of threads have a const subject, or one has a subject to change.
  template <class Subject>
  static void use(nb::handle self, const auto& work) {
    auto& held = nb::cast<Simulation&>(self);
    held.run_locked(!std::is_const_v<Subject>, [&] {
      if constexpr (std::same_as<Subject, const Engine>) {
        work(held.engine_);
      } else {
        work(std::get<std::remove_const_t<Subject>>(held.engine_));
      }
    });
  }

  [[nodiscard]] const Branch& branch() const { return std::get<Branch>(engine_); }

 private:
  void run_locked(bool alone, const Work& work);

  Engine engine_;
  std::shared_timed_mutex mutex_;
};

using Held = std::shared_ptr<Simulation>;

Held hold(Simulation::Engine engine);

/// With the stop check that obeys Ctrl+C.
Held hold_new(World world);

/// That of a world keeps no future.
Outlook outlook_of(const Simulation::Engine& engine);

// Each adds its methods to the class.
void bind_reads(nb::handle type);
void bind_predictions(nb::handle type);
void bind_world(nb::handle type);
void bind_timeline(nb::handle type);

}  // namespace foretick::python
