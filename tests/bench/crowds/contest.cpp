#include "crowds/contest.hpp"

#include <algorithm>
#include <limits>

#include "race.hpp"
#include "scenes.hpp"

namespace foretick::bench {
namespace {

constexpr int ticks_per_stretch = 10;
constexpr int most_plays = 3;

struct Engine {
  std::string name{};
  std::function<void()> step{};
  std::function<std::vector<EntityState>()> states{};
  std::function<StageTimes()> stages = [] { return StageTimes{}; };
};

/// All that is kept of an engine from one play to the next.
struct Scorecard {
  std::string engine;
  std::vector<double> tick_ms;
  std::vector<StageTimes> stages;
  Audit audit;

  Scorecard(std::string name, const workloads::Crowd& crowd, int ticks)
      : engine(std::move(name)),
        tick_ms(static_cast<std::size_t>(ticks), std::numeric_limits<double>::infinity()),
        stages(tick_ms.size()),
        audit(crowd) {}

  [[nodiscard]] Showing showing() const { return {engine, tick_ms, audit.work()}; }
};

Engine engine_of(Peer& peer) {
  return {peer.name(), [&peer] { peer.step(); }, [&peer] { return peer.states(); }};
}

/// Foretick, then each Chipmunk, then Box2D.
std::vector<Engine> line_up(World& world, const Peers& peers) {
  std::vector<Engine> engines{{"Foretick", [&world] { world.step(); },
                               [&world] { return world.states(); },
                               [&world] { return world.stats().ms; }}};
  for (const auto& peer : peers.chipmunk) {
    engines.push_back(engine_of(*peer));
  }
  if (peers.box2d) {
    engines.push_back(engine_of(*peers.box2d));
  }
  return engines;
}

void time_tick(const Engine& engine, std::size_t tick, Scorecard& card) {
  const double ms = time_once(engine.step, Clock::thread);
  if (ms < card.tick_ms[tick]) {
    card.tick_ms[tick] = ms;
    card.stages[tick] = engine.stages();
  }
}

class Referee {
 public:
  Referee(const Contest& contest, int ticks) : contest_(&contest), ticks_(ticks) {}

  /// Only the first play is audited, since the others repeat it.
  void play() {
    World world = make_world(contest_->crowd.workload, one_thread);
    const Peers peers = contest_->make_peers(contest_->crowd.workload);
    const std::vector<Engine> engines = line_up(world, peers);
    has_box2d_ = peers.box2d != nullptr;

    const bool is_first = cards_.empty();
    for (const Engine& engine : engines) {
      for (int tick = 0; tick < contest_->untimed_ticks; ++tick) {
        engine.step();
      }
      if (is_first) {
        cards_.emplace_back(engine.name, contest_->crowd, ticks_).audit.start_from(engine.states());
      }
    }

    for (int start = 0; start < ticks_; start += ticks_per_stretch) {
      for (std::size_t i = 0; i < engines.size(); ++i) {
        play_stretch(engines[i], start, is_first, cards_[i]);
      }
    }
  }

  [[nodiscard]] Playthrough outcome() const {
    Playthrough outcome{cards_.front().showing(), cards_.front().stages};
    std::span<const Scorecard> peers = std::span(cards_).subspan(1);
    if (has_box2d_) {
      outcome.box2d = peers.back().showing();
      peers = peers.first(peers.size() - 1);
    }
    if (!peers.empty()) {
      const auto mean_ms = [](const Scorecard& card) { return mean(card.tick_ms); };
      outcome.chipmunk = std::ranges::min_element(peers, {}, mean_ms)->showing();
    }
    return outcome;
  }

 private:
  void play_stretch(const Engine& engine, int start, bool audited, Scorecard& card) const {
    const int end = std::min(start + ticks_per_stretch, ticks_);
    for (int tick = start; tick < end; ++tick) {
      time_tick(engine, static_cast<std::size_t>(tick), card);
    }
    if (audited) {
      card.audit.sample(engine.states(), contest_->untimed_ticks + end);
    }
  }

  const Contest* contest_;
  int ticks_;
  bool has_box2d_ = false;
  std::vector<Scorecard> cards_;
};

}  // namespace

double Showing::mean_ms() const { return mean(tick_ms); }

std::size_t Showing::slowest_tick() const {
  return static_cast<std::size_t>(std::ranges::max_element(tick_ms) - tick_ms.begin());
}

Playthrough hold(const Contest& contest, const Run& run) {
  Referee referee(contest, std::min(contest.crowd.ticks, run.max_ticks));
  for (int play = 0; play < std::min(run.rounds, most_plays); ++play) {
    referee.play();
  }
  return referee.outcome();
}

}  // namespace foretick::bench
