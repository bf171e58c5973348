// Objects as Luau values, and the methods that a script calls for each of thousands. Those fetch
// and send in batches, which gives the same results because the world stands still during a call.
#pragma once

#include "abi.h"
#include "lualib.h"

namespace objects {

// An `Object` is a light userdata with this tag, whose pointer is its id.
constexpr int TAG = 1;

// Those of an `Object`, and those of the module `objects`.
extern const luaL_Reg METHODS[];
extern const luaL_Reg FUNCTIONS[];

uint32_t id_at(lua_State *L, int index);
void push(lua_State *L, uint32_t id);
// It also notes the list, so that a question about one of them is asked for them all.
void push_list(lua_State *L, Slice<uint32_t> ids);

// Gives the game the velocities that have been held back.
void send_steering();
void end_call();

} // namespace objects
