#include "store/survey.hpp"

#include <fmt/core.h>

#include <set>

#include "output/text.hpp"

namespace foretick::server {
namespace {

const WorldRow* row_of(const Catalog& catalog, WorldKey world) {
  const auto found = catalog.worlds.find(world);
  return found != catalog.worlds.end() && found->second ? &*found->second : nullptr;
}

std::string damage_to(const Listing& listing, const WorldRow* row) {
  if (row == nullptr) {
    return "it is missing from the database's list of worlds";
  }
  if (row->name != listing.name) {
    return "the database's list of worlds has another name for it";
  }
  if (row->last_record < listing.last_record) {
    return fmt::format(
        "{} changes were acknowledged, and the database has only the first {}; to go on from "
        "those, stop the server and remove worlds.sqlite-manifest",
        listing.last_record, row->last_record);
  }
  return "";
}

/// Lists the worlds that only the database knows of, as after a crash or in a folder of 0.1.
void adopt_unlisted(const Catalog& catalog, Listings& listings) {
  std::set<std::string> names;
  for (const auto& [key, listing] : listings) {
    if (listing.standing != Standing::deleted) {
      names.insert(listing.name);
    }
  }

  for (const auto& [key, row] : catalog.worlds) {
    const auto listed = listings.find(key);
    if (listed != listings.end() && (listed->second.standing != Standing::deleted || !row ||
                                     row->name == listed->second.name)) {
      continue;
    }
    std::string name = row ? row->name : "";
    for (std::uint64_t tries = 0; !is_plain_name(name) || !names.insert(name).second; ++tries) {
      name = fmt::format("damaged-{}", static_cast<std::uint64_t>(key) + tries);
    }
    listings[key] = {key, name, row ? row->last_record : 0};
  }
}

}  // namespace

Survey survey_of(const Catalog& catalog, Listings listings) {
  if (!catalog.failure.empty() && listings.empty()) {
    throw Error(ErrorCode::damaged_data, "",
                "its list of worlds cannot be read: " + catalog.failure);
  }
  adopt_unlisted(catalog, listings);

  Survey survey{.listings = std::move(listings)};
  for (auto& [key, listing] : survey.listings) {
    if (listing.standing == Standing::deleted) {
      continue;
    }
    const WorldRow* row = row_of(catalog, key);
    const std::string damage = damage_to(listing, row);
    survey.worlds.push_back({key, listing.name, listing.memory_bytes, damage});
    if (damage.empty()) {
      listing.last_record = row->last_record;
    } else if (listing.standing == Standing::live) {
      survey.found_new_damage = true;
    }
    listing.standing = damage.empty() ? Standing::live : Standing::lost;
  }
  return survey;
}

}  // namespace foretick::server
