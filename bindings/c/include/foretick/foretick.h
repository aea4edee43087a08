// Foretick for C99, and for every language that can call C. The manual's page is docs/c.md. The C++
// headers of the same names say more of each field.
//
//   ft_world* world;
//   ft_id ball;
//   ft_world_create(FT(settings, .gravity = {0, -10}), NULL, &world);
//   ft_world_spawn(world, FT(entity, .shape = FT(circle, .radius = 0.5)), &ball);
//   ft_world_step(world);
//   ft_free(world);
//
// These rules hold throughout:
//
// - A function returns an `ft_status`. One that fails changes nothing, and `ft_error_message` says
//   why. A null, a freed handle and a handle of another type are errors like any other.
// - A struct starts with a tag, which holds its kind and its size, so later releases can add fields
//   without breaking a built program. Set the tag of a struct that is to be filled in, too.
// - Zero is every field's default. So is a null pointer, and an optional value that is all zero.
// - Nothing that an argument points to is used once the call has returned, but callbacks' `user`.
// - Text is UTF-8, and ends at its first NUL.
// - Many threads may read a handle at once. A call that would change it meanwhile gets FT_BUSY.

#ifndef FORETICK_FORETICK_H
#define FORETICK_FORETICK_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(FT_BUILDING)
#define FT_API __declspec(dllexport)
#elif defined(_WIN32)
#define FT_API
#else
#define FT_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Errors -------------------------------------------------------------------------------------

/// Later releases may add values, to this enum and to every other.
typedef enum ft_status {
  FT_OK,
  FT_INVALID_ARGUMENT,  ///< A value is missing, malformed or out of range.
  FT_NOT_FOUND,         ///< No such entity, joint or file.
  FT_ALREADY_EXISTS,    ///< The id is taken.
  FT_CONFLICT,          ///< Two different commands share a name and a revision.
  FT_TOO_LATE,          ///< The time is before the earliest one that is kept.
  FT_LIMIT_EXCEEDED,    ///< See `ft_limits`.
  FT_DAMAGED_DATA,      ///< A snapshot is cut short, altered or from a later release.
  FT_IO_FAILURE,        ///< A file could not be read or written.
  FT_CANCELLED,         ///< A stop check ended the call.
  FT_BAD_HANDLE,        ///< A handle is null, freed, or of another type.
  FT_SHORT_BUFFER,      ///< The buffer's `count` now says how many items it must hold.
  FT_BUSY,              ///< Another call is using the handle, on this thread or another.
  FT_OUT_OF_MEMORY,
  FT_INTERNAL_ERROR  ///< A fault in Foretick, or an exception from a plug-in.
} ft_status;

/// Why this thread's last failed call failed: "entity.shape.circle.radius: must be ...". Never
/// null. It is valid until this thread's next failure.
FT_API const char* ft_error_message(void);

/// The start of that message, which names the value at fault. It may be empty.
FT_API const char* ft_error_field(void);

/// Sets that message and returns FT_INVALID_ARGUMENT, for a callback that is to fail with a reason.
FT_API ft_status ft_fail(const char* reason);

// ---- Tags ---------------------------------------------------------------------------------------

/// The kind of `ft_NAME` is `ft_kind_NAME`. A kind keeps its number for good.
typedef enum ft_kind {
  // clang-format off
  ft_kind_byte = 1, ft_kind_id = 2, ft_kind_id_pair = 3, ft_kind_bounds = 4,
  ft_kind_layer_pair = 5, ft_kind_settings = 6, ft_kind_limits = 7, ft_kind_options = 8,
  ft_kind_circle = 9, ft_kind_box = 10, ft_kind_radial = 11, ft_kind_ellipse = 12,
  ft_kind_capsule = 13, ft_kind_polygon = 14, ft_kind_chain = 15, ft_kind_part = 16,
  ft_kind_compound = 17, ft_kind_mask = 18, ft_kind_target = 19, ft_kind_seek = 20,
  ft_kind_flee = 21, ft_kind_follow_waypoints = 22, ft_kind_wander = 23,
  ft_kind_accelerate = 24, ft_kind_emit = 25, ft_kind_custom = 26, ft_kind_area = 27,
  ft_kind_on_hit = 28, ft_kind_character = 29, ft_kind_entity = 30, ft_kind_joint_limits = 31,
  ft_kind_joint_motor = 32, ft_kind_joint_spring = 33, ft_kind_revolute = 34,
  ft_kind_prismatic = 35, ft_kind_wheel = 36, ft_kind_distance = 37, ft_kind_weld = 38,
  ft_kind_drive = 39, ft_kind_pulley = 40, ft_kind_gear = 41, ft_kind_joint = 42,
  ft_kind_withdraw = 43, ft_kind_spawn = 44, ft_kind_destroy = 45, ft_kind_set_position = 46,
  ft_kind_set_velocity = 47, ft_kind_set_angle = 48, ft_kind_set_angular_velocity = 49,
  ft_kind_apply_impulse = 50, ft_kind_apply_force = 51, ft_kind_apply_torque = 52,
  ft_kind_set_shape = 53, ft_kind_set_material = 54, ft_kind_set_filter = 55,
  ft_kind_carve = 56, ft_kind_fill = 57, ft_kind_set_input = 58, ft_kind_set_behaviors = 59,
  ft_kind_walk = 60, ft_kind_jump = 61, ft_kind_drop = 62, ft_kind_add_joint = 63,
  ft_kind_remove_joint = 64, ft_kind_set_joint = 65, ft_kind_set_properties = 66,
  ft_kind_wake = 67, ft_kind_set_gravity = 68, ft_kind_blast = 69, ft_kind_knock_back = 70,
  ft_kind_cut_jump = 71, ft_kind_command = 72, ft_kind_plan = 73, ft_kind_receipt = 74,
  ft_kind_state = 75, ft_kind_mass_data = 76, ft_kind_joint_state = 77, ft_kind_collision = 78,
  ft_kind_event = 79, ft_kind_grid_level = 80, ft_kind_stage_times = 81,
  ft_kind_step_stats = 82, ft_kind_clock = 83, ft_kind_include = 84, ft_kind_path_point = 85,
  ft_kind_prediction = 86, ft_kind_joint_prediction = 87, ft_kind_forecast = 88,
  ft_kind_approach = 89, ft_kind_aim = 90, ft_kind_query_filter = 91, ft_kind_placed_shape = 92,
  ft_kind_ray = 93, ft_kind_shape_cast = 94, ft_kind_nearest = 95, ft_kind_query_hit = 96,
  ft_kind_solid_run = 97, ft_kind_window = 98, ft_kind_repair_stats = 99, ft_kind_changes = 100,
  ft_kind_event_pattern = 101, ft_kind_until = 102, ft_kind_outcome = 103, ft_kind_search = 104,
  ft_kind_rollout = 105, ft_kind_file = 106, ft_kind_snapshot = 107, ft_kind_turn = 108,
  ft_kind_message = 109
  // clang-format on
} ft_kind;

typedef uint32_t ft_tag;

/// The tag of `ft_NAME`.
#define FT_TAG(name) (((ft_tag)ft_kind_##name << 16) | (ft_tag)sizeof(ft_##name))

/// A struct with its tag and every default: `ft_state state = FT_INIT(state);`
#define FT_INIT(name) \
  { .struct_tag = FT_TAG(name) }

/// The kind of the struct that a pointer points to, such as an entity's shape.
#define FT_KIND_OF(pointer) ((ft_kind)(*(const ft_tag*)(pointer) >> 16))

/// A pointer to a tagged struct, which lasts to the end of the block: `FT(circle, .radius = 2)`.
/// This macro and the next three make compound literals, which C has and C++ lacks.
#define FT(...) FT_LITERAL(__VA_ARGS__, )
#define FT_LITERAL(name, ...) (&(ft_##name){.struct_tag = FT_TAG(name), __VA_ARGS__})

/// A list of `ft_NAME`: `.parts = FT_LIST(part, FT(part, ...), FT(part, ...))`.
#define FT_LIST(name, ...) FT_ITEMS(const ft_##name*, __VA_ARGS__)

/// An optional list of layers: `.collides_with = FT_LAYERS("wall", "enemy")`.
#define FT_LAYERS(...) FT_SOME(FT_ITEMS(const char*, __VA_ARGS__))

/// Any other list: `.points = FT_ITEMS(ft_vec2, {0, 0}, {1, 0}, {0, 1})`.
#define FT_ITEMS(type, ...) \
  { (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type) }

/// An optional value that is given: `.friction = FT_SOME(0.2)`. A bare number there is refused,
/// except for 0, which means the default.
#define FT_SOME(...) \
  { __VA_ARGS__, 1 }

// ---- Values that have no tag, and never grow ----------------------------------------------------

typedef uint8_t ft_bool;  ///< Any but 0 is true.
typedef uint8_t ft_byte;
typedef uint64_t ft_id;  ///< Of an entity or a joint: from 1 to 2^53. 0 means "none".

typedef struct ft_vec2 {
  double x, y;
} ft_vec2;

typedef struct ft_id_pair {
  ft_id a, b;
} ft_id_pair;

/// A named number that behaviours read.
typedef struct ft_input {
  const char* name;
  double value;
} ft_input;

typedef enum ft_unit { FT_UNIT_MS, FT_UNIT_TICKS } ft_unit;

/// A time from the present, which is negative in a timeline's past. It may fall between ticks.
typedef struct ft_time {
  double amount;
  ft_unit unit;
} ft_time;

static inline ft_time ft_ms(double amount) {
  const ft_time time = {amount, FT_UNIT_MS};
  return time;
}

static inline ft_time ft_ticks(double amount) {
  const ft_time time = {amount, FT_UNIT_TICKS};
  return time;
}

#define FT_NOW ft_ticks(0)

/// The caller's memory, for a call to fill with items of one kind. Use it again for every call.
typedef struct ft_buffer {
  ft_tag item_tag;
  void* items;      ///< It may be null if `capacity` is 0, to learn the count.
  size_t capacity;  ///< In items.
  size_t count;     ///< Set by a call that succeeds, or that fails with FT_SHORT_BUFFER.
} ft_buffer;

/// `ft_state states[100]; ft_buffer buffer = FT_BUFFER(state, states, 100);`
#define FT_BUFFER(name, items, capacity) \
  { FT_TAG(name), (items), (capacity), 0 }

// clang-format off
#define FT_DECLARE_OPTIONAL(name, type) typedef struct name { type value; ft_bool has; } name
#define FT_DECLARE_LIST(name, type) typedef struct name { type const* items; size_t count; } name
// clang-format on

// A list of tagged structs holds pointers, since their size differs between releases.
FT_DECLARE_LIST(ft_bytes, ft_byte);
FT_DECLARE_LIST(ft_doubles, double);
FT_DECLARE_LIST(ft_ids, ft_id);
FT_DECLARE_LIST(ft_inputs, ft_input);
FT_DECLARE_LIST(ft_names, const char*);
FT_DECLARE_LIST(ft_points, ft_vec2);

FT_DECLARE_OPTIONAL(ft_optional_bool, ft_bool);
FT_DECLARE_OPTIONAL(ft_optional_double, double);
FT_DECLARE_OPTIONAL(ft_optional_int32, int32_t);
FT_DECLARE_OPTIONAL(ft_optional_int64, int64_t);
FT_DECLARE_OPTIONAL(ft_optional_names, ft_names);
FT_DECLARE_OPTIONAL(ft_optional_size, size_t);
FT_DECLARE_OPTIONAL(ft_optional_time, ft_time);
FT_DECLARE_OPTIONAL(ft_optional_uint32, uint32_t);
FT_DECLARE_OPTIONAL(ft_optional_uint64, uint64_t);
FT_DECLARE_OPTIONAL(ft_optional_vec2, ft_vec2);

// ---- Handles ------------------------------------------------------------------------------------

typedef struct ft_world ft_world;        ///< A simulation at one tick.
typedef struct ft_timeline ft_timeline;  ///< A world with a window of past and future ticks.
typedef struct ft_branch ft_branch;      ///< The past and future that a plan would give.
typedef struct ft_space ft_space;        ///< Every entity at one instant, for spatial queries.
typedef struct ft_bitmap ft_bitmap;      ///< The pixels of a mask.
typedef struct ft_bookmark ft_bookmark;  ///< What one reader has seen of a world.
typedef struct ft_rules ft_rules;        ///< Custom behaviours, by name.
typedef struct ft_context ft_context;    ///< One turn of a behaviour. It is not to be freed.

typedef void ft_view;    ///< A world, a timeline or a branch.
typedef void ft_source;  ///< A space, a context, or a view at its present.

/// Frees a handle or an answer; null does nothing. An answer is a struct that a call allocated, as
/// it does for an argument of type `const T**`, with all that it points to, handles too. No handle
/// needs another to stay alive.
///
/// A struct in an answer can be given to a call as it lies. A copy of one needs its tag set again.
FT_API ft_status ft_free(const void* handle_or_answer);

// ---- Settings -----------------------------------------------------------------------------------

/// What the bounds do to an entity that moves.
typedef enum ft_edge { FT_EDGE_BOUNCE, FT_EDGE_WRAP, FT_EDGE_DESTROY } ft_edge;

typedef struct ft_bounds {
  ft_tag struct_tag;
  ft_vec2 min, max;
  ft_edge edge;
} ft_bounds;

/// How two layers meet, in place of what their own materials would give.
typedef struct ft_layer_pair {
  ft_tag struct_tag;
  const char* a;
  const char* b;
  ft_optional_double restitution, friction;
} ft_layer_pair;

FT_DECLARE_LIST(ft_layer_pairs, const ft_layer_pair*);

/// The rules of a world. They are hashed and saved with it.
typedef struct ft_settings {
  ft_tag struct_tag;
  ft_optional_int32 tick_rate;  ///< Default: 60 a second.
  ft_vec2 gravity;
  uint64_t seed;
  const ft_bounds* bounds;
  ft_optional_bool sleep;  ///< Default: entities at rest fall asleep.
  ft_layer_pairs layer_pairs;
} ft_settings;

/// A call that would pass one gets FT_LIMIT_EXCEEDED. docs/limits.md has the defaults.
typedef struct ft_limits {
  ft_tag struct_tag;
  ft_optional_size max_entities, max_contacts, max_candidates;
  ft_optional_int64 max_horizon;
  ft_optional_size max_path_points, max_events, max_joints;
} ft_limits;

/// What a world takes from the program that it runs in. It is neither hashed nor saved.
typedef struct ft_options {
  ft_tag struct_tag;
  int32_t threads;  ///< The most to use. Default: one for each core.
  const ft_limits* limits;
  const ft_rules* behaviors;  ///< The world keeps those that it holds at this moment.
} ft_options;

// ---- Shapes -------------------------------------------------------------------------------------

/// An ft_circle, ft_box, ft_radial, ft_ellipse, ft_capsule, ft_polygon, ft_chain, ft_compound or
/// ft_mask.
typedef void ft_shape;

typedef struct ft_circle {
  ft_tag struct_tag;
  double radius;
} ft_circle;

typedef struct ft_box {
  ft_tag struct_tag;
  double width, height;
} ft_box;

/// A sprite's circle, of radius (width + height) / 4.
typedef struct ft_radial {
  ft_tag struct_tag;
  double width, height;
} ft_radial;

typedef struct ft_ellipse {
  ft_tag struct_tag;
  double width, height;
} ft_ellipse;

typedef struct ft_capsule {
  ft_tag struct_tag;
  ft_vec2 a, b;
  double radius;
} ft_capsule;

/// An outline that does not cross itself. It may be concave, and wind either way.
typedef struct ft_polygon {
  ft_tag struct_tag;
  ft_points points;
} ft_polygon;

/// An open line, solid from both sides. It cannot be dynamic.
typedef struct ft_chain {
  ft_tag struct_tag;
  ft_points points;
} ft_chain;

/// One shape of a compound. A material or filter that it leaves out is its entity's.
typedef struct ft_part {
  ft_tag struct_tag;
  const ft_shape* shape;  ///< Any but a compound or a mask.
  ft_vec2 position;
  double angle;
  ft_optional_double density, restitution, friction, rolling_resistance, surface_speed;
  const char* layer;
  ft_optional_names collides_with;
  ft_bool sensor;
} ft_part;

FT_DECLARE_LIST(ft_parts, const ft_part*);

typedef struct ft_compound {
  ft_tag struct_tag;
  ft_parts parts;
} ft_compound;

/// The solid pixels of a bitmap, whose rows run toward +y. It cannot be dynamic.
typedef struct ft_mask {
  ft_tag struct_tag;
  const ft_bitmap* bitmap;
  ft_optional_double pixel_size;  ///< Default: 1.
  ft_optional_vec2 origin;        ///< In pixels. Default: the centre.
} ft_mask;

/// From a byte for each pixel, row after row. Any but 0 is solid.
FT_API ft_status ft_bitmap_create(size_t width, size_t height, const ft_byte* pixels, size_t size,
                                  ft_bitmap** bitmap);

/// From rows of (width + 7) / 8 bytes, in which column c is bit c % 8 of byte c / 8.
FT_API ft_status ft_bitmap_unpack(size_t width, size_t height, const ft_byte* rows, size_t size,
                                  ft_bitmap** bitmap);

/// Fills a buffer of `ft_byte` with those rows.
FT_API ft_status ft_bitmap_pack(const ft_bitmap* bitmap, ft_buffer* rows);

FT_API ft_status ft_bitmap_size(const ft_bitmap* bitmap, size_t* width, size_t* height);

/// False outside the grid.
FT_API ft_status ft_bitmap_is_solid(const ft_bitmap* bitmap, size_t column, size_t row,
                                    ft_bool* is_solid);

FT_API ft_status ft_bitmap_count_solid(const ft_bitmap* bitmap, size_t* count);

/// The outline of a mask's largest region, within `tolerance` pixels, for a dynamic sprite.
FT_API ft_status ft_mask_trace(const ft_mask* mask, double tolerance, const ft_polygon** outline);

// ---- Entities -----------------------------------------------------------------------------------

typedef struct ft_entity ft_entity;

/// An ft_seek, ft_flee, ft_follow_waypoints, ft_wander, ft_accelerate, ft_emit or ft_custom.
typedef void ft_behavior;

FT_DECLARE_LIST(ft_behaviors, const ft_behavior*);

/// The entity with `id` or, if that is 0, the nearest other one on `layer`.
typedef struct ft_target {
  ft_tag struct_tag;
  ft_id id;
  const char* layer;
  ft_optional_double range;
} ft_target;

/// Heads for a target.
typedef struct ft_seek {
  ft_tag struct_tag;
  const ft_target* target;
  double speed;
  ft_optional_double turn_rate;  ///< Radians per second. Default: it turns at once.
} ft_seek;

/// Heads away from a target.
typedef struct ft_flee {
  ft_tag struct_tag;
  const ft_target* target;
  double speed;
  ft_optional_double turn_rate;
} ft_flee;

typedef struct ft_follow_waypoints {
  ft_tag struct_tag;
  ft_points points;
  double speed;
  ft_bool loop;
} ft_follow_waypoints;

/// Keeps a speed, and turns at random by up to `turn_rate` radians per second.
typedef struct ft_wander {
  ft_tag struct_tag;
  double speed, turn_rate;
} ft_wander;

/// Gains speed along its velocity, and turns that velocity.
typedef struct ft_accelerate {
  ft_tag struct_tag;
  double acceleration, turn_rate;
  ft_optional_double max_speed;
} ft_accelerate;

typedef enum ft_pattern {
  FT_PATTERN_SPREAD,  ///< A fan over `arc`, about the emitter's angle.
  FT_PATTERN_AIMED,   ///< A fan over `arc`, about the way to `target`.
  FT_PATTERN_RING,
  FT_PATTERN_SPIRAL  ///< A ring that turns by `turn` with each volley.
} ft_pattern;

/// Fires a volley at once, and then at each interval.
typedef struct ft_emit {
  ft_tag struct_tag;
  const ft_entity* shot;
  ft_pattern pattern;
  ft_optional_int32 count;  ///< Default: 1.
  double speed;
  ft_optional_double interval_ms;  ///< Default: 1000.
  double angle, arc, turn;
  const ft_target* target;
} ft_emit;

/// A function of the world's rules, and the numbers that it keeps for this entity.
typedef struct ft_custom {
  ft_tag struct_tag;
  const char* name;
  ft_doubles state;
} ft_custom;

typedef struct ft_area {
  ft_tag struct_tag;
  ft_vec2 min, max;
} ft_area;

/// What happens to an entity at the instant that one of its contacts begins.
typedef struct ft_on_hit {
  ft_tag struct_tag;
  ft_bool destroy;
  ft_optional_names layers;  ///< Those that set it off. Default: all.
  const ft_area* respawn;    ///< It moves to a random point of this.
  const ft_entity* spawn;    ///< This appears at the point of the hit.
} ft_on_hit;

/// How a character moves. Up is against gravity.
typedef struct ft_character {
  ft_tag struct_tag;
  ft_optional_double max_slope;  ///< Default: 0.8 radians.
  double step_height;
  double walk;                    ///< Its level speed, positive toward +x.
  ft_optional_double push_force;  ///< Default: nothing dynamic stops it.
  ft_bool has_weight, blocks;
} ft_character;

typedef enum ft_motion {
  FT_MOTION_DYNAMIC,    ///< Feels gravity and forces, and is pushed by what it meets.
  FT_MOTION_KINEMATIC,  ///< Moves at its own velocity and is never pushed.
  FT_MOTION_STATIC,
  FT_MOTION_CHARACTER  ///< Walks, jumps and falls.
} ft_motion;

FT_DECLARE_OPTIONAL(ft_optional_motion, ft_motion);

/// Everything that describes an entity. Only `shape` is needed.
struct ft_entity {
  ft_tag struct_tag;
  ft_id id;  ///< 0 has one assigned.
  const char* name;
  uint64_t user_data;

  const ft_shape* shape;
  ft_vec2 position, velocity;
  double angle, angular_velocity;
  ft_motion motion;

  ft_optional_double mass;           ///< Default: area times density.
  ft_optional_double density;        ///< Default: 1.
  ft_optional_double gravity_scale;  ///< Default: 1.
  double linear_damping, angular_damping;
  ft_bool fixed_rotation;

  double restitution;
  ft_optional_double friction;  ///< Default: 0.6.
  double rolling_resistance, surface_speed;
  ft_bool sensor;

  const char* layer;                ///< Default: "default".
  ft_optional_names collides_with;  ///< Default: all.
  int32_t group;                    ///< Members of one non-zero group ignore each other.
  ft_optional_bool collidable;      ///< Default: true.

  const ft_on_hit* on_hit;
  ft_optional_double lifetime_ms;
  ft_behaviors behaviors;
  ft_inputs inputs;
  ft_optional_vec2 one_way;  ///< The direction, in its own frame, of its only solid face.
  const ft_character* character;
  ft_optional_double impact_threshold;  ///< The least impulse that gives an impact event.
};

// ---- Joints -------------------------------------------------------------------------------------

/// An ft_revolute, ft_prismatic, ft_wheel, ft_distance, ft_weld, ft_drive, ft_pulley or ft_gear.
typedef void ft_joint_kind;

/// The range of a joint's coordinate. A side that is left out is open.
typedef struct ft_joint_limits {
  ft_tag struct_tag;
  ft_optional_double min, max;
} ft_joint_limits;

/// It needs `max_force`, which is a torque where it turns.
typedef struct ft_joint_motor {
  ft_tag struct_tag;
  ft_optional_double speed, max_force;
} ft_joint_motor;

/// It needs `hertz`.
typedef struct ft_joint_spring {
  ft_tag struct_tag;
  ft_optional_double hertz, damping_ratio, target;
} ft_joint_spring;

/// A hinge.
typedef struct ft_revolute {
  ft_tag struct_tag;
  const ft_joint_limits* limits;
  const ft_joint_motor* motor;
  const ft_joint_spring* spring;
} ft_revolute;

/// A slider that does not turn.
typedef struct ft_prismatic {
  ft_tag struct_tag;
  ft_optional_vec2 axis;  ///< In `a`'s frame. Default: +x.
  const ft_joint_limits* limits;
  const ft_joint_motor* motor;
  const ft_joint_spring* spring;
} ft_prismatic;

/// A slider on which `b` turns. Its motor turns the wheel.
typedef struct ft_wheel {
  ft_tag struct_tag;
  ft_optional_vec2 axis;  ///< In `a`'s frame. Default: +y.
  const ft_joint_limits* limits;
  const ft_joint_motor* motor;
  const ft_joint_spring* spring;
} ft_wheel;

/// A rod; with limits alone, a rope.
typedef struct ft_distance {
  ft_tag struct_tag;
  ft_optional_double length;  ///< Default: as made.
  const ft_joint_limits* limits;
  const ft_joint_motor* motor;
  const ft_joint_spring* spring;
} ft_distance;

typedef struct ft_weld {
  ft_tag struct_tag;
  const ft_joint_spring* spring;
} ft_weld;

/// Moves `b` at a velocity, as friction seen from above does, or drags it to a target.
typedef struct ft_drive {
  ft_tag struct_tag;
  ft_optional_double max_force, max_torque;
  ft_optional_vec2 velocity;
  ft_optional_double angular_velocity;
  ft_optional_vec2 target;
  const ft_joint_spring* spring;
} ft_drive;

/// A rope over two points of the world, which it needs.
typedef struct ft_pulley {
  ft_tag struct_tag;
  ft_optional_vec2 over_a, over_b;
  ft_optional_double ratio, length;
} ft_pulley;

/// `b` turns `ratio` times as fast as `a`, both against the carrier, which is 0 for the world.
typedef struct ft_gear {
  ft_tag struct_tag;
  ft_optional_double ratio;
  ft_id carrier;
} ft_gear;

/// Everything that describes a joint. Only `b` and `kind` are needed.
typedef struct ft_joint {
  ft_tag struct_tag;
  ft_id id;  ///< 0 has one assigned.
  const char* name;
  uint64_t user_data;
  ft_id a;  ///< 0 for the world.
  ft_id b;
  ft_optional_vec2 anchor;              ///< One world point for both,
  ft_optional_vec2 anchor_a, anchor_b;  ///< or a point in each one's own frame.
  ft_optional_double reference_angle;
  ft_bool collide;  ///< Whether `a` and `b` still meet.
  ft_optional_double break_force, break_torque;
  const ft_joint_kind* kind;
} ft_joint;

// ---- Commands -----------------------------------------------------------------------------------

/// An ft_withdraw, ft_spawn, ft_destroy, ft_set_position, ft_set_velocity, ft_set_angle,
/// ft_set_angular_velocity, ft_apply_impulse, ft_apply_force, ft_apply_torque, ft_set_shape,
/// ft_set_material, ft_set_filter, ft_carve, ft_fill, ft_set_input, ft_set_behaviors, ft_walk,
/// ft_jump, ft_drop, ft_add_joint, ft_remove_joint, ft_set_joint, ft_set_properties, ft_wake,
/// ft_set_gravity, ft_blast, ft_knock_back or ft_cut_jump.
typedef void ft_action;

/// Sent with a command's name and a higher revision, it takes that command back.
typedef struct ft_withdraw {
  ft_tag struct_tag;
} ft_withdraw;

typedef struct ft_spawn {
  ft_tag struct_tag;
  const ft_entity* entity;
} ft_spawn;

typedef struct ft_destroy {
  ft_tag struct_tag;
  ft_id id;
} ft_destroy;

typedef struct ft_set_position {
  ft_tag struct_tag;
  ft_id id;
  ft_vec2 position;
} ft_set_position;

typedef struct ft_set_velocity {
  ft_tag struct_tag;
  ft_id id;
  ft_vec2 velocity;
} ft_set_velocity;

typedef struct ft_set_angle {
  ft_tag struct_tag;
  ft_id id;
  double angle;
} ft_set_angle;

typedef struct ft_set_angular_velocity {
  ft_tag struct_tag;
  ft_id id;
  double angular_velocity;
} ft_set_angular_velocity;

typedef struct ft_apply_impulse {
  ft_tag struct_tag;
  ft_id id;
  ft_vec2 impulse;
  ft_optional_vec2 point;  ///< In the world. Default: the centre of mass.
} ft_apply_impulse;

/// Pushes for one tick.
typedef struct ft_apply_force {
  ft_tag struct_tag;
  ft_id id;
  ft_vec2 force;
  ft_optional_vec2 point;
} ft_apply_force;

/// Twists for one tick.
typedef struct ft_apply_torque {
  ft_tag struct_tag;
  ft_id id;
  double torque;
} ft_apply_torque;

typedef struct ft_set_shape {
  ft_tag struct_tag;
  ft_id id;
  const ft_shape* shape;
} ft_set_shape;

/// Changes the fields that are given.
typedef struct ft_set_material {
  ft_tag struct_tag;
  ft_id id;
  ft_optional_double mass, density, restitution, friction, rolling_resistance, surface_speed;
} ft_set_material;

/// Replaces the whole filter: a field that is left out takes its default.
typedef struct ft_set_filter {
  ft_tag struct_tag;
  ft_id id;
  const char* layer;
  ft_optional_names collides_with;
  int32_t group;
  ft_optional_bool collidable;
} ft_set_filter;

/// Clears the pixels of a mask that are in a disc of the world.
typedef struct ft_carve {
  ft_tag struct_tag;
  ft_id id;
  ft_vec2 center;
  double radius;
} ft_carve;

/// Makes those pixels solid.
typedef struct ft_fill {
  ft_tag struct_tag;
  ft_id id;
  ft_vec2 center;
  double radius;
} ft_fill;

/// Sets the inputs that it names. They hold until they are set again.
typedef struct ft_set_input {
  ft_tag struct_tag;
  ft_id id;
  ft_inputs values;
} ft_set_input;

typedef struct ft_set_behaviors {
  ft_tag struct_tag;
  ft_id id;
  ft_behaviors behaviors;
} ft_set_behaviors;

/// Sets a character's level speed.
typedef struct ft_walk {
  ft_tag struct_tag;
  ft_id id;
  double speed;
} ft_walk;

typedef struct ft_jump {
  ft_tag struct_tag;
  ft_id id;
  double speed;
  ft_bool in_air;  ///< If not, a character that does not stand skips it.
} ft_jump;

/// Makes a character fall through the one-way floor that it stands on.
typedef struct ft_drop {
  ft_tag struct_tag;
  ft_id id;
} ft_drop;

typedef struct ft_add_joint {
  ft_tag struct_tag;
  const ft_joint* joint;
} ft_add_joint;

typedef struct ft_remove_joint {
  ft_tag struct_tag;
  ft_id id;
} ft_remove_joint;

/// Changes the fields that are given, at any depth. The last four first take parts away.
typedef struct ft_set_joint {
  ft_tag struct_tag;
  ft_id id;
  const char* name;
  ft_optional_uint64 user_data;
  ft_optional_vec2 anchor, anchor_a, anchor_b;
  ft_optional_double reference_angle;
  ft_optional_bool collide;
  ft_optional_double break_force, break_torque;
  const ft_joint_kind* kind;
  ft_bool no_limits, no_motor, no_spring, unbreakable;
} ft_set_joint;

/// Changes the fields that are given. The last three first take fields away.
typedef struct ft_set_properties {
  ft_tag struct_tag;
  ft_id id;
  ft_optional_motion motion;
  ft_optional_double gravity_scale, linear_damping, angular_damping;
  ft_optional_bool fixed_rotation, sensor;
  ft_optional_vec2 one_way;
  const ft_on_hit* on_hit;
  ft_optional_double lifetime_ms, impact_threshold;
  const ft_character* character;
  ft_optional_uint64 user_data;
  ft_bool no_one_way, no_lifetime, no_impact_threshold;
} ft_set_properties;

typedef struct ft_wake {
  ft_tag struct_tag;
  ft_id id;
} ft_wake;

typedef struct ft_set_gravity {
  ft_tag struct_tag;
  ft_vec2 gravity;
} ft_set_gravity;

/// Pushes all that is within `radius` away from `center`.
typedef struct ft_blast {
  ft_tag struct_tag;
  ft_vec2 center;
  double radius, impulse;
  ft_optional_double falloff;  ///< The share that is lost on the way to the rim. Default: 1.
  ft_optional_names layers;    ///< Default: all.
} ft_blast;

/// Adds to a character's velocity.
typedef struct ft_knock_back {
  ft_tag struct_tag;
  ft_id id;
  ft_vec2 velocity;
} ft_knock_back;

/// Slows a character that rises faster than `speed` to that.
typedef struct ft_cut_jump {
  ft_tag struct_tag;
  ft_id id;
  double speed;
} ft_cut_jump;

/// An action that takes place just before the step from `tick`. (`source`, `sequence`) is its name,
/// and of two commands with one name the higher `revision` wins.
typedef struct ft_command {
  ft_tag struct_tag;
  ft_optional_int64 tick;  ///< Default: the present.
  uint32_t source;
  ft_optional_uint64 sequence;  ///< Source 0 may leave it to be counted.
  uint32_t revision;
  const ft_action* action;
} ft_command;

FT_DECLARE_LIST(ft_commands, const ft_command*);

/// Commands that go together.
typedef struct ft_plan {
  ft_tag struct_tag;
  ft_commands commands;
} ft_plan;

/// The name and the tick that a command was filed under.
typedef struct ft_receipt {
  ft_tag struct_tag;
  uint32_t source;
  uint64_t sequence;
  int64_t tick;
} ft_receipt;

/// The id that a command of this name gives to an entity or a joint without one.
FT_API ft_id ft_spawned_id(uint32_t source, uint64_t sequence);

// ---- States and events --------------------------------------------------------------------------

/// What changes about an entity from tick to tick.
typedef struct ft_state {
  ft_tag struct_tag;
  ft_bool asleep;
  ft_optional_bool grounded;  ///< Only for a character.
  ft_id id;
  ft_vec2 position, velocity;
  double angle, angular_velocity;
  uint64_t profile;  ///< A digest of what rarely changes, to key a cache of sprites.
  uint64_t user_data;
} ft_state;

typedef struct ft_mass_data {
  ft_tag struct_tag;
  double mass, inertia;
  ft_vec2 center;
} ft_mass_data;

typedef struct ft_joint_state {
  ft_tag struct_tag;
  ft_id id, a, b;
  double force, torque;  ///< What it carried, averaged over the last tick.
  double coordinate;
  ft_vec2 anchor_a, anchor_b;  ///< In the world.
  uint64_t profile;
} ft_joint_state;

/// Where an entity meets another, as it sees that.
typedef struct ft_collision {
  ft_tag struct_tag;
  ft_id other;  ///< 0 for the bounds.
  ft_vec2 point;
  ft_vec2 normal;  ///< Toward the other.
  double impulse, speed;
  uint32_t part, other_part;
  uint64_t other_user_data;
  const char* other_layer;  ///< Null for the bounds. It is valid until the process ends.
  ft_bool sensed;
} ft_collision;

typedef enum ft_event_type {
  FT_EVENT_BEGIN,    ///< `a` and `b` came into contact.
  FT_EVENT_END,      ///< They parted, or one of them is gone.
  FT_EVENT_SPAWN,    ///< `a` appeared.
  FT_EVENT_DESTROY,  ///< `a` is gone, for `cause`.
  FT_EVENT_EDGE,     ///< `a` met the bounds.
  FT_EVENT_SKIPPED,  ///< A command could not act, for `cause`.
  FT_EVENT_CUSTOM,   ///< A behaviour of `a` reported `code` and `value`.
  FT_EVENT_BREAK,    ///< `joint` broke under a force of `value`.
  FT_EVENT_IMPACT    ///< `a` and `b` passed an `impulse` of at least an `impact_threshold`.
} ft_event_type;

typedef enum ft_cause {
  FT_CAUSE_NONE,
  FT_CAUSE_COMMAND,
  FT_CAUSE_HIT,
  FT_CAUSE_BOUNDS,
  FT_CAUSE_OUT_OF_RANGE,
  FT_CAUSE_TARGET_MISSING,
  FT_CAUSE_ID_TAKEN,
  FT_CAUSE_UNSUITABLE,
  FT_CAUSE_LIFETIME,
  FT_CAUSE_BEHAVIOR,
  FT_CAUSE_MESSAGE
} ft_cause;

/// Something that happened during a tick.
typedef struct ft_event {
  ft_tag struct_tag;
  ft_event_type type;
  uint64_t key;  ///< It stays the same when a rollback only moves the event within its tick.
  ft_cause cause;
  uint32_t code;
  ft_id a, b, joint;
  int64_t tick;     ///< It happened during the step from this tick,
  double fraction;  ///< this far through.
  double time_ms;   ///< The same time, since tick 0.
  ft_vec2 point;
  ft_vec2 normal;  ///< From `a` toward `b`.
  double impulse, value;
  uint64_t user_data_a, user_data_b;
  uint16_t part_a, part_b;
  ft_bool final;   ///< No command can change it any more.
  ft_bool sensed;  ///< It is a sensor part's, and not the whole pair's.
} ft_event;

FT_DECLARE_LIST(ft_events, const ft_event*);

// ---- Worlds -------------------------------------------------------------------------------------

/// `settings` and `options` may be null.
FT_API ft_status ft_world_create(const ft_settings* settings, const ft_options* options,
                                 ft_world** world);

/// A cheap copy, which is independent from then on.
FT_API ft_status ft_world_copy(const ft_world* world, ft_world** copy);

/// What `options` leaves out goes back to its default, but behaviours stay registered.
FT_API ft_status ft_world_set_options(ft_world* world, const ft_options* options);

/// Adds an entity now. `id` may be null.
FT_API ft_status ft_world_spawn(ft_world* world, const ft_entity* entity, ft_id* id);

/// Adds a joint now. `id` may be null.
FT_API ft_status ft_world_add_joint(ft_world* world, const ft_joint* joint, ft_id* id);

/// Carries out an action now, such as `FT(destroy, .id = ball)`.
FT_API ft_status ft_world_apply(ft_world* world, const ft_action* action);

/// Files an array of commands for the present or later: all of them, or none. `receipts` is null,
/// or a buffer of `ft_receipt`.
FT_API ft_status ft_world_schedule(ft_world* world, const ft_command* commands, size_t count,
                                   ft_buffer* receipts);

/// Moves on by one tick.
FT_API ft_status ft_world_step(ft_world* world);

/// Fills a buffer of `ft_event` with those of the last `ft_world_step` on this handle.
FT_API ft_status ft_world_step_events(const ft_world* world, ft_buffer* events);

typedef struct ft_grid_level {
  ft_tag struct_tag;
  double cell_size;
  size_t entities;
} ft_grid_level;

FT_DECLARE_LIST(ft_grid_levels, const ft_grid_level*);

/// Wall-clock milliseconds in each stage of a tick.
typedef struct ft_stage_times {
  ft_tag struct_tag;
  double commands, grid, pairs, narrowphase, solver, impacts, commit;
} ft_stage_times;

/// The work that one step did. It may differ between machines.
typedef struct ft_step_stats {
  ft_tag struct_tag;
  size_t awake, candidates, exact_tests, contacts, islands, solver_visits, impact_visits, joints;
  ft_grid_levels levels;
  const ft_stage_times* ms;
} ft_step_stats;

FT_API ft_status ft_world_step_stats(const ft_world* world, const ft_step_stats** stats);

/// True ends the call with FT_CANCELLED. It is asked before each tick and about once a millisecond,
/// perhaps by many threads at once. It may not use a world, a timeline, a branch or a space.
typedef ft_bool (*ft_stop_function)(void* user);

/// For every later step and prediction of this world and of its copies. Null removes it.
FT_API ft_status ft_world_set_stop_check(ft_world* world, ft_stop_function stop, void* user);

// ---- Reading a world, a timeline or a branch ----------------------------------------------------
//
// A time inside a timeline's window is looked up. A later one is simulated, with the commands that
// are filed so far, and equals what later happens bit for bit. Lists are in id order.

typedef struct ft_clock {
  ft_tag struct_tag;
  int64_t tick;        ///< The present.
  int64_t first_tick;  ///< The earliest that can be read or commanded.
  int64_t last_tick;   ///< The latest that is already computed.
} ft_clock;

FT_API ft_status ft_get_clock(const ft_view* view, ft_clock* clock);
FT_API ft_status ft_get_settings(const ft_view* view, const ft_settings** settings);
FT_API ft_status ft_get_options(const ft_view* view, const ft_options** options);

/// The error of the step after `last_tick`, if that is why the future is short, or else FT_OK.
FT_API ft_status ft_get_failure(const ft_view* view);

/// A digest of the last whole tick at or before that time. The program prints it as "%016llx".
FT_API ft_status ft_get_hash(const ft_view* view, ft_time at, uint64_t* hash);

/// A world of its own, at that tick.
FT_API ft_status ft_get_world(const ft_view* view, ft_time at, ft_world** world);

FT_API ft_status ft_count_entities(const ft_view* view, ft_time at, size_t* count);
FT_API ft_status ft_count_joints(const ft_view* view, ft_time at, size_t* count);

// Each of these gives FT_NOT_FOUND if there is no such entity or joint then.

FT_API ft_status ft_get_state(const ft_view* view, ft_time at, ft_id id, ft_state* state);
FT_API ft_status ft_get_entity(const ft_view* view, ft_time at, ft_id id, const ft_entity** entity);
FT_API ft_status ft_get_mass_data(const ft_view* view, ft_time at, ft_id id, ft_mass_data* data);
FT_API ft_status ft_get_bounds(const ft_view* view, ft_time at, ft_id id, ft_area* bounds);
FT_API ft_status ft_get_joint_state(const ft_view* view, ft_time at, ft_id id,
                                    ft_joint_state* state);
FT_API ft_status ft_get_joint(const ft_view* view, ft_time at, ft_id id, const ft_joint** joint);

/// Into a buffer of `ft_state`: every entity.
FT_API ft_status ft_read_states(const ft_view* view, ft_time at, ft_buffer* states);

/// Into a buffer of `ft_joint_state`: every joint.
FT_API ft_status ft_read_joint_states(const ft_view* view, ft_time at, ft_buffer* states);

/// Into a buffer of `ft_collision`: where an entity touches others.
FT_API ft_status ft_read_contacts(const ft_view* view, ft_time at, ft_id id, ft_buffer* contacts);

/// Into a buffer of `ft_id_pair`: the entities whose shapes overlap.
FT_API ft_status ft_read_overlaps(const ft_view* view, ft_time at, ft_buffer* pairs);

// Into a buffer of `ft_id`.

FT_API ft_status ft_read_named(const ft_view* view, ft_time at, const char* name, ft_buffer* ids);
FT_API ft_status ft_read_joints_named(const ft_view* view, ft_time at, const char* name,
                                      ft_buffer* ids);
FT_API ft_status ft_read_joints_of(const ft_view* view, ft_time at, ft_id id, ft_buffer* ids);

/// Into a buffer of `ft_event`: those after `from`, up to `to`, in order of time.
FT_API ft_status ft_read_events(const ft_view* view, ft_time from, ft_time to, ft_buffer* events);

/// A new bookmark has seen nothing.
FT_API ft_status ft_bookmark_create(ft_bookmark** bookmark);

/// Into a buffer of `ft_state`: the entities that are new, or have moved or changed, since the
/// bookmark's last read. It is moved on.
FT_API ft_status ft_read_moved(const ft_view* view, ft_time at, ft_bookmark* since,
                               ft_buffer* states);

/// Into a buffer of `ft_id`: those that this last read found to be gone.
FT_API ft_status ft_read_gone(const ft_bookmark* bookmark, ft_buffer* ids);

// ---- Prediction ---------------------------------------------------------------------------------

/// What a forecast holds beside the final states.
typedef struct ft_include {
  ft_tag struct_tag;
  ft_optional_bool events;  ///< Default: true.
  ft_bool path;
  ft_bool unknown_ids;  ///< List an id that never exists on the way, instead of failing.
  ft_bool joints;
} ft_include;

typedef struct ft_path_point {
  ft_tag struct_tag;
  double time_ms;  ///< Since tick 0.
  ft_vec2 position, velocity;
  double angle;
  ft_bool jump;  ///< It did not travel here: it wrapped or was placed.
} ft_path_point;

FT_DECLARE_LIST(ft_path, const ft_path_point*);

typedef struct ft_prediction {
  ft_tag struct_tag;
  ft_id id;
  const ft_state* state;  ///< Null if the entity is gone by then.
  ft_events events;       ///< Those on the way that involve it.
  ft_path path;
} ft_prediction;

typedef struct ft_joint_prediction {
  ft_tag struct_tag;
  ft_id id;
  const ft_joint_state* state;  ///< Null if the joint is gone by then.
} ft_joint_prediction;

FT_DECLARE_LIST(ft_predictions, const ft_prediction*);
FT_DECLARE_LIST(ft_joint_predictions, const ft_joint_prediction*);

typedef struct ft_forecast {
  ft_tag struct_tag;
  ft_predictions entities;
  ft_events events;
  ft_joint_predictions joints;
} ft_forecast;

/// The futures of some entities, with their events and paths. `include` may be null. For one state
/// alone, `ft_get_state` is enough.
FT_API ft_status ft_predict(const ft_view* view, ft_time ahead, const ft_id* ids, size_t count,
                            const ft_include* include, const ft_forecast** forecast);

/// The same for every entity that exists now or is spawned on the way.
FT_API ft_status ft_predict_all(const ft_view* view, ft_time ahead, const ft_include* include,
                                const ft_forecast** forecast);

/// Where two entities' positions come nearest to each other, and when, since tick 0.
typedef struct ft_approach {
  ft_tag struct_tag;
  double time_ms, distance;
  ft_vec2 position_a, position_b;
} ft_approach;

/// How to fire a shot that flies straight, and where it meets its target and when, since tick 0.
typedef struct ft_aim {
  ft_tag struct_tag;
  ft_vec2 velocity, point;
  double time_ms;
} ft_aim;

// Each of these says in `found` whether there is one that soon, and only then fills in the struct.

FT_API ft_status ft_find_next_hit(const ft_view* view, ft_time within, ft_id id, ft_event* hit,
                                  ft_bool* found);
FT_API ft_status ft_find_closest_approach(const ft_view* view, ft_time within, ft_id a, ft_id b,
                                          ft_approach* approach, ft_bool* found);
FT_API ft_status ft_find_aim(const ft_view* view, ft_time within, ft_vec2 from, double speed,
                             ft_id target, ft_aim* aim, ft_bool* found);

// ---- Spatial queries ----------------------------------------------------------------------------
//
// Each call answers an array of questions in parallel. Its buffer gets what the first one found,
// then what the second found, and so on. `filter` may be null.

typedef struct ft_query_filter {
  ft_tag struct_tag;
  ft_optional_names layers;  ///< Default: all.
  ft_id ignore;
  ft_bool sensors, non_collidable;  ///< Whether those count.
} ft_query_filter;

typedef struct ft_placed_shape {
  ft_tag struct_tag;
  const ft_shape* shape;
  ft_vec2 position;
  double angle;
} ft_placed_shape;

typedef struct ft_ray {
  ft_tag struct_tag;
  ft_vec2 from, to;
} ft_ray;

/// A shape that slides, without turning.
typedef struct ft_shape_cast {
  ft_tag struct_tag;
  const ft_shape* shape;
  ft_vec2 from, to;
  double angle;
} ft_shape_cast;

typedef struct ft_nearest {
  ft_tag struct_tag;
  ft_vec2 point;
  ft_optional_size count;  ///< Default: 1.
  ft_optional_double max_distance;
} ft_nearest;

typedef struct ft_query_hit {
  ft_tag struct_tag;
  uint32_t question;  ///< Its place in the array of questions.
  ft_id id;
  double distance;  ///< This and the rest are zero for points and overlaps.
  ft_vec2 point, normal;
} ft_query_hit;

/// An unbroken stretch of one entity along a line of constant x, from its least y to its greatest.
typedef struct ft_solid_run {
  ft_tag struct_tag;
  uint32_t question;
  ft_id id;
  double top, bottom;
} ft_solid_run;

/// To ask about another time than the present, or to keep one instant for many questions.
FT_API ft_status ft_get_space(const ft_view* view, ft_time at, ft_space** space);

// Into a buffer of `ft_query_hit`. Ids rise for points and overlaps, and distances for the rest.

FT_API ft_status ft_query_points(const ft_source* source, const ft_vec2* points, size_t count,
                                 const ft_query_filter* filter, ft_buffer* hits);
FT_API ft_status ft_query_overlaps(const ft_source* source, const ft_placed_shape* shapes,
                                   size_t count, const ft_query_filter* filter, ft_buffer* hits);
FT_API ft_status ft_query_nearest(const ft_source* source, const ft_nearest* searches, size_t count,
                                  const ft_query_filter* filter, ft_buffer* hits);

/// The first entity that each ray touches, if any.
FT_API ft_status ft_cast_rays(const ft_source* source, const ft_ray* rays, size_t count,
                              const ft_query_filter* filter, ft_buffer* hits);

/// Every entity that each ray touches. Not for a context.
FT_API ft_status ft_cast_rays_all(const ft_source* source, const ft_ray* rays, size_t count,
                                  const ft_query_filter* filter, ft_buffer* hits);

/// The first entity that each sliding shape would overlap, if any.
FT_API ft_status ft_cast_shapes(const ft_source* source, const ft_shape_cast* casts, size_t count,
                                const ft_query_filter* filter, ft_buffer* hits);

/// Into a buffer of `ft_solid_run`: how far up and down from each point it stays solid. Not for a
/// context.
FT_API ft_status ft_query_columns(const ft_source* source, const ft_vec2* points, size_t count,
                                  const ft_query_filter* filter, ft_buffer* runs);

// ---- Timelines ----------------------------------------------------------------------------------

/// How much a timeline keeps.
typedef struct ft_window {
  ft_tag struct_tag;
  ft_optional_time past;           ///< Default: 250 ms.
  ft_optional_time future;         ///< Default: 1 s.
  ft_optional_size memory_budget;  ///< Bytes. Default: 2 GiB.
} ft_window;

/// What it took to work commands in.
typedef struct ft_repair_stats {
  ft_tag struct_tag;
  size_t sparse_ticks, entity_ticks, full_ticks;
} ft_repair_stats;

FT_DECLARE_LIST(ft_receipts, const ft_receipt*);

/// What commands changed, anywhere in the window.
typedef struct ft_changes {
  ft_tag struct_tag;
  ft_receipts receipts;
  ft_ids entities, joints;     ///< Those whose state differs at some tick.
  ft_events withdrawn, added;  ///< An event that only changed is in both, with the same key.
  const ft_repair_stats* stats;
} ft_changes;

/// Starts at the world's present, with its options, commands and stop check. `window` may be null.
FT_API ft_status ft_timeline_create(const ft_world* world, const ft_window* window,
                                    ft_timeline** timeline);

FT_API ft_status ft_timeline_copy(const ft_timeline* timeline, ft_timeline** copy);

FT_API ft_status ft_timeline_set_stop_check(ft_timeline* timeline, ft_stop_function stop,
                                            void* user);

/// Files an array of commands for the kept past, the present or the future: all of them, or none.
/// `changes` may be null.
FT_API ft_status ft_timeline_submit(ft_timeline* timeline, const ft_command* commands, size_t count,
                                    const ft_changes** changes);

/// The commands for the ticks from `from` to the one before `to`, in the order that they act.
FT_API ft_status ft_timeline_commands(const ft_timeline* timeline, int64_t from, int64_t to,
                                      const ft_plan** commands);

/// The winning revision of that name, or FT_NOT_FOUND once its tick has left the window.
FT_API ft_status ft_timeline_command(const ft_timeline* timeline, uint32_t source,
                                     uint64_t sequence, const ft_command** command);

/// Moves the present on by one tick.
FT_API ft_status ft_timeline_advance(ft_timeline* timeline);

/// Into a buffer of `ft_event`: those of the last advance, as they stood then.
FT_API ft_status ft_timeline_step_events(const ft_timeline* timeline, ft_buffer* events);

/// The same for the tick that it moved out of the reach of commands.
FT_API ft_status ft_timeline_final_events(const ft_timeline* timeline, ft_buffer* events);

/// Tries an array of plans in parallel, and gives a branch for each.
FT_API ft_status ft_timeline_what_if(const ft_timeline* timeline, const ft_plan* plans,
                                     size_t count, ft_branch** branches);

/// How a branch differs from the timeline that it was made from.
FT_API ft_status ft_branch_changes(const ft_branch* branch, const ft_changes** changes);

/// Makes a branch's plan real. `changes` may be null.
FT_API ft_status ft_timeline_adopt(ft_timeline* timeline, const ft_branch* branch,
                                   const ft_changes** changes);

FT_API ft_status ft_timeline_memory_bytes(const ft_timeline* timeline, size_t* bytes);

// ---- Rollouts -----------------------------------------------------------------------------------

FT_DECLARE_OPTIONAL(ft_optional_event_type, ft_event_type);

/// Picks out events. A field that is left out matches any.
typedef struct ft_event_pattern {
  ft_tag struct_tag;
  ft_optional_event_type type;
  ft_id entity;  ///< Its `a` or its `b`,
  ft_id other;   ///< and the other of the two.
  ft_optional_uint32 code;
} ft_event_pattern;

FT_DECLARE_LIST(ft_event_patterns, const ft_event_pattern*);

/// What ends a rollout before its horizon: one of these events, or that all has come to rest.
typedef struct ft_until {
  ft_tag struct_tag;
  ft_event_patterns events;
  ft_bool rest;
} ft_until;

typedef enum ft_ended_by { FT_ENDED_BY_HORIZON, FT_ENDED_BY_EVENT, FT_ENDED_BY_REST } ft_ended_by;

FT_DECLARE_LIST(ft_states, const ft_state*);

/// What came of one plan.
typedef struct ft_outcome {
  ft_tag struct_tag;
  ft_ended_by ended_by;
  double time_ms;    ///< When it ended, since tick 0.
  ft_states states;  ///< One for each of the rollout's `ids`; null for one that does not exist.
  ft_events events;
  double score;

  // These are empty unless the rollout asks for them.
  uint64_t hash;
  const ft_forecast* forecast;
  const ft_world* world;  ///< It goes with the outcome: copy it to keep it.
} ft_outcome;

FT_DECLARE_LIST(ft_outcomes, const ft_outcome*);

typedef struct ft_search {
  ft_tag struct_tag;
  ft_outcomes outcomes;
} ft_search;

/// Runs on any thread, for many plans at once. The outcome is valid until it returns. It may use no
/// world but the outcome's and those that it makes, and may start no rollout that has a function.
typedef ft_status (*ft_score_function)(const ft_outcome* outcome, void* user, double* score);

typedef struct ft_scorer {
  ft_score_function function;
  void* user;
} ft_scorer;

/// The same, as soon as each outcome is ready.
typedef ft_status (*ft_take_function)(size_t plan, const ft_outcome* outcome, void* user);

typedef struct ft_taker {
  ft_take_function function;
  void* user;
} ft_taker;

/// How far to play each of many plans, and what to keep of it.
typedef struct ft_rollout {
  ft_tag struct_tag;
  ft_time horizon;  ///< It ends then at the latest, so it needs one even with `until`.
  const ft_until* until;
  ft_ids ids;                ///< Whose states to keep,
  ft_event_patterns events;  ///< and which events.
  ft_scorer score;           ///< With one, an outcome keeps its score in place of those.
  ft_taker take;  ///< With one, the search keeps only how each outcome ended, and its score.
  const ft_include* forecast;
  ft_optional_size memory_budget;  ///< Bytes. Default: 1 GiB.
  ft_bool hash, world;
} ft_rollout;

/// Plays an array of plans in parallel, and changes nothing. It gives an outcome for each.
FT_API ft_status ft_roll_out(const ft_view* view, const ft_plan* plans, size_t count,
                             const ft_rollout* rollout, const ft_search** search);

// ---- Scenes and snapshots -----------------------------------------------------------------------

/// Reads a scene file or a snapshot file. `options` may be null.
FT_API ft_status ft_load_scene(const char* path, const ft_options* options, ft_world** world);

/// The same for a file's content. A mask in it cannot name an image file.
FT_API ft_status ft_parse_scene(const void* content, size_t size, const ft_options* options,
                                ft_world** world);

/// One of the `kinds` of the scene that a world, or the one that it was copied from, was read from.
FT_API ft_status ft_world_kind(const ft_world* world, const char* name, const ft_entity** entity);

/// A pixel is solid if it is at least half opaque or, in an image without alpha, darker than half.
FT_API ft_status ft_decode_png(const void* content, size_t size, ft_bitmap** bitmap);

/// Writes a snapshot file of the last whole tick at or before that time. It is never half written.
FT_API ft_status ft_save_snapshot(const ft_view* view, ft_time at, const char* path);

typedef struct ft_file {
  ft_tag struct_tag;
  ft_bytes content;
} ft_file;

/// What that file would hold.
FT_API ft_status ft_encode_snapshot(const ft_view* view, ft_time at, const ft_file** file);

FT_DECLARE_LIST(ft_entities, const ft_entity*);
FT_DECLARE_LIST(ft_joints, const ft_joint*);

/// All that a world needs to continue bit for bit.
typedef struct ft_snapshot {
  ft_tag struct_tag;
  const ft_settings* settings;
  int64_t tick;
  ft_entities entities;
  ft_joints joints;
  ft_commands commands;   ///< Those still to act.
  ft_bytes engine_state;  ///< Contacts, sleep timers and counters.
} ft_snapshot;

FT_API ft_status ft_get_snapshot(const ft_view* view, ft_time at, const ft_snapshot** snapshot);

/// `options` may be null.
FT_API ft_status ft_world_restore(const ft_snapshot* snapshot, const ft_options* options,
                                  ft_world** world);

// ---- Custom behaviours --------------------------------------------------------------------------

/// Runs once a tick for each entity that has it: on any thread, for many entities at once, and
/// again whenever that tick is predicted or rolled back. So it must take all that it knows from the
/// context, and change nothing else: a world, a timeline, a branch or a space gives it FT_BUSY. Any
/// status but FT_OK fails the step.
typedef ft_status (*ft_behavior_function)(ft_context* context, void* user);

FT_API ft_status ft_rules_create(ft_rules** rules);

/// Replaces any of that name. `user` must outlive every world that is given these rules.
FT_API ft_status ft_rules_add(ft_rules* rules, const char* name, ft_behavior_function function,
                              void* user);

/// Adds the behaviours of a C++ plug-in, as `foretick --plugin` does. Only on Linux.
FT_API ft_status ft_rules_load_plugin(ft_rules* rules, const char* path);

// Trigonometry that gives the same bits on every machine, as the C library's does not.

FT_API ft_status ft_direction_of(double angle, ft_vec2* direction);
FT_API ft_status ft_angle_of(ft_vec2 vector, double* angle);

// A context works only on the thread that was given it, until the function returns. It sees its own
// entity after this tick's commands, and all others as they were before them.

typedef struct ft_turn {
  ft_tag struct_tag;
  ft_id id;  ///< Whose it is.
  int64_t tick;
  double dt;  ///< Seconds in a tick.
  ft_vec2 gravity;
  double* state;  ///< The behaviour's own numbers, to read and write. They must stay finite.
  size_t state_count;
} ft_turn;

FT_API ft_status ft_context_turn(ft_context* context, ft_turn* turn);

/// Changes how many numbers it keeps. New ones are 0, and all of them may move.
FT_API ft_status ft_context_resize_state(ft_context* context, size_t count);

/// What `ft_set_input` last gave this name, or 0.
FT_API ft_status ft_context_input(ft_context* context, const char* name, double* value);

/// Uniform in [0, 1), and the same whenever this turn is taken again.
FT_API ft_status ft_context_random(ft_context* context, double* value);

// Of any entity, where 0 stands for its own.

FT_API ft_status ft_context_get_state(ft_context* context, ft_id id, ft_state* state);
FT_API ft_status ft_context_get_entity(ft_context* context, ft_id id, const ft_entity** entity);

// Of its own entity.

FT_API ft_status ft_context_mass_data(ft_context* context, ft_mass_data* data);
FT_API ft_status ft_context_bounds(ft_context* context, ft_area* bounds);
FT_API ft_status ft_context_joint(ft_context* context, ft_id id, const ft_joint** joint);

/// Into a buffer of `ft_joint_state`.
FT_API ft_status ft_context_joint_states(ft_context* context, ft_buffer* states);

// Into a buffer of `ft_collision`: what it touches, and the last tick's hits, impacts and partings.

FT_API ft_status ft_context_contacts(ft_context* context, ft_buffer* contacts);
FT_API ft_status ft_context_hits(ft_context* context, ft_buffer* hits);
FT_API ft_status ft_context_impacts(ft_context* context, ft_buffer* impacts);
FT_API ft_status ft_context_ends(ft_context* context, ft_buffer* ends);

typedef enum ft_message_type {
  FT_MESSAGE_DAMAGE,   ///< Means only what the receiver's behaviours make of it.
  FT_MESSAGE_IMPULSE,  ///< Pushes a dynamic receiver.
  FT_MESSAGE_DESTROY
} ft_message_type;

typedef struct ft_message {
  ft_tag struct_tag;
  ft_message_type type;
  double amount;
  ft_vec2 impulse;
  ft_id sender;  ///< Filled in by the engine.
  uint32_t tag;  ///< The game's own, to tell messages apart.
} ft_message;

/// Into a buffer of `ft_message`: those sent to it during the last tick.
FT_API ft_status ft_context_messages(ft_context* context, ft_buffer* messages);

/// The message arrives at the start of the next tick.
FT_API ft_status ft_context_send(ft_context* context, ft_id receiver, const ft_message* message);

/// Does what the command would. One for an entity must be for its own, for which 0 also stands.
FT_API ft_status ft_context_apply(ft_context* context, const ft_action* action);

// The new one's own `id` must be 0. The argument `id` may be null.

FT_API ft_status ft_context_spawn(ft_context* context, const ft_entity* entity, ft_id* id);
FT_API ft_status ft_context_add_joint(ft_context* context, const ft_joint* joint, ft_id* id);

/// Adds an FT_EVENT_CUSTOM to this tick's events.
FT_API ft_status ft_context_report(ft_context* context, uint32_t code, double value);

/// It gets no more turns until its entity has a hit, a parting, a message, an input or an ft_wake.
FT_API ft_status ft_context_sleep(ft_context* context);

/// The same, but it also gets a turn when that tick comes.
FT_API ft_status ft_context_sleep_until(ft_context* context, int64_t tick);

// ---- The library --------------------------------------------------------------------------------

/// Its release, such as "0.2.0".
FT_API const char* ft_version(void);

/// Builds that share this number agree bit for bit.
FT_API uint32_t ft_simulation_revision(void);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
