#pragma once

// A small game whose rules are in tests/plugins.

#include "service/client.hpp"

namespace foretick::server {

inline std::vector<Plugin> plugins(std::initializer_list<std::string> names) {
  std::vector<std::filesystem::path> files;
  for (const std::string& name : names) {
    files.emplace_back(TEST_PLUGINS "/" + name + ".so");
  }
  return load_plugins(files);
}

/// Two carts, far apart.
inline const std::string carts = R"({
  "kinds": {"cart": {"shape": {"circle": {"radius": 1}}, "behaviors": [{"custom": {"name": "cart"}}]}},
  "entities": [{"kind": "cart"}, {"kind": "cart", "position": [0, 10]}]})";

/// From the source with the cart's number, and named for its tick.
inline std::string throttle(Tick tick, EntityId cart, int value, std::uint32_t revision = 0) {
  std::ostringstream json;
  json << R"({"tick": )" << tick << R"(, "source": )" << cart << R"(, "sequence": )" << tick
       << R"(, "revision": )" << revision << R"(, "set_input": {"id": )" << cart
       << R"(, "values": {"throttle": )" << value << "}}}";
  return json.str();
}

}  // namespace foretick::server
