// Sets of custom behaviours.

#include "foretick/rules.hpp"

#include "callback.hpp"
#include "objects.hpp"
#include "status.hpp"
#include "turn.hpp"

using namespace foretick;
using namespace foretick::c;

ft_status ft_rules_create(ft_rules** rules) {
  return guarded([&] {
    ft_rules*& made = required("rules", rules);
    made = make_handle<RulesObject>();
  });
}

ft_status ft_rules_add(ft_rules* rules, const char* name, ft_behavior_function function,
                       void* user) {
  return guarded([&] {
    const Use<RulesObject> object("rules", rules);
    if (function == nullptr) {
      refuse("function", "is null");
    }

    object->behaviors.add(required_text("name", name), [function, user](BehaviorContext& context) {
      const Callback callback(Callback::Place::in_tick);
      const Turn turn(context);
      callback.check(function(turn.handle(), user));
    });
  });
}

ft_status foretick::add_to_rules(ft_rules* rules, const BehaviorRegistry& behaviors) noexcept {
  return guarded([&] { Use<RulesObject>("rules", rules)->behaviors.add(behaviors); });
}
