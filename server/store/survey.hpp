#pragma once

#include "store/database.hpp"
#include "store/manifest.hpp"

namespace foretick::server {

/// What a folder holds, by its manifest and its database together.
struct Survey {
  std::vector<StoredWorld> worlds{};  ///< Each has a name of its own, that a caller can use.
  Listings listings{};                ///< What the manifest should now say.
  bool found_new_damage = false;
};

/// A world that the manifest lacks is taken as it is found. One of which the database has less than
/// was acknowledged, or only a part, is damaged.
[[nodiscard]] Survey survey_of(const Catalog& catalog, Listings listings);

}  // namespace foretick::server
