#include "store/manifest.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "foretick/error.hpp"
#include "output/log.hpp"

namespace foretick::server {
namespace {

/// It divides a sector, so a power cut tears no line.
constexpr std::size_t line_bytes = 128;

std::string blank_line() { return std::string(line_bytes - 1, ' ') + '\n'; }

std::string line_of(const Listing& listing) {
  const std::string fields = fmt::format(
      "{} {:016x} {:016x} {:016x} {:<65}", static_cast<char>(listing.standing),
      static_cast<std::uint64_t>(listing.key), static_cast<std::uint64_t>(listing.last_record),
      listing.memory_bytes, listing.name);
  return fmt::format("{} {:08x}\n", fields, checksum_of(fields));
}

/// Empty if it is blank or damaged.
std::optional<Listing> listing_in(const std::string& line) {
  char standing = 0;
  std::uint64_t key = 0;
  std::uint64_t last_record = 0;
  Listing listing;
  std::istringstream(line) >> std::hex >> standing >> key >> last_record >> listing.memory_bytes >>
      listing.name;
  listing.standing = static_cast<Standing>(standing);
  listing.key = static_cast<WorldKey>(key);
  listing.last_record = static_cast<std::int64_t>(last_record);
  return line_of(listing) == line ? std::optional(listing) : std::nullopt;
}

std::vector<std::string> lines_in(const std::filesystem::path& file) {
  std::vector<std::string> lines;
  std::ifstream stream(file, std::ios::binary);
  for (std::string line(line_bytes, 0); stream.read(line.data(), line_bytes).gcount() > 0;) {
    lines.push_back(line.substr(0, static_cast<std::size_t>(stream.gcount())));
  }
  return lines;
}

}  // namespace

Manifest::Manifest(const std::filesystem::path& file)
    : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644)) {
  if (descriptor_ < 0) {
    throw Error(ErrorCode::io_failure, file.string(),
                "cannot be written: " + std::generic_category().message(errno));
  }
  const std::vector<std::string> lines = lines_in(file);
  for (std::size_t place = 0; place < lines.size(); ++place) {
    const std::optional<Listing> listing = listing_in(lines[place]);
    if (listing && lines_.emplace(listing->key, Line{*listing, place}).second) {
      continue;
    }
    blank_places_.push_back(place);
    if (lines[place] != blank_line()) {
      log_warning(fmt::format("{}: line {} is damaged, so its world is taken as it is found",
                              file.string(), place + 1));
      write(place, blank_line());
    }
  }
}

Manifest::~Manifest() {
  sync();
  close(descriptor_);
}

Listings Manifest::read(const std::filesystem::path& file) {
  Listings listings;
  for (const std::string& line : lines_in(file)) {
    if (const std::optional<Listing> listing = listing_in(line)) {
      listings.emplace(listing->key, *listing);
    }
  }
  return listings;
}

Listings Manifest::listings() const {
  const std::scoped_lock lock(mutex_);
  Listings listings;
  for (const auto& [key, line] : lines_) {
    listings.emplace(key, line.listing);
  }
  return listings;
}

void Manifest::set(const Listing& listing) {
  const std::scoped_lock lock(mutex_);
  const auto [found, is_new] = lines_.try_emplace(listing.key, Line{{}, lines_.size()});
  Line& line = found->second;
  if (is_new && !blank_places_.empty()) {
    line.place = blank_places_.back();
    blank_places_.pop_back();
  }
  if (line.listing != listing) {
    line.listing = listing;
    write(line.place, line_of(listing));
  }
}

void Manifest::note_record(WorldKey world, std::int64_t number, std::size_t memory_bytes) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = lines_.find(world); found != lines_.end()) {
    Line& line = found->second;
    line.listing.last_record = number;
    line.listing.memory_bytes = memory_bytes;
    write(line.place, line_of(line.listing));
  }
}

void Manifest::forget(WorldKey world) {
  const std::scoped_lock lock(mutex_);
  if (const auto line = lines_.extract(world)) {
    write(line.mapped().place, blank_line());
    blank_places_.push_back(line.mapped().place);
  }
}

void Manifest::sync() {
  const std::scoped_lock lock(mutex_);
  is_synced_ = is_synced_ || fdatasync(descriptor_) == 0;
}

void Manifest::mark_deleted(WorldKey world) {
  const std::scoped_lock lock(mutex_);
  const auto found = lines_.find(world);
  if (found == lines_.end()) {
    return;
  }
  Line& line = found->second;
  Listing deleted = line.listing;
  deleted.standing = Standing::deleted;

  const bool is_written = write(line.place, line_of(deleted));
  if (is_written && fdatasync(descriptor_) == 0) {
    line.listing = deleted;
    return;
  }
  const std::string reason = std::generic_category().message(errno);
  const bool is_undone =
      !is_written || (write(line.place, line_of(line.listing)) && fdatasync(descriptor_) == 0);
  throw Error(ErrorCode::io_failure, "", refusal_text(reason, !is_undone));
}

bool Manifest::write(std::size_t place, const std::string& text) {
  is_synced_ = false;
  return pwrite(descriptor_, text.data(), text.size(), static_cast<off_t>(place * line_bytes)) ==
         std::ssize(text);
}

}  // namespace foretick::server
