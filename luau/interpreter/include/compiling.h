// From a script's text to a function. Nothing else can make one, so no mod's own bytecode is ever
// loaded.
#pragma once

#include <optional>
#include <string>

#include "abi.h"
#include "lua.h"

namespace compiling {

struct SyntaxError {
  // From 0. The last two are bytes of that line.
  uint32_t line;
  uint32_t from;
  uint32_t to;
  std::string message;
};

std::optional<SyntaxError> check(lua_State *L, std::string_view source);

// Pushes the function that runs `source`, whose globals are the table at `environment`; or raises
// an error.
void push_chunk(lua_State *L, const char *name, std::string_view source, int environment);

} // namespace compiling
