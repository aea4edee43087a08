#include "dynamics/commit/next_contacts.hpp"

namespace foretick::detail {
namespace {

/// Whether a sleeper began the tick in contact with a static body. Whatever woke that body has
/// already woken the sleepers that it matters to.
bool lay_on_terrain(const Bodies& bodies, Pair pair) {
  return (bodies.profile(pair.a).motion == Motion::fixed ||
          bodies.profile(pair.b).motion == Motion::fixed) &&
         !contacts_between(bodies.state().live_contacts->items(), bodies.ids(pair)).empty();
}

}  // namespace

std::vector<Contact> NextContacts::build(const SolvedTick& tick,
                                         std::span<const PairChange> changes, const Deaths& deaths,
                                         std::span<Kinetics> next, std::vector<Event>& ends) {
  tick_ = &tick;
  changes_ = changes;
  deaths_ = &deaths;
  next_ = next;
  ends_ = &ends;
  stretches_.clear();
  count_ = 0;
  solid_pairs_.clear();
  touched_sleepers_.clear();

  for (const PairBlock& block : tick.survey.blocks()) {
    take_block(block);
  }
  take_changes_before(nullptr);
  return copy_stretches();
}

void NextContacts::take_block(const PairBlock& block) {
  std::size_t copied = 0;
  const auto copy_up_to = [&](std::size_t end) {
    add_stretch(block.contacts.data() + copied, end - copied);
    copied = end;
  };

  for (const ContactPair& held : block.held) {
    const bool follows_change =
        !changes_.empty() && !tick_->bodies.comes_before(held.pair, changes_.front().pair);
    if (held.is_plain && !follows_change && deaths_->empty()) [[likely]] {
      solid_pairs_.push_back(held.pair);
      mark(held.pair.a, held.touching);
      mark(held.pair.b, held.touching);
      continue;
    }

    if (follows_change) {
      copy_up_to(held.first);
      take_changes_before(&held.pair);
    }
    if (!changes_.empty() && changes_.front().pair == held.pair) {
      const bool begins = std::exchange(changes_, changes_.subspan(1)).front().touching;
      if (begins && outlives_tick(held.pair, true)) {
        add_stretch(&block.contacts[held.first], held.count, {}, true);
      }
      copied = held.first + held.count;
    } else if (!outlives_tick(held.pair, held.touching)) {
      copy_up_to(held.first);
      copied = held.first + held.count;
    }
  }
  copy_up_to(block.contacts.size());
}

/// Those of pairs that the survey gave no contact. With no pair, all that are left.
void NextContacts::take_changes_before(const Pair* pair) {
  for (; !changes_.empty(); changes_ = changes_.subspan(1)) {
    const PairChange& change = changes_.front();
    if (pair != nullptr && !tick_->bodies.comes_before(change.pair, *pair)) {
      return;
    }
    if (change.touching && outlives_tick(change.pair, true) &&
        !tick_->bodies.are_dormant(change.pair)) {
      add_stretch(nullptr, 1, ids_of(change));
    }
  }
}

void NextContacts::add_stretch(const Contact* first, std::size_t count, IdPair ids, bool begins) {
  if (count > 0) {
    stretches_.push_back({first, count, std::exchange(count_, count_ + count), ids, begins});
  }
}

/// Also tells the pair's bodies.
bool NextContacts::outlives_tick(Pair pair, bool touching) {
  const Bodies& bodies = tick_->bodies;
  const double death = deaths_->time_of(pair);
  const bool lives = death == infinity;
  if (!lives && touching) {
    report_end(bodies.ids(pair), death / bodies.rules().dt, *ends_);
  }
  if (!bodies.is_wall(pair.b) && !is_solid_pair(bodies.profile(pair.a), bodies.profile(pair.b))) {
    return lives;
  }

  if (lives) {
    solid_pairs_.push_back(pair);
  }
  for (const Body body : {pair.a, pair.b}) {
    if (bodies.profile(body).motion != Motion::dynamic) {
      continue;
    }
    if (!bodies.is_awake(body)) {
      if (!lives || !lay_on_terrain(bodies, pair)) {
        touched_sleepers_.push_back(body);
      }
    } else if (lives) {
      mark(body, touching);
    } else {
      next_[body].calm_ticks = 0;  // What it lay on is gone, though it has not begun to fall.
    }
  }
  return lives;
}

void NextContacts::mark(Body body, bool touching) {
  next_[body].resting |= touching;
  next_[body].company = std::max(next_[body].company, tick_->solver.company_of(body));
}

std::vector<Contact> NextContacts::copy_stretches() {
  constexpr std::size_t contacts_per_block = 1024;
  std::vector<Contact> contacts = std::exchange(recycled_, {});
  if (contacts.capacity() < count_ || contacts.capacity() > 2 * count_) {
    const bool has_grown = !contacts.empty() && contacts.capacity() < count_;
    contacts = std::vector<Contact>();  // Growing it would hold both lists at once.
    contacts.reserve(has_grown ? count_ + count_ / 4 : count_);
  }
  contacts.resize(count_);

  const std::size_t stretches_per_block = stretches_.size() * contacts_per_block / (count_ + 1) + 1;
  for_each_block(stretches_.size(), stretches_per_block, [&](Block block) {
    for (const Stretch& stretch :
         std::span(stretches_).subspan(block.begin, block.end - block.begin)) {
      const std::span<Contact> copies(&contacts[stretch.place], stretch.count);
      if (stretch.first == nullptr) {
        copies.front() = {stretch.ids.a, stretch.ids.b};
        continue;
      }
      std::copy_n(stretch.first, stretch.count, copies.begin());
      for (Contact& copy : stretch.begins ? copies : std::span<Contact>()) {
        copy.touching = true;
      }
    }
  });
  return contacts;
}

}  // namespace foretick::detail
