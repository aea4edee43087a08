#include <foretick/rules.hpp>

#include "workloads/custom_behaviors.hpp"

ft_status add_linked_rules(ft_rules* rules, const char* /*plugin*/) {
  return foretick::add_to_rules(rules, foretick::workloads::custom_behaviors());
}
