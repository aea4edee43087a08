# Two versions of one game's rules, and another game's.
foretick_add_rules(cart_rules cart_rules.cpp)
foretick_add_rules(faster_cart_rules cart_rules.cpp)
target_compile_definitions(faster_cart_rules PRIVATE CART_VERSION=2)
foretick_add_rules(idle_rules idle_rules.cpp)
foretick_add_rules(held_rules held_rules.cpp)

# Linking this builds them, and says where they are.
add_library(test_plugins INTERFACE)
add_dependencies(test_plugins cart_rules_plugin faster_cart_rules_plugin idle_rules_plugin)
target_compile_definitions(test_plugins INTERFACE TEST_PLUGINS="${CMAKE_CURRENT_BINARY_DIR}")
