#include "peers/box2d_shots.hpp"
#include "peers/box2d_world.hpp"

namespace foretick::bench {

std::unique_ptr<Box2dWorld> Box2dWorld::make(const workloads::Workload& /*workload*/,
                                             int /*substeps*/, Features /*features*/) {
  return nullptr;
}

std::unique_ptr<Box2dShots> Box2dShots::make(const World& /*world*/) { return nullptr; }

}  // namespace foretick::bench
