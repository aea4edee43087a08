#pragma once

// What a player's token lets it command and see. player.proto gives the contract.

#include "foretick/timeline.hpp"
#include "foretick/v1/player.pb.h"
#include "foretick/wire/messages.hpp"

namespace foretick::server {

/// With defaults for what it leaves out. Throws Error{invalid_argument}.
[[nodiscard]] v1::Grant completed(v1::Grant grant);

/// Throws CallError{permission_denied} unless each has the grant's source, one of its actions and
/// one of its entities. `list` is what an error calls them.
void check_granted(const v1::Grant& grant, const std::string& list,
                   const io::CommandMessages& commands);

/// Throws CallError{out_of_range} if one is later or earlier than the grant allows, unless it only
/// repeats what is filed. They have passed `check_granted`, so no error tells of others' commands.
void check_timely(const v1::Grant& grant, const io::CommandMessages& commands,
                  const Timeline& timeline);

/// Throws CallError{permission_denied} if that time from the present is beyond its foresight.
void check_foreseeable(const v1::Grant& grant, Ticks ahead, int tick_rate);

/// Takes out the commands of others that have yet to act.
void hide_pending_commands(const v1::Grant& grant, Timeline& timeline);

}  // namespace foretick::server
