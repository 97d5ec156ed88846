#pragma once

#include <toml++/toml.h>

#include <string_view>

namespace att {

/// Throws toml::parse_error, also for a key of so many parts that its tables would fill the stack.
toml::table parseTomlTable(std::string_view text);

}  // namespace att
