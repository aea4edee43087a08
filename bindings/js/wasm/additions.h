// What the JavaScript package needs beside the C API, under the same rules. It is not public.

#ifndef FORETICK_WASM_ADDITIONS_H
#define FORETICK_WASM_ADDITIONS_H

#include "foretick/foretick.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Both modules: runtime.cpp ------------------------------------------------------------------

/// The memory grows no further, and an allocation that needs more fails.
FT_API void ft_js_limit_memory(size_t bytes);

// ---- The engine: engine.cpp ---------------------------------------------------------------------

/// The `GameRules` that are compiled in. `name` is null if there are none.
typedef struct ft_js_game_rules {
  const char* name;
  const char* version;
  ft_names behaviors;
} ft_js_game_rules;

FT_API ft_status ft_js_compiled_rules(ft_js_game_rules* rules);

/// It starts with the behaviours that are compiled in.
FT_API ft_status ft_js_rules_create(ft_rules** rules);

// JavaScript cannot make a function pointer, so a callback is a number. 0 is none.

FT_API ft_status ft_js_rules_add(ft_rules* rules, const char* name, uint32_t callback);
FT_API ft_status ft_js_stop_world(ft_world* world, uint32_t callback);
FT_API ft_status ft_js_stop_timeline(ft_timeline* timeline, uint32_t callback);

/// With a status, as every call from JavaScript expects.
FT_API ft_status ft_js_spawned_id(uint32_t source, uint64_t sequence, ft_id* id);

// ---- The module for files: files.cpp ------------------------------------------------------------
//
// It deals in snapshots, since a world's handle would bring the whole engine with it.

typedef struct ft_js_kinds ft_js_kinds;

/// Reads a scene file or a snapshot file, whose entities may have those custom behaviours.
FT_API ft_status ft_js_read_scene(const ft_byte* content, size_t size, const ft_names* behaviors,
                                  const ft_limits* limits, const ft_snapshot** snapshot,
                                  ft_js_kinds** kinds);

FT_API ft_status ft_js_kind(const ft_js_kinds* kinds, const char* name, const ft_entity** entity);

/// From the JSON of a `foretick.v1.Plan`.
FT_API ft_status ft_js_read_plan(const ft_byte* content, size_t size, const ft_plan** plan);

FT_API ft_status ft_js_encode_snapshot(const ft_snapshot* snapshot, const ft_file** file);
FT_API ft_status ft_js_decode_png(const ft_byte* content, size_t size, const ft_mask** mask);

#ifdef __cplusplus
}
#endif

#endif
