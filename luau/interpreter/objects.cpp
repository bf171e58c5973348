#include "objects.h"

#include <array>
#include <cmath>
#include <vector>

#include "bindings.h"
#include "facts.h"
#include "lobject.h"
#include "lstate.h"
#include "marshal.h"
#include "memory.h"

// These read and write the VM's stack directly: its API would double what each costs.
namespace {

using facts::Question;

// A velocity past this is sent at once, so that the game refuses it at the line that gave it.
constexpr float MOST_SPEED = 100;

std::vector<uint32_t> steered;
std::vector<float> velocities;

struct Level {
  float x;
  float z;
};

uint32_t id_of(const TValue *object) { return reinterpret_cast<uintptr_t>(pvalue(object)); }

void set_object(TValue *slot, uint32_t id) {
  setpvalue(slot, reinterpret_cast<void *>(id), objects::TAG); // NOLINT(performance-no-int-to-ptr)
}

const TValue *argument(lua_State *L, int index, int type, const char *name, const char *wanted) {
  const TValue *value = L->base + index - 1;
  if (value >= L->top || ttype(value) != type) [[unlikely]] {
    marshal::refuse(L, index, name, wanted);
  }
  return value;
}

uint32_t object_argument(lua_State *L, int index, const char *name) {
  return id_of(argument(L, index, LUA_TLIGHTUSERDATA, name, "an Object"));
}

uint32_t self(lua_State *L) { return object_argument(L, 1, "self"); }

int give_vector(lua_State *L, float x, float y, float z) {
  setvvalue(L, L->top, x, y, z, 0);
  L->top++;
  return 1;
}

int give_number(lua_State *L, double number) {
  setnvalue(L->top, number);
  L->top++;
  return 1;
}

int give_flag(lua_State *L, bool flag) {
  lua_pushboolean(L, static_cast<int>(flag));
  return 1;
}

// The list at `index`, whose items must all be of `type`.
std::span<const TValue> list_argument(lua_State *L, int index, int type, const char *name,
                                      const char *wanted) {
  const LuaTable *table = hvalue(argument(L, index, LUA_TTABLE, name, wanted));
  int count = lua_objlen(L, index);
  const TValue *items = table->array;
  // Luau can keep the end of a list among a table's other keys.
  if (count > table->sizearray) {
    auto *copy = reinterpret_cast<TValue *>(memory::temporary(count * sizeof(TValue)));
    for (int place = 0; place < count; place++) {
      lua_rawgeti(L, index, place + 1);
      copy[place] = *--L->top;
    }
    items = copy;
  }
  for (int place = 0; place < count; place++) {
    if (ttype(&items[place]) != type) [[unlikely]] {
      luaL_error(L, "`%s` must be %s, but item %d is %s", name, wanted, place + 1,
                 lua_typename(L, ttype(&items[place])));
    }
  }
  return {items, static_cast<size_t>(count)};
}

Slice<uint32_t> objects_argument(lua_State *L, const char *name) {
  memory::release_temporaries();
  auto items = list_argument(L, 1, LUA_TLIGHTUSERDATA, name, "a list of Objects");
  auto *ids = reinterpret_cast<uint32_t *>(memory::temporary(items.size() * sizeof(uint32_t)));
  for (size_t place = 0; place < items.size(); place++) {
    ids[place] = id_of(&items[place]);
  }
  return {ids, items.size()};
}

// Pushes a list of `count` items, for the caller to set to values that need no collecting.
TValue *push_slots(lua_State *L, size_t count) {
  lua_createtable(L, static_cast<int>(count), 0);
  return hvalue(L->top - 1)->array;
}

// From the first argument to the second.
Level offset(lua_State *L) {
  const float *from = facts::position(self(L));
  Level start{from[0], from[2]};
  const float *to = facts::position(object_argument(L, 2, "other"));
  return {to[0] - start.x, to[2] - start.z};
}

int position(lua_State *L) {
  const float *at = facts::position(self(L));
  return give_vector(L, at[0], at[1], at[2]);
}

int distance_to(lua_State *L) {
  auto [x, z] = offset(L);
  return give_number(L, std::sqrt(x * x + z * z));
}

int direction_to(lua_State *L) {
  auto [x, z] = offset(L);
  float scale = 1 / std::sqrt(x * x + z * z);
  return std::isfinite(scale) ? give_vector(L, x * scale, 0, z * scale) : give_vector(L, 0, 0, 0);
}

int number(lua_State *L) {
  uint32_t id = self(L);
  const TString *property = tsvalue(argument(L, 2, LUA_TSTRING, "property", "a string"));
  float value = *facts::of(Question::Number, id, {getstr(property), property->len});
  if (std::isnan(value)) {
    lua_pushnil(L);
    return 1;
  }
  return give_number(L, value);
}

// Gives its health, its most health, its effort and its most effort, of which the SDK makes
// `Vitals`.
int vitals(lua_State *L) {
  const float *four = facts::of(Question::Vitals, self(L));
  for (float value : std::span(four, 4)) {
    give_number(L, value);
  }
  return 4;
}

int steer(lua_State *L) {
  uint32_t id = self(L);
  const float *velocity = vvalue(argument(L, 2, LUA_TVECTOR, "velocity", "a vector"));
  steered.push_back(id);
  velocities.push_back(velocity[0]);
  velocities.push_back(velocity[2]);
  if (!(std::abs(velocity[0]) <= MOST_SPEED && std::abs(velocity[2]) <= MOST_SPEED)) [[unlikely]] {
    objects::send_steering();
  }
  return 0;
}

int nearest_player(lua_State *L) {
  const float *to = vvalue(argument(L, 1, LUA_TVECTOR, "to", "a vector"));
  auto players = facts::players();
  uint32_t nearest = players[0];
  float least = INFINITY;
  for (size_t seat = 0; players.size() > 1 && seat < players.size(); seat++) {
    const float *at = facts::players_positions() + 3 * seat;
    float distance = std::hypot(at[0] - to[0], at[1] - to[1], at[2] - to[2]);
    if (distance < least) {
      least = distance;
      nearest = players[seat];
    }
  }
  set_object(L->top++, nearest);
  return 1;
}

int positions(lua_State *L) {
  Slice<uint32_t> ids = objects_argument(L, "objects");
  const float *at = facts::fetch(Question::Position, ids).data;
  for (TValue &slot : std::span(push_slots(L, ids.size), ids.size)) {
    setvvalue(L, &slot, at[0], at[1], at[2], 0);
    at += 3;
  }
  return 1;
}

int steer_all(lua_State *L) {
  objects::send_steering();
  Slice<uint32_t> ids = objects_argument(L, "bodies");
  auto ways = list_argument(L, 2, LUA_TVECTOR, "velocities", "a list of vectors");
  if (ways.size() != ids.size) {
    luaL_error(L, "`steer` was given %zu bodies but %zu velocities", ids.size, ways.size());
  }
  auto *flat = reinterpret_cast<Level *>(memory::temporary(ways.size() * sizeof(Level)));
  for (size_t place = 0; place < ways.size(); place++) {
    flat[place] = {vvalue(&ways[place])[0], vvalue(&ways[place])[2]};
  }
  host_commands_steer(ids.data, ids.size, flat, 2 * ways.size());
  return 0;
}

int from_id(lua_State *L) {
  objects::push(L, luaL_checkunsigned(L, 1));
  return 1;
}

} // namespace

namespace objects {

const luaL_Reg METHODS[] = {
    {"position", position},
    {"distance_to", distance_to},
    {"direction_to", direction_to},
    {"number", number},
    {"vitals", vitals},
    {"steer", steer},
    {"id", [](lua_State *L) { return give_number(L, self(L)); }},
    {"yaw", [](lua_State *L) { return give_number(L, *facts::of(Question::Yaw, self(L))); }},
    {"exists", [](lua_State *L) { return give_flag(L, !std::isnan(*facts::position(self(L)))); }},
    {"is_alive",
     [](lua_State *L) { return give_flag(L, *facts::of(Question::Vitals, self(L)) > 0); }},
    {nullptr, nullptr},
};

const luaL_Reg FUNCTIONS[] = {
    {"nearest_player", nearest_player},
    {"positions", positions},
    {"steer", steer_all},
    {"from_id", from_id},
    {nullptr, nullptr},
};

uint32_t id_at(lua_State *L, int index) {
  return reinterpret_cast<uintptr_t>(lua_tolightuserdata(L, index));
}

void push(lua_State *L, uint32_t id) {
  lua_pushnil(L);
  set_object(L->top - 1, id);
}

void push_list(lua_State *L, Slice<uint32_t> ids) {
  facts::expect(ids);
  for (TValue *slot = push_slots(L, ids.size); uint32_t id : ids) {
    set_object(slot++, id);
  }
}

void send_steering() {
  if (!steered.empty()) {
    host_commands_steer(steered.data(), steered.size(), velocities.data(), velocities.size());
    steered.clear();
    velocities.clear();
  }
}

void end_call() {
  send_steering();
  facts::forget();
}

} // namespace objects
