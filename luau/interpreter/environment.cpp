#include "environment.h"

#include "bindings.h"
#include "cbor.h"
#include "compiling.h"
#include "failure.h"
#include "lualib.h"
#include "marshal.h"
#include "objects.h"

namespace {

constexpr size_t MESSAGE_BYTES = size_t{64} << 10;

// With no `os`, which has the clock.
constexpr std::array LIBRARIES = {luaopen_base,   luaopen_coroutine, luaopen_table, luaopen_string,
                                  luaopen_math,   luaopen_debug,     luaopen_utf8,  luaopen_bit32,
                                  luaopen_buffer, luaopen_vector};

std::string_view string_argument(lua_State *L, int index) {
  size_t size = 0;
  const char *text = luaL_checklstring(L, index, &size);
  return {text, size};
}

int print(lua_State *L) {
  ShortText line;
  for (int index = 1, count = lua_gettop(L); index <= count; index++) {
    line.add(index == 1 ? "%s" : " %s", luaL_tolstring(L, index, nullptr));
    lua_pop(L, 1);
  }
  failure::log(line.view());
  return 0;
}

// `compile(name, source, globals)`
int compile(lua_State *L) {
  lua_setsafeenv(L, 3, 1);
  compiling::push_chunk(L, luaL_checkstring(L, 1), string_argument(L, 2), 3);
  return 1;
}

// `encode(value, name, refusal)`: `refusal` begins the error for a value that can't be written.
int encode(lua_State *L) {
  const char *refusal = luaL_checkstring(L, 3);
  cbor::Written written = cbor::write(L, 1, luaL_checkstring(L, 2), cbor::Purpose::Message);
  if (written.refusal) {
    luaL_error(L, "%s: %s", refusal, written.refusal->c_str());
  }
  if (written.bytes.size > MESSAGE_BYTES) {
    luaL_error(L, "%s: it is larger than the limit of 64 KiB", refusal);
  }
  // Making a string could grow the heap over the bytes.
  std::array<char, MESSAGE_BYTES> copy;
  std::memcpy(copy.data(), written.bytes.data, written.bytes.size);
  lua_pushlstring(L, copy.data(), written.bytes.size);
  return 1;
}

// Has a table go to the next room, written as the state is.
int carry(lua_State *L) {
  cbor::Written written = cbor::write(L, 1, "", cbor::Purpose::State);
  if (written.refusal) {
    luaL_error(L, "the state can't travel, because %s", written.refusal->c_str());
  }
  host_run_carry(written.bytes.data, written.bytes.size);
  return 0;
}

int decode(lua_State *L) {
  std::string_view bytes = string_argument(L, 1);
  cbor::read(L, {reinterpret_cast<const uint8_t *>(bytes.data()), bytes.size()});
  return 1;
}

constexpr luaL_Reg NATIVES[] = {
    {"compile", compile}, {"encode", encode},      {"decode", decode},
    {"carry", carry},     {"fail", failure::fail}, {nullptr, nullptr},
};

// Pushes the table `name` in the table at `index`, making it if need be.
void push_within(lua_State *L, int index, const char *name) { luaL_findtable(L, index, name, 0); }

void open_libraries(lua_State *L) {
  for (lua_CFunction open : LIBRARIES) {
    lua_pushcfunction(L, open, nullptr);
    lua_call(L, 0, 0);
  }
  // Either would have every script run on the VM's slow path.
  for (const char *name : {"getfenv", "setfenv"}) {
    lua_pushnil(L);
    lua_setglobal(L, name);
  }
  lua_pushcfunction(L, print, "print");
  lua_setglobal(L, "print");
}

// Each function goes in `sdk.host` under its interface, and in its home if it has one.
void add_api(lua_State *L, int nf, int sdk) {
  push_within(L, sdk, "host");
  int host = lua_gettop(L);
  for (const Function &function : FUNCTIONS) {
    marshal::push_function(L, function);
    push_within(L, host, function.interface);
    lua_pushvalue(L, host + 1);
    lua_setfield(L, -2, function.name);
    if (function.home != nullptr) {
      push_within(L, std::string_view(function.home) == "Object" ? sdk : nf, function.home);
      lua_pushvalue(L, host + 1);
      lua_setfield(L, -2, function.name);
    }
    lua_settop(L, host);
  }
  for (const Enumeration &enumeration : ENUMERATIONS) {
    push_within(L, nf, enumeration.module);
    push_within(L, -1, enumeration.name);
    for (const Member &member : enumeration.type->members) {
      lua_pushstring(L, member.name);
      lua_setfield(L, -2, member.name);
    }
    lua_settop(L, host);
  }
}

void add_objects(lua_State *L, int nf, int sdk) {
  push_within(L, nf, "objects");
  luaL_register(L, nullptr, objects::FUNCTIONS);
  push_within(L, sdk, "Object");
  luaL_register(L, nullptr, objects::METHODS);
  lua_setlightuserdataname(L, objects::TAG, "Object");
  objects::push(L, 0);
  push_within(L, sdk, "object_metatable");
  lua_setmetatable(L, -2);
}

} // namespace

int environment::open(lua_State *L) {
  open_libraries(L);
  lua_newtable(L);
  lua_newtable(L);
  int sdk = lua_gettop(L);
  int nf = sdk - 1;
  luaL_register(L, nullptr, NATIVES);
  push_within(L, sdk, cbor::CLASSES);
  lua_setfield(L, LUA_REGISTRYINDEX, cbor::CLASSES);
  add_api(L, nf, sdk);
  add_objects(L, nf, sdk);
  lua_setsafeenv(L, LUA_GLOBALSINDEX, 1);
  for (const SdkFile &file : SDK_FILES) {
    compiling::push_chunk(L, file.name, file.source, 0);
    lua_pushvalue(L, nf);
    lua_pushvalue(L, sdk);
    lua_call(L, 2, 0);
  }
  lua_getfield(L, sdk, "seal");
  lua_call(L, 0, 0);
  lua_pushvalue(L, sdk);
  return 1;
}
