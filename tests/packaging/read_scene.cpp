// Predicts from a scene's text, and catches an error that crosses both libraries.

#include <foretick/io/scene.hpp>

#include <chrono>
#include <cmath>

int main() {
  const foretick::io::Scene scene = foretick::io::parse_scene(
      R"({"entities": [{"id": 1, "shape": {"circle": {"radius": 1}}, "velocity": [3, 0]}]})");
  if (std::abs(scene.world.predict(1, std::chrono::seconds(2)).state->position.x - 6) > 1e-9) {
    return 1;
  }

  try {
    (void)foretick::io::parse_scene(R"({"entities": [{"shape": {"circle": {"radius": -1}}}]})");
  } catch (const foretick::Error& error) {
    return error.code() == foretick::ErrorCode::invalid_argument ? 0 : 1;
  }
  return 1;
}
