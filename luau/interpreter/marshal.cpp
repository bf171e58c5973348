#include "marshal.h"

#include <cmath>
#include <limits>

#include "bindings.h"
#include "lualib.h"
#include "memory.h"
#include "objects.h"
#include "text.h"

namespace {

// The way from a parameter to a value inside it.
struct Path {
  const Path *outer;
  // With none, `index` is its place in a list.
  const char *name;
  int index;

  void write(ShortText &text) const {
    if (outer != nullptr) {
      outer->write(text);
    }
    if (name == nullptr) {
      text.add("[%d]", index);
    } else {
      text.add(outer == nullptr ? "%s" : ".%s", name);
    }
  }
};

[[noreturn]] void refuse_at(lua_State *L, int index, const Path &path, const char *wanted) {
  ShortText name;
  path.write(name);
  marshal::refuse(L, index, name.c_str(), wanted);
}

// The string at `index` is the name of none of `type`'s members.
[[noreturn]] void refuse_name(lua_State *L, int index, const Type &type, const Path &path,
                              const char *what) {
  ShortText typed = legible(luaL_tolstring(L, index, nullptr));
  auto *known =
      reinterpret_cast<Slice<char> *>(memory::temporary(type.members.size() * sizeof(Slice<char>)));
  for (size_t place = 0; const Member &member : type.members) {
    known[place++] = {member.name, std::strlen(member.name)};
  }
  Slice<char> help{};
  host_sources_suggest(typed.c_str(), typed.view().size(), known, type.members.size(), &help);
  ShortText name;
  path.write(name);
  luaL_error(L, "`%s` %s `%s`; %.*s", name.c_str(), what, typed.c_str(),
             static_cast<int>(help.size), help.data);
}

// The place of the member that the string at `index` names, or the number of members.
size_t member_named(lua_State *L, int index, const Type &type) {
  const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
  auto is_it = [&](const Member &member) { return std::strcmp(member.name, name) == 0; };
  return std::ranges::find_if(type.members, is_it) - type.members.begin();
}

void expect(lua_State *L, int index, int type, const Path &path, const char *wanted) {
  if (lua_type(L, index) != type) {
    refuse_at(L, index, path, wanted);
  }
}

template <typename T> void lower_whole(lua_State *L, int index, const Path &path, uint8_t *to) {
  using Limits = std::numeric_limits<T>;
  expect(L, index, LUA_TNUMBER, path, "a whole number");
  double number = lua_tonumber(L, index);
  if (number != std::floor(number) || number < Limits::min() ||
      number > static_cast<double>(Limits::max())) {
    ShortText wanted;
    wanted.add("a whole number from %.0f to %.0f", static_cast<double>(Limits::min()),
               static_cast<double>(Limits::max()));
    refuse_at(L, index, path, wanted.c_str());
  }
  store(to, static_cast<T>(number));
}

void lower_string(lua_State *L, int index, const Path &path, uint8_t *to) {
  size_t size = 0;
  const char *text = lua_tolstring(L, index, &size);
  if (text == nullptr) {
    refuse_at(L, index, path, "a string");
  }
  // A number's text is on the stack alone, and could be collected.
  auto *copy = static_cast<uint8_t *>(std::memcpy(memory::temporary(size), text, size));
  store(to, Slice<uint8_t>{copy, size});
}

void lower(lua_State *L, int index, const Type &type, const Path &path, uint8_t *to);

void lower_list(lua_State *L, int index, const Type &item, const Path &path, uint8_t *to) {
  expect(L, index, LUA_TTABLE, path, "a list");
  int count = lua_objlen(L, index);
  uint8_t *items = memory::temporary(size_t{item.size} * count);
  for (int place = 0; place < count; place++) {
    lua_rawgeti(L, index, place + 1);
    lower(L, lua_gettop(L), item, {&path, nullptr, place + 1}, items + size_t{item.size} * place);
    lua_pop(L, 1);
  }
  store(to, Slice<uint8_t>{items, static_cast<size_t>(count)});
}

void lower_fields(lua_State *L, int index, const Type &type, const Path &path, uint8_t *to) {
  expect(L, index, LUA_TTABLE, path, "a table");
  bool is_record = type.kind == Kind::Record;
  for (int next = 0; is_record && (next = lua_rawiter(L, index, next)) >= 0; lua_pop(L, 2)) {
    if (member_named(L, -2, type) == type.members.size()) {
      refuse_name(L, lua_gettop(L) - 1, type, path, "has no field");
    }
  }
  for (int place = 1; const Member &field : type.members) {
    is_record ? lua_rawgetfield(L, index, field.name) : lua_rawgeti(L, index, place);
    lower(L, lua_gettop(L), *field.type, {&path, field.name, place++}, to + field.offset);
    lua_pop(L, 1);
  }
}

// Writes the value at `index`, which counts from the bottom of the stack. `to` is zeroed.
void lower(lua_State *L, int index, const Type &type, const Path &path, uint8_t *to) {
  switch (type.kind) {
  case Kind::Bool:
    expect(L, index, LUA_TBOOLEAN, path, "true or false");
    return store<uint8_t>(to, lua_toboolean(L, index));
  case Kind::U8:
    return lower_whole<uint8_t>(L, index, path, to);
  case Kind::U32:
    return lower_whole<uint32_t>(L, index, path, to);
  case Kind::S32:
    return lower_whole<int32_t>(L, index, path, to);
  case Kind::U64:
    return lower_whole<uint64_t>(L, index, path, to);
  case Kind::F32:
    expect(L, index, LUA_TNUMBER, path, "a number");
    return store(to, static_cast<float>(lua_tonumber(L, index)));
  case Kind::F64:
    expect(L, index, LUA_TNUMBER, path, "a number");
    return store(to, lua_tonumber(L, index));
  case Kind::String:
  case Kind::Bytes:
    return lower_string(L, index, path, to);
  case Kind::Object:
    expect(L, index, LUA_TLIGHTUSERDATA, path, "an Object");
    return store(to, objects::id_at(L, index));
  case Kind::Point:
    expect(L, index, LUA_TVECTOR, path, "a vector");
    std::memcpy(to, lua_tovector(L, index), type.size);
    return;
  case Kind::List:
    return lower_list(L, index, *type.members[0].type, path, to);
  case Kind::Option:
    if (!lua_isnoneornil(L, index)) {
      *to = 1;
      lower(L, index, *type.members[0].type, path, to + type.members[0].offset);
    }
    return;
  case Kind::Record:
  case Kind::Tuple:
    return lower_fields(L, index, type, path, to);
  case Kind::Enum:
    if (size_t place = member_named(L, index, type); place < type.members.size()) {
      return store<uint8_t>(to, place);
    }
    refuse_name(L, index, type, path, "can't be");
  }
}

void lift(lua_State *L, const Type &type, const uint8_t *from);

void lift_list(lua_State *L, const Type &item, Slice<uint8_t> list) {
  if (item.kind == Kind::Object) {
    return objects::push_list(L, {reinterpret_cast<const uint32_t *>(list.data), list.size});
  }
  lua_createtable(L, static_cast<int>(list.size), 0);
  for (size_t place = 0; place < list.size; place++) {
    lift(L, item, list.data + place * item.size);
    lua_rawseti(L, -2, static_cast<int>(place) + 1);
  }
}

void lift_fields(lua_State *L, const Type &type, const uint8_t *from) {
  int count = static_cast<int>(type.members.size());
  bool is_record = type.kind == Kind::Record;
  lua_createtable(L, is_record ? 0 : count, is_record ? count : 0);
  for (int place = 1; const Member &field : type.members) {
    lift(L, *field.type, from + field.offset);
    is_record ? lua_rawsetfield(L, -2, field.name) : lua_rawseti(L, -2, place++);
  }
}

// Pushes the value at `from`.
void lift(lua_State *L, const Type &type, const uint8_t *from) {
  switch (type.kind) {
  case Kind::Bool:
    return lua_pushboolean(L, *from);
  case Kind::U8:
    return lua_pushnumber(L, *from);
  case Kind::U32:
    return lua_pushnumber(L, load<uint32_t>(from));
  case Kind::S32:
    return lua_pushnumber(L, load<int32_t>(from));
  case Kind::U64:
    return lua_pushnumber(L, static_cast<double>(load<uint64_t>(from)));
  case Kind::F32:
    return lua_pushnumber(L, load<float>(from));
  case Kind::F64:
    return lua_pushnumber(L, load<double>(from));
  case Kind::String:
  case Kind::Bytes:
    return lua_pushlstring(L, load<Slice<char>>(from).data, load<Slice<char>>(from).size);
  case Kind::Object:
    return objects::push(L, load<uint32_t>(from));
  case Kind::Point:
    return lua_pushvector(L, load<float>(from), load<float>(from + 4), load<float>(from + 8));
  case Kind::List:
    return lift_list(L, *type.members[0].type, load<Slice<uint8_t>>(from));
  case Kind::Option:
    return *from == 0 ? lua_pushnil(L)
                      : lift(L, *type.members[0].type, from + type.members[0].offset);
  case Kind::Record:
  case Kind::Tuple:
    return lift_fields(L, type, from);
  case Kind::Enum:
    return lua_pushstring(L, type.members[*from].name);
  }
}

int call(lua_State *L) {
  const auto &function =
      *static_cast<const Function *>(lua_tolightuserdata(L, lua_upvalueindex(1)));
  auto parameters = function.parameters->members;
  int count = static_cast<int>(parameters.size());
  if (lua_gettop(L) > count) {
    luaL_error(L, "`%s` takes %d arguments, but was given %d", function.name, count, lua_gettop(L));
  }
  lua_settop(L, count);
  // Commands take effect in the order in which they are given.
  if (std::string_view(function.interface) == "commands") {
    objects::send_steering();
  }
  memory::release_temporaries();
  alignas(8) std::array<uint8_t, LARGEST_VALUE> arguments{};
  alignas(8) std::array<uint8_t, LARGEST_VALUE> result;
  for (int index = 1; const Member &parameter : parameters) {
    lower(L, index++, *parameter.type, {nullptr, parameter.name, 0},
          arguments.data() + parameter.offset);
  }
  function.call(arguments.data(), result.data());
  if (function.result == nullptr) {
    return 0;
  }
  lift(L, *function.result, result.data());
  return 1;
}

} // namespace

namespace marshal {

void push_function(lua_State *L, const Function &function) {
  lua_pushlightuserdata(L, const_cast<Function *>(&function));
  lua_pushcclosure(L, call, function.name, 1);
}

void refuse(lua_State *L, int index, const char *name, const char *wanted) {
  lua_Debug called;
  lua_getinfo(L, 0, "n", &called);
  if (std::string_view(name) == "self") {
    luaL_error(L, "`%s` is a method of an Object; call it with a colon, as `object:%s(...)`",
               called.name, called.name);
  }
  bool is_plain = lua_isnoneornil(L, index) || lua_type(L, index) == LUA_TNUMBER;
  const char *given = lua_isnoneornil(L, index) ? "nil"
                      : is_plain                ? lua_tostring(L, index)
                                                : luaL_typename(L, index);
  const char *article = is_plain ? "" : lua_islightuserdata(L, index) ? "an " : "a ";
  luaL_error(L, "in `%s`, `%s` must be %s, not %s%s", called.name, name, wanted, article, given);
}

} // namespace marshal
