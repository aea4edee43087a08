#include "dynamics/contacts/survey.hpp"

#include <algorithm>
#include <atomic>

#include "dynamics/contacts/arrival.hpp"
#include "dynamics/contacts/culling.hpp"
#include "dynamics/contacts/pair_survey.hpp"
#include "dynamics/contacts/results.hpp"
#include "state/flood.hpp"

namespace foretick::detail {
namespace {

/// Walks a stretch of the last tick's contacts, and ends the pairs that it passes over: they have
/// parted, or are no longer allowed. It sets the overlaps of sensor parts aside for a later stage.
class StoredContacts {
 public:
  StoredContacts(std::span<const Contact> contacts, PairBlock& block)
      : left_(contacts), block_(block) {}

  [[nodiscard]] bool empty() const { return left_.empty(); }

  std::span<const Contact> take(IdPair ids) {
    end_before(ids);
    if (left_.size() > lookahead) {
      prefetch_whole(left_[lookahead]);
    }
    return take_run(ids);
  }

  void end_before(IdPair ids) {
    while (!left_.empty() && ids_of(left_.front()) < ids) {
      const IdPair lost = ids_of(left_.front());
      const std::span<const Contact> run = take_run(lost);
      if (is_sensed(run.front())) {
        append(block_.sensed, run);
      } else if (are_touching(run)) {
        report_end(lost, 0, block_.ends);
      }
    }
  }

 private:
  static constexpr std::size_t lookahead = 6;

  std::span<const Contact> take_run(IdPair ids) {
    std::size_t count = 0;
    while (count < left_.size() && ids_of(left_[count]) == ids) {
      ++count;
    }
    return std::exchange(left_, left_.subspan(count)).first(count);
  }

  std::span<const Contact> left_;
  PairBlock& block_;
};

/// Those from the block's first pair up to the next block's. Between them, blocks have them all.
std::span<const Contact> stored_for(const Bodies& bodies, std::span<const Pair> pairs,
                                    Block block) {
  const std::vector<Contact>& contacts = bodies.state().live_contacts->items();
  const auto first_from = [&](std::size_t place) {
    return std::ranges::lower_bound(contacts, bodies.ids(pairs[place]), {}, ids_of);
  };
  return {block.begin == 0 ? contacts.begin() : first_from(block.begin),
          block.end >= pairs.size() ? contacts.end() : first_from(block.end)};
}

void survey_block(const SurveyInput& input, std::span<const Pair> pairs,
                  std::span<const Contact> last, const Limits& limits, PairBlock& block) {
  const Bodies& bodies = input.bodies;
  const CoastRules coasting(bodies.rules());
  StoredContacts stored(last, block);
  block.notes.resize(pairs.size());

  for (std::size_t i = 0; i < pairs.size(); ++i) {
    prefetch_ahead(bodies, pairs, i);
    const auto own =
        stored.empty() ? std::span<const Contact>() : stored.take(bodies.ids(pairs[i]));
    const CullResult culled =
        own.empty() ? cull(bodies, pairs[i], coasting) : CullResult::may_touch;
    if (culled == CullResult::may_touch) {
      block.notes[i] = survey_pair(input, pairs[i], own, block);
      check_meetings(block.contacts.size(), limits);
    } else {
      const float gap =
          culled == CullResult::never_meet ? std::numeric_limits<float>::infinity() : 0;
      block.notes[i] = {gap, CandidateNote::not_held};
    }
  }
  stored.end_before({id_limit, 0});
}

}  // namespace

void PairBlock::clear() {
  notes.clear();
  held.clear();
  contacts.clear();
  constraints.clear();
  entries.clear();
  floors.clear();
  gauged.clear();
  on_belts.clear();
  sensed.clear();
  ends.clear();
  begins.clear();
  links.clear();
  still_touching = 0;
}

void Survey::run(const Bodies& bodies, const BodyGrid& grid, std::span<const Pair> pairs,
                 const Limits& limits) {
  // Even without pairs there is a block, to end the contacts that are lost.
  std::atomic<std::size_t> contacts = 0;
  const std::size_t places = std::max<std::size_t>(pairs.size(), 1);
  blocks_.run(places, pairs_per_block, [&](Block block, PairBlock& output) {
    const auto own = pairs.subspan(block.begin, std::min(block.end, pairs.size()) - block.begin);
    survey_block({bodies, grid}, own, stored_for(bodies, pairs, block), limits, output);
    check_meetings(contacts += output.contacts.size(), limits);
  });

  filled_.clear();
  for (const PairBlock& block : blocks()) {
    if (!block.held.empty()) {
      filled_.push_back(&block);
    }
  }
}

std::span<const IdPair> Survey::find_wakers(const Bodies& bodies, const BodyGrid& grid,
                                            std::span<const Pair> pairs, const Limits& limits) {
  const std::vector<Contact>& stored = bodies.state().live_contacts->items();
  blocks_.run(pairs.size(), pairs_per_block, [&](Block block, PairBlock& output) {
    for (const Pair pair : pairs.subspan(block.begin, block.end - block.begin)) {
      // Only terrain that was just carved has contacts with sleepers, and wakes those that it must.
      if (contacts_between(stored, bodies.ids(pair)).empty() && are_found_together(bodies, pair)) {
        (void)survey_pair({bodies, grid, true}, pair, {}, output);
        check_meetings(output.contacts.size(), limits);
      }
    }
  });

  wakers_.clear();
  for (const PairBlock& block : blocks()) {
    for (const ContactPair& held : block.held) {
      if (held.solved &&
          (is_dynamic_sleeper(bodies, held.pair.a) || is_dynamic_sleeper(bodies, held.pair.b))) {
        wakers_.push_back(bodies.ids(held.pair));
      }
    }
  }
  return wakers_;
}

void Survey::take_impulses(const Bodies& bodies) {
  if (!filled_.empty()) {
    for_each_block(blocks().size(), 1,
                   [&](Block block) { take_results(bodies, blocks()[block.index]); });
  }
}

Relation Survey::first_relation(const Bodies& bodies, Pair pair) const {
  if (bodies.are_dormant(pair)) {
    const std::vector<Contact>& dormant = bodies.state().dormant_contacts->items();
    return {.touching = are_touching(contacts_between(dormant, bodies.ids(pair)))};
  }

  const auto in_order = [&](Pair x, Pair y) { return bodies.comes_before(x, y); };
  const auto last_of = [](const PairBlock* block) { return block->held.back().pair; };
  const auto block = std::ranges::lower_bound(filled_, pair, in_order, last_of);
  if (block == filled_.end()) {
    return {};
  }
  const ContactPair& held =
      *std::ranges::lower_bound((*block)->held, pair, in_order, &ContactPair::pair);
  return held.pair == pair ? held.relation() : Relation{};
}

}  // namespace foretick::detail
