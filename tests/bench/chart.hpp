#pragma once

#include <filesystem>
#include <iosfwd>
#include <span>

namespace foretick::bench {

/// Draws, as SVG, each row of these JSON reports that was raced against peers.
void print_chart(std::ostream& out, std::span<const std::filesystem::path> reports);

}  // namespace foretick::bench
