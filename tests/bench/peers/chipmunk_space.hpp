#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "workloads/workloads.hpp"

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
};

/// A workload in Chipmunk.
class ChipmunkSpace {
 public:
  ChipmunkSpace(const workloads::Workload& workload, const ChipmunkSettings& settings);
  ~ChipmunkSpace();

  ChipmunkSpace(const ChipmunkSpace&) = delete;
  ChipmunkSpace& operator=(const ChipmunkSpace&) = delete;

  void step();
  void use_hash(const SpatialHash& hash);

  /// Such as "Chipmunk, tree".
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Only the positions are filled in.
  [[nodiscard]] std::vector<EntityState> states() const;

  /// The contacts that have begun between entities.
  [[nodiscard]] std::size_t contacts_begun() const { return contacts_begun_; }

 private:
  void add_entity(const EntitySpec& entity, bool wraps);
  void add_walls();

  cpSpace* space_;
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
  std::vector<std::string> layers_;
  std::string name_ = "Chipmunk, tree";
  double side_;
  double tick_seconds_;
  std::size_t contacts_begun_ = 0;
};

}  // namespace foretick::bench
