#include "state/joint_table.hpp"

#include <algorithm>
#include <bit>

#include "math/assert.hpp"
#include "math/search.hpp"
#include "math/sort.hpp"

namespace foretick::detail {
namespace {

/// How deep a set of changes goes. Each includes those before it.
enum class JointDepth { nothing, stresses, definitions, graph };

JointDepth depth_of(JointView old, JointView now) {
  if (identical(old, now)) {
    return JointDepth::nothing;
  }
  if (!old || !now || old->ends() != now->ends() ||
      old.definition().collide != now.definition().collide) {
    return JointDepth::graph;
  }
  return identical(*old.joint, *now.joint) ? JointDepth::stresses : JointDepth::definitions;
}

IdPair in_order(EntityId first, EntityId second) {
  return {std::min(first, second), std::max(first, second)};
}

}  // namespace

JointTable::Index::Index(std::span<const Joint> joints) : exempt(std::bit_ceil(2 * joints.size())) {
  ends.reserve(2 * joints.size());
  for (std::uint32_t row = 0; row < joints.size(); ++row) {
    const Joint& joint = joints[row];
    for (const EntityId end : joint.ends()) {
      if (end != 0) {
        ends.emplace_back(end, row);
      }
    }
    if (joint.a != 0 && !joint.definition->collide) {
      const IdPair pair = in_order(joint.a, joint.b);
      exempt[slot_of(pair)] = pair;
    }
  }
  unstable_sort(ends);
}

std::size_t JointTable::Index::slot_of(IdPair pair) const {
  const std::size_t mask = exempt.size() - 1;
  std::size_t slot = scramble(pair.a * 0x9e3779b97f4a7c15U + pair.b) & mask;
  while (exempt[slot].a != 0 && exempt[slot] != pair) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

const JointTable::Index& JointTable::index() const {
  return roster_->index->get([this] { return Index(joints()); });
}

std::uint32_t JointTable::row_of(JointId id) const {
  if (empty()) {
    return no_index;
  }
  const Joint& last = last_up_to(joints(), id, &Joint::id);
  return last.id == id ? static_cast<std::uint32_t>(&last - joints().data()) : no_index;
}

JointView JointTable::find(JointId id) const {
  const std::uint32_t row = row_of(id);
  return row == no_index ? JointView{} : (*this)[row];
}

void JointTable::for_each_of(EntityId id, FunctionRef<void(JointView)> visit) const {
  if (empty()) {
    return;
  }
  const auto& ends = index().ends;
  for (auto end = std::ranges::lower_bound(ends, std::pair(id, std::uint32_t{0}));
       end != ends.end() && end->first == id; ++end) {
    visit((*this)[end->second]);
  }
}

bool JointTable::holds(EntityId id) const {
  return !empty() && std::ranges::binary_search(index().ends, id, {},
                                                [](const auto& end) { return end.first; });
}

bool JointTable::is_exempt(EntityId first, EntityId second) const {
  const Index& found = index();
  return found.exempt[found.slot_of(in_order(first, second))].a != 0;
}

JointTable JointTable::with_stresses(std::vector<JointStress> stresses) const {
  FORETICK_ASSERT(stresses.size() == size());
  JointTable table;
  if (!empty()) {
    table.roster_ = roster_;
    table.stresses_ = std::make_shared<const std::vector<JointStress>>(std::move(stresses));
  }
  return table;
}

JointTable JointTable::with_rows(std::span<const JointRow> rows) const {
  FORETICK_ASSERT(std::ranges::is_sorted(rows, {}, &JointRow::id));
  JointDepth depth = JointDepth::nothing;
  for (const JointRow& row : rows) {
    depth = std::max(depth, depth_of(find(row.id), row.view));
  }
  if (depth == JointDepth::nothing) {
    return *this;
  }
  if (depth != JointDepth::stresses) {
    return with_rows_merged(rows, depth == JointDepth::definitions);
  }

  std::vector<JointStress> stresses = *stresses_;
  for (const JointRow& row : rows) {
    if (row.view) {
      stresses[row_of(row.id)] = *row.view.stress;
    }
  }
  return with_stresses(std::move(stresses));
}

JointTable JointTable::with_rows_merged(std::span<const JointRow> rows, bool keeps_index) const {
  Roster roster{{}, keeps_index ? roster_->index : std::make_shared<const Lazy<Index>>()};
  std::vector<JointStress> stresses;
  roster.joints.reserve(size() + rows.size());
  stresses.reserve(size() + rows.size());
  const auto add = [&](JointView view) {
    if (view) {
      roster.joints.push_back(*view.joint);
      stresses.push_back(*view.stress);
    }
  };

  std::size_t old = 0;
  for (const JointRow& row : rows) {
    for (; old < size() && joints()[old].id <= row.id; ++old) {
      add(joints()[old].id != row.id ? (*this)[old] : JointView{});
    }
    add(row.view);
  }
  for (; old < size(); ++old) {
    add((*this)[old]);
  }

  JointTable table;
  if (!stresses.empty()) {
    table.roster_ = std::make_shared<const Roster>(std::move(roster));
    table.stresses_ = std::make_shared<const std::vector<JointStress>>(std::move(stresses));
  }
  return table;
}

std::size_t JointTable::memory_bytes(const JointTable& previous) const {
  if (empty() || shares_all_with(previous)) {
    return 0;
  }
  constexpr std::size_t index_bytes_per_joint = 5 * sizeof(IdPair);
  const bool shares_index = !previous.empty() && roster_->index == previous.roster_->index;
  const std::size_t added = size() - std::min(size(), previous.size());
  return heap_bytes(*stresses_) + (shares_joints_with(previous) ? 0 : heap_bytes(roster_->joints)) +
         (shares_index ? 0 : size() * index_bytes_per_joint) + added * sizeof(JointDefinition);
}

std::vector<JointView> Joints::all() const {
  std::vector<JointView> views;
  views.reserve(size());
  for (const auto table : joint_tables) {
    for (std::size_t row = 0; row < (this->*table).size(); ++row) {
      views.push_back((this->*table)[row]);
    }
  }
  std::ranges::inplace_merge(views, views.begin() + std::ssize(live.joints()), {}, id_of_joint);
  return views;
}

}  // namespace foretick::detail
