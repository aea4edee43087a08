#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

#include "dynamics/solver/contact_solver.hpp"
#include "math/parallel.hpp"
#include "solver/manifolds.hpp"

namespace foretick::detail {
namespace {

struct Scene {
  std::vector<SolverBody> bodies{{.velocity = {0.5, 0}}};  ///< The first is immovable.
  std::vector<PlainManifold> contacts;
  std::vector<SolverMotion> motions;
};

class SceneMaker {
 public:
  /// Groups of every tier, with and without overlaps and blows. One is large enough to be solved in
  /// parallel, and each has a hub, which in the larger ones runs out of colours.
  Scene varied_scene() {
    Scene scene;
    add_group(scene, 3000, 1, true);
    for (const double mass_ratio : {1, 10, 50, 1000}) {
      add_group(scene, 2, mass_ratio, false);
      add_group(scene, 30, mass_ratio, true);
      add_group(scene, 200, mass_ratio, false);
    }
    return scene;
  }

  void add_group(Scene& scene, std::uint32_t size, double mass_ratio, bool overlaps) {
    const auto hub = static_cast<std::uint32_t>(scene.bodies.size());
    for (std::uint32_t index = 0; index < size; ++index) {
      const double inverse_mass = between(1, 2) / (index % 2 == 0 ? mass_ratio : 1);
      scene.bodies.push_back({vector(),
                              between(-1, 1),
                              {0, -10},
                              between(-1, 1),
                              inverse_mass,
                              6 * inverse_mass,
                              between(0.2, 0.5),
                              between(0, 3)});

      const std::uint32_t body = hub + index;
      if (index % 7 == 0) {
        scene.contacts.push_back(contact(body, 0, overlaps));
      }
      if (index > 0) {
        scene.contacts.push_back(contact(body - 1, body, overlaps));
      }
      if (index % 3 == 2) {
        scene.contacts.push_back(contact(hub, body, false));
      }
    }
  }

 private:
  double between(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  Vec2 vector() { return {between(-0.5, 0.5), between(-0.5, 0.5)}; }

  PlainManifold::Point point() {
    return {vector(), vector(), between(-0.02, 0.02), static_cast<float>(between(0, 0.1))};
  }

  PlainManifold contact(std::uint32_t a, std::uint32_t b, bool overlaps) {
    const Vec2 direction = vector();
    return {.a = a,
            .b = b,
            .normal = direction / length(direction),
            .friction = between(0, 1),
            .restitution = between(0, 1) < 0.1 ? 0.5 : 0,
            .overlap = overlaps ? between(0, 0.1) : 0,
            .parting_speed = between(1, 3),
            .count = between(0, 1) < 0.5 ? 1U : 2U,
            .points = {point(), point()}};
  }

  std::mt19937_64 random_{7};
};

Scene solved(Scene scene) {
  // One solver serves every test, since what it has done before must not matter either.
  static ContactSolver solver;
  scene.motions = solve(solver, scene.bodies, scene.contacts, 1.0 / 60);
  return scene;
}

/// Everything that the solver wrote, by contact, in the given units.
std::vector<std::uint64_t> bits(const Scene& scene, double length_unit = 1, double mass_unit = 1) {
  std::vector<std::uint64_t> all;
  const auto add = [&](std::initializer_list<double> values, double unit) {
    for (const double value : values) {
      EXPECT_FALSE(std::isnan(value));
      all.push_back(std::bit_cast<std::uint64_t>(value / unit));
    }
  };

  for (const PlainManifold& contact : scene.contacts) {
    add({contact.impulse}, length_unit * mass_unit);
    const Constraint& result = contact.solved;
    add({result.spring_depth, result.points[0].impulse, result.points[1].impulse,
         result.tangent.impulse},
        length_unit);
    for (const SolverMotion& motion : {scene.motions[contact.a], scene.motions[contact.b]}) {
      add({motion.displacement.x, motion.displacement.y}, length_unit);
      add({motion.velocity.x, motion.velocity.y}, length_unit);
      add({motion.turn, motion.spin, motion.pushed ? 1.0 : 0.0}, 1);
    }
  }
  return all;
}

Scene scaled(Scene scene, double length_unit, double mass_unit) {
  for (SolverBody& body : scene.bodies) {
    body.velocity = length_unit * body.velocity;
    body.acceleration = length_unit * body.acceleration;
    body.thickness *= length_unit;
    body.height *= length_unit;
    body.inverse_mass /= mass_unit;
    body.inverse_inertia /= mass_unit * length_unit * length_unit;
  }

  for (PlainManifold& contact : scene.contacts) {
    contact.overlap *= length_unit;
    contact.parting_speed *= length_unit;
    for (PlainManifold::Point& point : contact.points) {
      point.arm_a = length_unit * point.arm_a;
      point.arm_b = length_unit * point.arm_b;
      point.separation *= length_unit;
      point.impulse *= static_cast<float>(length_unit);
    }
  }
  return scene;
}

class SameBits : public testing::Test {
 protected:
  SceneMaker maker;
  Scene scene = maker.varied_scene();
  std::vector<std::uint64_t> expected = bits(solved(scene));
};

TEST_F(SameBits, OnAnyNumberOfThreads) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 8);
  for (const int threads : {1, 2, 8}) {
    Arena(threads).run([&] { EXPECT_TRUE(bits(solved(scene)) == expected) << threads; });
  }
}

TEST_F(SameBits, OnEveryVectorTarget) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(bits(solved(scene)) == expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_F(SameBits, WithBodiesRenumbered) {
  std::vector<std::uint32_t> numbers(scene.bodies.size());
  std::iota(numbers.begin(), numbers.end(), 0U);
  std::shuffle(numbers.begin(), numbers.end(), std::mt19937(3));

  Scene renumbered = scene;
  for (std::size_t body = 0; body < numbers.size(); ++body) {
    renumbered.bodies[numbers[body]] = scene.bodies[body];
  }
  for (PlainManifold& contact : renumbered.contacts) {
    contact.a = numbers[contact.a];
    contact.b = numbers[contact.b];
  }
  EXPECT_TRUE(bits(solved(renumbered)) == expected);
}

TEST_F(SameBits, AloneOrAmongOtherGroups) {
  for (const double mass_ratio : {1, 100}) {
    for (const bool overlaps : {false, true}) {
      Scene alone;
      SceneMaker().add_group(alone, 150, mass_ratio, overlaps);

      Scene crowded = scene;
      SceneMaker().add_group(crowded, 150, mass_ratio, overlaps);
      crowded = solved(crowded);
      crowded.contacts.erase(crowded.contacts.begin(),
                             crowded.contacts.begin() + std::ssize(scene.contacts));

      EXPECT_TRUE(bits(crowded) == bits(solved(alone))) << mass_ratio << ' ' << overlaps;
    }
  }
}

TEST_F(SameBits, InOtherUnits) {
  EXPECT_TRUE(bits(solved(scaled(scene, 0x1p20, 0x1p60)), 0x1p20, 0x1p60) == expected);
  EXPECT_TRUE(bits(solved(scaled(scene, 0x1p-14, 0x1p-40)), 0x1p-14, 0x1p-40) == expected);
}

}  // namespace
}  // namespace foretick::detail
