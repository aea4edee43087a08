#pragma once

// What can be learnt from a plug-in's bytes, without running any of its code.

#include <string_view>

namespace foretick::io::detail {

/// Throws Error{invalid_argument} unless they are a whole plug-in, built for this very engine.
void check_plugin_file(std::string_view bytes);

}  // namespace foretick::io::detail
