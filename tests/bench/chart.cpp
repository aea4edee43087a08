#include "chart.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "report.hpp"

namespace foretick::bench {
namespace {

constexpr std::size_t panels_across = 3;
constexpr std::size_t panel_width = 290;
constexpr std::size_t panel_height = 92;
constexpr std::size_t heading_height = 44;
constexpr std::size_t line_height = 18;
constexpr double longest_bar = 140;

/// One case: Foretick's time, and then its peers'.
struct Panel {
  std::string title;
  std::vector<PeerTime> bars;
};

std::string escaped(const std::string& text) {
  std::string safe;
  for (const char letter : text) {
    safe += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : std::string(1, letter);
  }
  return safe;
}

void read_panels(const std::filesystem::path& report, std::vector<Panel>& panels) try {
  std::ifstream file(report);
  const auto json = nlohmann::json::parse(file);
  for (const auto& row : json.at("rows")) {
    if (!row.contains("peers")) {
      continue;
    }
    Panel panel{row.at("name"), {{"Foretick", row.at("measured").at("value")}}};
    for (const auto& peer : row.at("peers")) {
      const std::string name = peer.at("name");
      panel.bars.push_back({name.substr(0, name.find(',')), peer.at("ms")});
    }
    panels.push_back(std::move(panel));
  }
} catch (const nlohmann::json::exception& error) {
  throw std::runtime_error(report.string() + " is not the output of --json: " + error.what());
}

void print_panel(std::ostream& out, const Panel& panel) {
  out << R"(<text font-weight="bold">)" << escaped(panel.title) << "</text>\n";

  const double slowest = std::ranges::max(panel.bars, {}, &PeerTime::ms).ms;
  for (std::size_t i = 0; i < panel.bars.size(); ++i) {
    const auto& [name, ms] = panel.bars[i];
    const std::size_t y = (i + 1) * line_height;
    const double length = std::max(1.0, longest_bar * ms / slowest);
    out << R"(<text y=")" << y << R"(">)" << escaped(name) << R"(</text><rect x="66" y=")" << y - 11
        << R"(" width=")" << rounded(length) << R"(" height="13" fill=")"
        << (i == 0 ? "#0b6bcb" : "#a3abb5") << R"("/><text x=")" << rounded(71 + length)
        << R"(" y=")" << y << R"(">)" << rounded(ms) << " ms</text>\n";
  }
}

}  // namespace

void print_chart(std::ostream& out, std::span<const std::filesystem::path> reports) {
  std::vector<Panel> panels;
  for (const std::filesystem::path& report : reports) {
    read_panels(report, panels);
  }

  const std::size_t lines = (panels.size() + panels_across - 1) / panels_across;
  out << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << panels_across * panel_width
      << R"(" height=")" << heading_height + lines * panel_height
      << R"(" font-family="sans-serif" font-size="12" fill="#1f2328">)" << '\n'
      << R"(<rect width="100%" height="100%" fill="white"/>)" << '\n'
      << R"(<text x="12" y="24" font-size="14">Time on one thread. Shorter is better, )"
      << "and each case has its own scale.</text>\n";

  for (std::size_t i = 0; i < panels.size(); ++i) {
    out << R"(<g transform="translate()" << 12 + i % panels_across * panel_width << ' '
        << heading_height + 12 + i / panels_across * panel_height << ")\">\n";
    print_panel(out, panels[i]);
    out << "</g>\n";
  }
  out << "</svg>\n";
}

}  // namespace foretick::bench
