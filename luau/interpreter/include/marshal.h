// Calling any of the WIT's functions with Luau's values.
#pragma once

#include "abi.h"
#include "lua.h"

namespace marshal {

// Pushes a Luau function that checks its arguments, calls `function` and gives its result.
void push_function(lua_State *L, const Function &function);

// Raises an error that says what `name`, at `index`, must be.
[[noreturn]] void refuse(lua_State *L, int index, const char *name, const char *wanted);

} // namespace marshal
