#include "world/engine_state.hpp"

#include <bit>
#include <cstring>

#include "foretick/error.hpp"

namespace foretick::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t format_version = 2;

[[noreturn]] void throw_damaged(const std::string& reason) {
  throw Error(ErrorCode::damaged_data, "engine_state", reason);
}

class Writer {
 public:
  template <class... Values>
  void fields(const Values&... values) {
    (bytes_.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  }

  template <class Items, class Transfer>
  void list(const Items& items, const Transfer& transfer) {
    fields(std::uint64_t{items.size()});
    for (const auto& item : items) {
      transfer(item);
    }
  }

  [[nodiscard]] static std::uint32_t version() { return format_version; }
  [[nodiscard]] std::string finish() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : left_(bytes) { read(version_); }

  template <class... Values>
  void fields(Values&... values) {
    (read(values), ...);
  }

  /// Grows as it reads, so that a damaged count cannot claim more memory than there are bytes.
  template <class Items, class Transfer>
  void list(Items& items, const Transfer& transfer) {
    std::uint64_t count = 0;
    for (read(count); count > 0; --count) {
      transfer(*items.insert(items.end(), typename Items::value_type{}));
    }
  }

  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] bool at_end() const { return left_.empty(); }

 private:
  template <class Value>
  void read(Value& value) {
    if (left_.size() < sizeof value) {
      throw_damaged("is cut short");
    }
    std::memcpy(&value, left_.data(), sizeof value);
    left_.remove_prefix(sizeof value);
  }

  void read(bool& flag) {
    std::uint8_t byte = 0;
    read(byte);
    flag = byte != 0;
  }

  std::string_view left_;
  std::uint32_t version_ = 0;
};

template <class Stream, class Text>
void transfer_text(Stream& stream, Text& text) {
  stream.list(text, [&](auto& letter) { stream.fields(letter); });
}

void transfer_optional_text(Writer& writer, const std::optional<std::string>& text) {
  const std::string letters = text.value_or("");
  writer.fields(text.has_value());
  transfer_text(writer, letters);
}

void transfer_optional_text(Reader& reader, std::optional<std::string>& text) {
  bool is_there = false;
  std::string letters;
  reader.fields(is_there);
  transfer_text(reader, letters);
  text = is_there ? std::optional(std::move(letters)) : std::nullopt;
}

template <class Stream, class Data>
void transfer_collisions(Stream& stream, Data& collisions) {
  stream.list(collisions, [&](auto& each) {
    stream.fields(each.other, each.point.x, each.point.y, each.normal.x, each.normal.y,
                  each.impulse);
    if (stream.version() > 1) {
      stream.fields(each.speed, each.part, each.other_part, each.other_user_data);
      stream.fields(each.sensed);
      transfer_optional_text(stream, each.other_layer);
    }
  });
}

/// All but the inputs, which the entity's spec holds.
template <class Stream, class Data>
void transfer_logic(Stream& stream, Data& logic) {
  auto& gait = logic.gait;
  stream.fields(logic.expires, logic.since, gait.walk, gait.jump, gait.drop, gait.grounded,
                gait.ground, gait.dropping, gait.steering);
  stream.list(logic.states, [&](auto& numbers) {
    stream.list(numbers, [&](auto& number) { stream.fields(number); });
  });
  stream.list(logic.inbox, [&](auto& message) {
    stream.fields(message.type, message.amount, message.impulse.x, message.impulse.y,
                  message.sender);
    if (stream.version() > 1) {
      stream.fields(message.tag);
    }
  });
  transfer_collisions(stream, logic.news.hits);
  if (stream.version() > 1) {
    transfer_collisions(stream, logic.news.impacts);
    transfer_collisions(stream, logic.news.ends);
    stream.list(logic.alarms, [&](auto& alarm) { stream.fields(alarm); });
    stream.fields(gait.jumps_in_air, gait.is_commanded, gait.skid);
    stream.list(gait.waded, [&](auto& id) { stream.fields(id); });
  }
}

template <class Stream, class Data>
void transfer_contact(Stream& stream, Data& contact) {
  stream.fields(contact.a, contact.b, contact.piece_a, contact.piece_b, contact.offset.x,
                contact.offset.y, contact.turn, contact.shapes, contact.normal_x, contact.normal_y,
                contact.reach, contact.features, contact.friction_impulse, contact.overlap,
                contact.spring_depth, contact.count, contact.touching, contact.parted,
                contact.carried);
  for (auto& point : contact.points) {
    stream.fields(point.lever, point.separation, point.impulse);
  }
}

/// Version 1 kept no manifold, and only the pairs that touched.
void read_first_contact(Reader& reader, Contact& contact) {
  double overlap = 0;
  double spring_depth = 0;
  reader.fields(contact.a, contact.b, contact.piece_a, contact.piece_b, overlap, spring_depth);
  contact.parted = spring_depth != infinity;
  contact.overlap = static_cast<float>(overlap);
  contact.spring_depth = contact.parted ? static_cast<float>(spring_depth) : 0;

  for (std::size_t i = 0; i < contact.points.size(); ++i) {
    std::uint32_t feature = 0;
    float friction_impulse = 0;
    reader.fields(feature, contact.points[i].impulse, friction_impulse);
    contact.features[i] = static_cast<std::uint16_t>(feature);
    contact.friction_impulse += friction_impulse;
  }
}

/// What version 1 has in place of `transfer_contacts`.
void read_first_contacts(Reader& reader, EngineState& state) {
  reader.list(state.rests, [&](EngineState::Rest& rest) {
    reader.fields(rest.calm_ticks, rest.resting, rest.dormant);
    rest.company = rest.resting ? Company::few : Company::none;
  });
  reader.list(state.contacts, [&](Contact& contact) { read_first_contact(reader, contact); });
}

template <class Stream, class Data>
void transfer_contacts(Stream& stream, Data& state) {
  stream.list(state.rests, [&](auto& rest) {
    stream.fields(rest.calm_ticks, rest.resting, rest.dormant, rest.company);
  });
  stream.list(state.contacts, [&](auto& contact) { transfer_contact(stream, contact); });
}

template <class Stream, class Data>
void transfer_notices(Stream& stream, Data& state) {
  stream.list(state.notices, [&](auto& event) {
    stream.fields(event.type, event.cause, event.a, event.b, event.point.x, event.point.y);
    if (stream.version() > 1) {
      stream.fields(event.user_data_a, event.user_data_b, event.part_a, event.sensed);
    }
  });
  if (stream.version() > 1) {
    stream.list(state.departed, [&](auto& departed) {
      stream.fields(departed.id, departed.sensor_part);
      transfer_text(stream, departed.layer);
    });
  }
}

/// The format, stated once for both directions.
template <class Stream, class Data>
void transfer(Stream& stream, Data& state, void (*contacts)(Stream&, Data&) = transfer_contacts) {
  stream.fields(state.next_id, state.next_sequence);
  contacts(stream, state);
  transfer_notices(stream, state);
  stream.list(state.logic_states, [&](auto& entry) {
    stream.fields(entry.first);
    transfer_logic(stream, entry.second);
  });
}

template <class Stream, class Data>
void transfer_joints(Stream& stream, Data& state) {
  stream.fields(state.next_joint_id);
  stream.list(state.stresses,
              [&](auto& stress) { stream.fields(stress.impulses, stress.force, stress.torque); });
}

}  // namespace

void require(bool condition, const char* field, const char* reason) {
  if (!condition) {
    throw Error(ErrorCode::damaged_data, field, reason);
  }
}

std::string encode(const EngineState& state) {
  Writer writer;
  writer.fields(format_version);
  transfer(writer, state);
  if (state.next_joint_id != 1 || !state.stresses.empty()) {
    transfer_joints(writer, state);
  }
  return writer.finish();
}

EngineState decode_engine_state(const std::string& bytes) {
  Reader reader(bytes);
  const std::uint32_t version = reader.version();
  if (version == 0 || version > format_version) {
    throw_damaged("has version " + std::to_string(version) +
                  ", and this release reads up to version " + std::to_string(format_version));
  }

  EngineState state;
  transfer(reader, state,
           version == 1 ? read_first_contacts : transfer_contacts<Reader, EngineState>);
  if (!reader.at_end()) {
    transfer_joints(reader, state);
  }
  if (!reader.at_end()) {
    throw_damaged("has bytes after its end");
  }
  return state;
}

}  // namespace foretick::detail
