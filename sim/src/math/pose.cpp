#include "math/pose.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numbers>

namespace foretick::detail {
namespace {

// A quarter turn as a sum of parts. All but the last have 22 bits or fewer, so their products
// with a count of quarter turns below 2^31 are exact.
constexpr std::array quarter_turn_parts = {0x1.921fb0p+0, 0x1.5110b0p-22, 0x1.184698p-44,
                                           0x1.3198a2e037073p-69};
constexpr double largest_exact_angle = 3e9;

constexpr std::size_t series_terms = 8;

/// Taylor coefficients -1/n!, 1/(n + 2)!, ... from n = `first_power`, highest power first.
constexpr std::array<double, series_terms> taylor_series(int first_power) {
  std::array<double, series_terms> terms{};
  double signed_factorial = 1;
  int power = first_power;
  for (std::size_t i = series_terms; i-- > 0; power += 2) {
    signed_factorial *= -power * (power - 1);
    terms[i] = 1 / signed_factorial;
  }
  return terms;
}

double evaluate(const std::array<double, series_terms>& terms, double square) {
  double sum = 0;
  for (const double term : terms) {
    sum = (sum + term) * square;
  }
  return sum;
}

/// For angles within an eighth of a turn of zero.
Rotation small_rotation(double angle) {
  static constexpr auto cosine = taylor_series(2);
  static constexpr auto sine = taylor_series(3);
  const double square = angle * angle;
  return {1 + evaluate(cosine, square), angle + angle * evaluate(sine, square)};
}

}  // namespace

Rotation rotation_of(double angle) {
  if (angle == 0) {
    return {};
  }
  if (std::abs(angle) > largest_exact_angle) {
    angle = std::fmod(angle, 2 * std::numbers::pi);  // fmod is exact, so it is the same everywhere.
  }

  const auto quarters =
      static_cast<std::int64_t>(angle * (2 / std::numbers::pi) + std::copysign(0.5, angle));
  for (const double part : quarter_turn_parts) {
    angle -= static_cast<double>(quarters) * part;
  }

  const Rotation rest = small_rotation(angle);
  switch (static_cast<std::uint64_t>(quarters) % 4) {
    case 0:
      return rest;
    case 1:
      return {-rest.sin, rest.cos};
    case 2:
      return {-rest.cos, -rest.sin};
    default:
      return {rest.sin, -rest.cos};
  }
}

double heading_of(Vec2 vector) {
  const double larger = std::max(std::abs(vector.x), std::abs(vector.y));
  if (larger == 0) {
    return 0;
  }

  // Halve the angle, which is within an eighth of a turn, until a short series is enough.
  constexpr int halvings = 3;
  double tangent = std::min(std::abs(vector.x), std::abs(vector.y)) / larger;
  for (int i = 0; i < halvings; ++i) {
    tangent /= 1 + std::sqrt(1 + tangent * tangent);
  }
  double sum = 0;
  for (int power = 17; power > 0; power -= 2) {
    sum = 1.0 / power - tangent * tangent * sum;
  }
  double angle = (1 << halvings) * tangent * sum;

  angle = std::abs(vector.y) > std::abs(vector.x) ? std::numbers::pi / 2 - angle : angle;
  angle = vector.x < 0 ? std::numbers::pi - angle : angle;
  return vector.y < 0 ? -angle : angle;
}

}  // namespace foretick::detail
