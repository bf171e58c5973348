// What a script finds around it: Luau's libraries, the API, and the SDK over that.
#pragma once

#include "lua.h"

namespace environment {

// Opens them all, and gives the table that the SDK's files share.
int open(lua_State *L);

} // namespace environment
