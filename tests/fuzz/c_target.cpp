// Bytes as calls of the C API in any order, also from inside its callbacks, with arguments that are
// made from each function's own signature.

#include <oneapi/tbb/global_control.h>

#include <random>
#include <set>
#include <tuple>

#include "fuzz/c_arguments.hpp"
#include "fuzz/targets.hpp"

namespace foretick::fuzz {
namespace {

constexpr std::string_view first_scene = R"({
  "settings": {"gravity": [0, -10], "tick_rate": 10},
  "kinds": {"rule": {"shape": {"circle": {"radius": 1}}}},
  "entities": [{"kind": "rule", "behaviors": [{"custom": {"name": "rule", "state": [1]}}]},
               {"kind": "rule", "position": [1.9, 0], "name": "rule"},
               {"shape": {"mask": {"rows": ["###", "###"]}}, "motion": "static", "position": [0, -2]}],
  "joints": [{"a": 1, "b": 2, "collide": true, "distance": {}}],
  "commands": [{"tick": 1, "source": 1, "sequence": 1, "wake": {"id": 1}}]})";

template <class T>
constexpr std::string_view handle_type = "";
template <>
constexpr std::string_view handle_type<ft_world> = "world";
template <>
constexpr std::string_view handle_type<ft_timeline> = "timeline";
template <>
constexpr std::string_view handle_type<ft_branch> = "branch";
template <>
constexpr std::string_view handle_type<ft_space> = "space";
template <>
constexpr std::string_view handle_type<ft_bitmap> = "bitmap";
template <>
constexpr std::string_view handle_type<ft_bookmark> = "bookmark";
template <>
constexpr std::string_view handle_type<ft_rules> = "rules";
template <>
constexpr std::string_view handle_type<ft_context> = "context";

/// The one of the engine's `Structs` that `C` stands for.
template <class C, class First, class... Structs>
auto original() {
  if constexpr (std::is_same_v<C, c::MirrorOf<First>>) {
    return First();
  } else {
    return original<C, Structs...>();
  }
}

/// The engine's struct for one that a function takes.
template <class C>
using Original = decltype(original<C, Settings, Options, Mask, EntitySpec, JointSpec, Command, Plan,
                                   Include, QueryFilter, PlacedShape, Ray, ShapeCast, Nearest,
                                   Window, Rollout, Snapshot, Message>());

class Session {
 public:
  explicit Session(std::string_view input) : arguments_(input) {
    arguments_.scorer = {[](const ft_outcome*, void* self, double*) { return call_back(self); },
                         this};
    arguments_.taker = {[](size_t, const ft_outcome*, void* self) { return call_back(self); },
                        this};

    ft_rules* rules = nullptr;
    require(ft_rules_create(&rules) == FT_OK && ft_rules_add(rules, "rule", behave, this) == FT_OK,
            "rules are made");
    note(rules);
    require(parse(first_scene.size()) == FT_OK, ft_error_message());
    start_timeline();
  }

  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  ~Session() {
    for (const void* handle : arguments_.handles) {
      ft_free(handle);
    }
  }

  void run() {
    while (arguments_.has_more()) {
      call_any();
      arguments_.forget_memory();
    }
    require(fault_.empty(), fault_);
  }

  std::set<std::string_view> succeeded;

 private:
  struct Call {
    std::string_view name;
    ft_status (*make)(Session&);
  };

  static std::span<const Call> calls();

  /// It throws nothing, since it also runs inside the library.
  void call_any() {
    const Call& call = calls()[arguments_.below(static_cast<std::uint32_t>(calls().size()))];
    const void* watched = arguments_.handles_by_type["world"].back();
    const std::optional before = hash_of(watched);

    const std::size_t calls_before = ++calls_;
    const ft_status status = call.make(*this);
    if (status == FT_OK) {
      succeeded.insert(call.name);
    } else if (status == FT_INTERNAL_ERROR || *ft_error_message() == '\0') {
      fault_ = std::string(call.name) + " gives a status and a reason: " + ft_error_message();
    } else if (calls_ == calls_before && hash_of(watched) != before) {
      fault_ = std::string(call.name) + " changes nothing when it fails";
    }
  }

  static std::optional<std::uint64_t> hash_of(const void* world) {
    std::uint64_t hash = 0;
    return ft_get_hash(world, FT_NOW, &hash) == FT_OK ? std::optional(hash) : std::nullopt;
  }

  static ft_status call_back(void* self) {
    Session& session = *static_cast<Session*>(self);
    while (session.arguments_.below(4) != 0) {
      session.call_any();
    }
    return session.arguments_.rarely() ? ft_fail("as chosen") : FT_OK;
  }

  static ft_status behave(ft_context* context, void* self) {
    static_cast<Session*>(self)->note(context);
    return call_back(self);
  }

  template <class T>
  void note(T* handle) {
    arguments_.handles.push_back(handle);
    arguments_.handles_by_type[handle_type<std::remove_const_t<T>>].push_back(handle);
  }

  template <class... Parameters>
  ft_status call(ft_status (*function)(Parameters...), ft_tag item_tag = 0) {
    item_tag_ = item_tag;
    bool is_first = true;
    const std::tuple<Parameters...> values{make<Parameters>(std::exchange(is_first, false))...};
    const ft_status status = std::apply(function, values);
    std::apply([&](auto... value) { (collect(value), ...); }, values);
    return status;
  }

  template <class T>
  void collect(T value) {
    if constexpr (std::is_pointer_v<std::remove_pointer_t<T>>) {
      for (std::size_t i = 0; value != nullptr && i < CArguments::max_count && value[i] != nullptr;
           ++i) {
        note(value[i]);
      }
    }
  }

  template <class T>
  T make(bool is_first) {
    if constexpr (std::is_same_v<T, size_t>) {
      return (1 + arguments_.below(CArguments::max_count + 1)) % (CArguments::max_count + 1);
    } else if constexpr (!std::is_pointer_v<T> || std::is_same_v<T, const char*>) {
      T value{};
      arguments_.fill<T>(value);
      return value;
    } else if constexpr (std::is_same_v<T, void*>) {
      return this;
    } else {
      return arguments_.rarely() ? nullptr : make_pointer<std::remove_pointer_t<T>>(is_first);
    }
  }

  template <class T>
  T* make_pointer(bool is_first) {
    using Bare = std::remove_const_t<T>;
    if constexpr (std::is_same_v<T*, ft_behavior_function>) {
      return behave;
    } else if constexpr (std::is_same_v<T*, ft_stop_function>) {
      // How often it is asked depends on the clock, so it takes nothing from the input.
      const ft_stop_function always = [](void* /*self*/) -> ft_bool { return 1; };
      const ft_stop_function never = [](void* /*self*/) -> ft_bool { return 0; };
      return arguments_.below(4) == 0 ? always : never;
    } else if constexpr (std::is_void_v<T>) {
      constexpr std::array sources{"world", "world", "timeline", "branch", "space", "context"};
      return is_first ? arguments_.handle(sources.at(arguments_.below(6)))
                      : arguments_.alternative(Action());
    } else if constexpr (!handle_type<Bare>.empty()) {
      const auto* handle = static_cast<const Bare*>(arguments_.handle(handle_type<Bare>));
      return const_cast<T*>(handle);
    } else if constexpr (std::is_same_v<T, ft_buffer>) {
      return make_buffer();
    } else if constexpr (c::Tagged<Bare> && std::is_const_v<T>) {
      return make_structs<Original<Bare>>();
    } else if constexpr (c::Tagged<Bare>) {
      const ft_tag tag = arguments_.tag(c::Kind<T>::tag);
      return static_cast<T*>(std::memcpy(arguments_.allocate<T>(tag & 0xffffU), &tag, sizeof tag));
    } else {
      Bare* items = arguments_.allocate<Bare>(CArguments::max_count * sizeof(Bare));
      if constexpr (std::is_const_v<T>) {
        std::for_each_n(items, CArguments::max_count,
                        [&](Bare& item) { arguments_.fill<Bare>(item); });
      }
      return items;
    }
  }

  /// A snapshot that is made up is always refused, so that is mostly a real one.
  template <class Struct>
  const c::MirrorOf<Struct>* make_structs() {
    if constexpr (std::is_same_v<Struct, Snapshot>) {
      const ft_snapshot* real = nullptr;
      if (arguments_.flag() &&
          ft_get_snapshot(arguments_.handle("world"), FT_NOW, &real) == FT_OK) {
        note(real);
        return real;
      }
    }
    return arguments_.structs<Struct>(CArguments::max_count);
  }

  ft_buffer* make_buffer() {
    auto* buffer = arguments_.allocate<ft_buffer>();
    buffer->item_tag = item_tag_ == FT_TAG(byte) ? item_tag_ : arguments_.tag(item_tag_);
    buffer->capacity = arguments_.flag() ? 20 : arguments_.below(4);
    buffer->items = arguments_.allocate<std::byte>(buffer->capacity * (buffer->item_tag & 0xffffU));
    return buffer;
  }

  /// So that calls on timelines and branches need no luck to find one.
  void start_timeline() {
    const auto* world = static_cast<const ft_world*>(arguments_.handles_by_type["world"].back());
    const ft_window window{FT_TAG(window), FT_SOME(ft_ticks(3)), FT_SOME(ft_ticks(2))};
    const ft_plan nothing = FT_INIT(plan);

    ft_timeline* timeline = nullptr;
    ft_branch* branch = nullptr;
    if (ft_timeline_create(world, &window, &timeline) == FT_OK) {
      note(timeline);
    }
    if (ft_timeline_what_if(timeline, &nothing, 1, &branch) == FT_OK) {
      note(branch);
    }
  }

  ft_status parse(std::size_t size) {
    ft_limits limits = FT_INIT(limits);
    limits.max_entities = FT_SOME(100);
    const ft_options options{
        FT_TAG(options), 1, &limits,
        static_cast<const ft_rules*>(arguments_.handles_by_type["rules"].back())};

    ft_world* world = nullptr;
    const ft_status status = ft_parse_scene(first_scene.data(), size, &options, &world);
    if (status == FT_OK) {
      note(world);
    }
    return status;
  }

  CArguments arguments_;
  ft_tag item_tag_ = 0;  // For the buffer of the call that is being made.
  std::size_t calls_ = 0;
  std::string fault_;
};

#define FT_CALL(function)                                              \
  Call {                                                               \
    #function, [](Session& session) { return session.call(function); } \
  }
#define FT_CALL_WITH(function, item)                                                 \
  Call {                                                                             \
    #function, [](Session& session) { return session.call(function, FT_TAG(item)); } \
  }

std::span<const Session::Call> Session::calls() {
  static const std::vector<Call> all{
      {"ft_free",
       [](Session& session) {
         return ft_free(session.arguments_.handles.at(session.arguments_.below(256) %
                                                      session.arguments_.handles.size()));
       }},
      {"ft_decode_png",
       [](Session&) {
         ft_bitmap* none = nullptr;
         return ft_decode_png(first_scene.data(), first_scene.size(), &none);
       }},
      {"ft_parse_scene",
       [](Session& session) {
         return session.parse(first_scene.size() - session.arguments_.below(2));
       }},
      // clang-format off
      FT_CALL(ft_fail), FT_CALL(ft_bitmap_create), FT_CALL(ft_bitmap_unpack),
      FT_CALL_WITH(ft_bitmap_pack, byte), FT_CALL(ft_bitmap_size), FT_CALL(ft_mask_trace),
      FT_CALL(ft_world_create), FT_CALL(ft_world_copy), FT_CALL(ft_world_set_options),
      FT_CALL(ft_world_spawn), FT_CALL(ft_world_add_joint), FT_CALL(ft_world_apply),
      FT_CALL_WITH(ft_world_schedule, receipt), FT_CALL(ft_world_step),
      FT_CALL_WITH(ft_world_step_events, event), FT_CALL(ft_world_step_stats),
      FT_CALL(ft_world_set_stop_check), FT_CALL(ft_get_clock), FT_CALL(ft_get_settings),
      FT_CALL(ft_get_failure), FT_CALL(ft_get_hash), FT_CALL(ft_get_world),
      FT_CALL(ft_count_entities), FT_CALL(ft_count_joints), FT_CALL(ft_get_state),
      FT_CALL(ft_get_entity), FT_CALL(ft_get_mass_data), FT_CALL(ft_get_bounds),
      FT_CALL(ft_get_joint_state), FT_CALL(ft_get_joint), FT_CALL_WITH(ft_read_states, state),
      FT_CALL_WITH(ft_read_joint_states, joint_state), FT_CALL_WITH(ft_read_contacts, collision),
      FT_CALL_WITH(ft_read_overlaps, id_pair), FT_CALL_WITH(ft_read_named, id),
      FT_CALL_WITH(ft_read_joints_named, id), FT_CALL_WITH(ft_read_joints_of, id),
      FT_CALL_WITH(ft_read_events, event), FT_CALL(ft_bookmark_create),
      FT_CALL_WITH(ft_read_moved, state), FT_CALL_WITH(ft_read_gone, id), FT_CALL(ft_predict),
      FT_CALL(ft_predict_all), FT_CALL(ft_find_next_hit), FT_CALL(ft_find_closest_approach),
      FT_CALL(ft_find_aim), FT_CALL(ft_get_space), FT_CALL_WITH(ft_query_points, query_hit),
      FT_CALL_WITH(ft_query_overlaps, query_hit), FT_CALL_WITH(ft_query_nearest, query_hit),
      FT_CALL_WITH(ft_cast_rays, query_hit), FT_CALL_WITH(ft_cast_rays_all, query_hit),
      FT_CALL_WITH(ft_cast_shapes, query_hit), FT_CALL_WITH(ft_query_columns, solid_run),
      FT_CALL(ft_timeline_create), FT_CALL(ft_timeline_copy), FT_CALL(ft_timeline_set_stop_check),
      FT_CALL(ft_timeline_submit), FT_CALL(ft_timeline_commands), FT_CALL(ft_timeline_advance),
      FT_CALL_WITH(ft_timeline_step_events, event), FT_CALL_WITH(ft_timeline_final_events, event),
      FT_CALL(ft_timeline_what_if), FT_CALL(ft_branch_changes), FT_CALL(ft_timeline_adopt),
      FT_CALL(ft_timeline_memory_bytes), FT_CALL(ft_roll_out), FT_CALL(ft_load_scene),
      FT_CALL(ft_world_kind), FT_CALL(ft_encode_snapshot), FT_CALL(ft_get_snapshot),
      FT_CALL(ft_world_restore), FT_CALL(ft_rules_create), FT_CALL(ft_rules_add),
      FT_CALL(ft_rules_load_plugin), FT_CALL(ft_direction_of), FT_CALL(ft_angle_of),
      FT_CALL(ft_context_turn), FT_CALL(ft_context_resize_state), FT_CALL(ft_context_input),
      FT_CALL(ft_context_random), FT_CALL(ft_context_get_state), FT_CALL(ft_context_get_entity),
      FT_CALL(ft_context_mass_data), FT_CALL(ft_context_bounds), FT_CALL(ft_context_joint),
      FT_CALL_WITH(ft_context_joint_states, joint_state),
      FT_CALL_WITH(ft_context_contacts, collision), FT_CALL_WITH(ft_context_hits, collision),
      FT_CALL_WITH(ft_context_impacts, collision), FT_CALL_WITH(ft_context_ends, collision),
      FT_CALL_WITH(ft_context_messages, message), FT_CALL(ft_context_send),
      FT_CALL(ft_context_apply), FT_CALL(ft_context_spawn), FT_CALL(ft_context_add_joint),
      FT_CALL(ft_context_report), FT_CALL(ft_context_sleep), FT_CALL(ft_context_sleep_until),
      FT_CALL(ft_get_options), FT_CALL(ft_timeline_command), FT_CALL(ft_bitmap_is_solid),
      FT_CALL(ft_bitmap_count_solid),
      // clang-format on
  };
  return all;
}

std::set<std::string_view> run_session(std::string_view input) {
  // The callbacks share the input.
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  Session session(input);
  session.run();
  return session.succeeded;
}

Inputs session_seeds() {
  Inputs seeds;
  for (unsigned seed = 1; seed <= 120; ++seed) {
    std::minstd_rand dice(seed);
    std::string& bytes = seeds["random-" + std::to_string(seed)];
    std::generate_n(std::back_inserter(bytes), 4000,
                    [&] { return static_cast<char>(dice() >> 8U); });
  }
  return seeds;
}

}  // namespace

Target c_target() {
  return {"c", [](std::string_view input) { return !run_session(input).empty(); }, session_seeds};
}

std::set<std::string_view> c_functions_that_seeds_reach() {
  std::set<std::string_view> all;
  for (const auto& [name, seed] : session_seeds()) {
    all.merge(run_session(seed));
  }
  return all;
}

}  // namespace foretick::fuzz
