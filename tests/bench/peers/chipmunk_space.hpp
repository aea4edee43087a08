#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "peers/peer.hpp"
#include "peers/seekers.hpp"

struct cpBody;
struct cpShape;
struct cpSpace;

namespace foretick::bench {

struct SpatialHash {
  double cell_size = 0;
  int cells = 0;
};

struct ChipmunkSettings {
  int iterations = 10;
  std::optional<SpatialHash> hash{};  ///< Default: the bounding box tree.
  Features features = Features::bare;
};

/// A workload in Chipmunk.
class ChipmunkSpace final : public Peer {
 public:
  ChipmunkSpace(const workloads::Workload& workload, const ChipmunkSettings& settings);
  ~ChipmunkSpace() override;

  void use_hash(const SpatialHash& hash);

  void step() override;
  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] std::vector<EntityState> states() const override;
  [[nodiscard]] std::size_t contacts_begun() const override { return contacts_begun_; }

 private:
  void add_entity(const EntitySpec& entity, bool wraps);
  void add_shapes(const EntitySpec& entity, cpBody* body);
  void add_walls();

  cpSpace* space_;
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
  LayerBits layers_;
  std::string name_ = "Chipmunk, tree";
  double side_;
  double tick_seconds_;
  double restitution_;
  std::vector<Seeker> seekers_;
  std::size_t contacts_begun_ = 0;
};

}  // namespace foretick::bench
