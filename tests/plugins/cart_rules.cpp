#include <foretick/plugin.hpp>

#ifndef CART_VERSION
#define CART_VERSION 1
#endif

namespace {

/// Moves along x at its "throttle" input times the rules' version.
void cart(foretick::BehaviorContext& context) {
  context.set_velocity({CART_VERSION * context.input("throttle"), 0});
}

foretick::GameRules cart_rules() {
  return {.name = "carts", .version = std::to_string(CART_VERSION), .behaviors = {{"cart", cart}}};
}

}  // namespace

FORETICK_PLUGIN(cart_rules);
