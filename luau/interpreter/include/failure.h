// Stopping the mod, and telling where its script was.
#pragma once

#include <string_view>

#include "lua.h"

namespace failure {

// Keeps note of the thread that is running, and has the VM keep its place up to date in loops.
void watch(lua_State *L);

// `cause` ends a sentence that begins "The mod was stopped: it". Neither of these allocates.
[[noreturn]] void stop(std::string_view cause);
void log(std::string_view line);

// `fail(error, thread?)`: stops the mod for an error that nothing has caught, in that thread or in
// this one.
int fail(lua_State *L);

// The innermost calls of the thread that was running, less those in the SDK. It doesn't allocate.
std::string_view traceback();

} // namespace failure
