#include <bit>
#include <cmath>

#include "cbor.h"
#include "lualib.h"
#include "objects.h"

namespace {

using namespace cbor;

constexpr uint8_t BREAK = 0xff;

double from_half(uint64_t bits) {
  int exponent = static_cast<int>(bits >> 10 & 31);
  auto fraction = static_cast<double>(bits & 1023);
  double size = exponent == 0   ? std::ldexp(fraction, -24)
                : exponent < 31 ? std::ldexp(fraction + 1024, exponent - 25)
                : fraction == 0 ? INFINITY
                                : NAN;
  return (bits & 0x8000) != 0 ? -size : size;
}

class Reader {
public:
  // `earlier` is where the stack has a list for the tables and buffers that it reads.
  Reader(lua_State *L, Slice<uint8_t> bytes, int earlier)
      : L(L), rest(bytes.data, bytes.size), earlier(earlier) {}

  void whole() {
    value(0);
    ensure(rest.empty());
  }

private:
  struct Head {
    Major major;
    uint8_t form;
    uint64_t number;
  };

  lua_State *L;
  std::span<const uint8_t> rest;
  int earlier;
  int noted = 0;

  void ensure(bool holds) const {
    if (!holds) {
      luaL_error(L, "it is damaged");
    }
  }

  std::span<const uint8_t> take(uint64_t count) {
    ensure(count <= rest.size());
    auto taken = rest.first(count);
    rest = rest.subspan(count);
    return taken;
  }

  Head head() {
    constexpr uint8_t ONE_BYTE = 24;
    uint8_t first = take(1)[0];
    Head head{static_cast<Major>(first >> 5), static_cast<uint8_t>(first & 31), 0};
    if (head.form < ONE_BYTE) {
      head.number = head.form;
    } else if (head.form <= DOUBLE) {
      for (uint8_t byte : take(1 << (head.form - ONE_BYTE))) {
        head.number = head.number << 8 | byte;
      }
    } else {
      ensure(head.form == INDEFINITE && (head.major == ARRAY || head.major == MAP));
    }
    return head;
  }

  uint64_t head_of(Major major) {
    Head next = head();
    ensure(next.major == major);
    return next.number;
  }

  void note() {
    lua_pushvalue(L, -1);
    lua_rawseti(L, earlier, ++noted);
  }

  void table(Head head, int depth) {
    lua_newtable(L);
    note();
    auto has_more = [&](uint64_t done) {
      if (head.form != INDEFINITE) {
        return done < head.number;
      }
      return rest.empty() || rest[0] != BREAK || take(1).empty();
    };
    for (uint64_t done = 0; has_more(done); done++) {
      head.major == ARRAY ? lua_pushnumber(L, static_cast<double>(done + 1)) : value(depth + 1);
      value(depth + 1);
      lua_rawset(L, -3);
    }
  }

  float part_of_vector(int depth) {
    value(depth + 1);
    auto part = static_cast<float>(lua_tonumber(L, -1));
    lua_pop(L, 1);
    return part;
  }

  void tagged(uint64_t tag, int depth) {
    switch (tag) {
    case OBJECT:
      return objects::push(L, head_of(UNSIGNED));
    case VECTOR: {
      ensure(head_of(ARRAY) == 3);
      std::array parts{part_of_vector(depth), part_of_vector(depth), part_of_vector(depth)};
      return lua_pushvector(L, parts[0], parts[1], parts[2]);
    }
    case BUFFER: {
      auto bytes = take(head_of(BYTES));
      std::memcpy(lua_newbuffer(L, bytes.size()), bytes.data(), bytes.size());
      return note();
    }
    case REPEAT:
      return ensure(lua_rawgeti(L, earlier, static_cast<int>(head_of(UNSIGNED) + 1)) != LUA_TNIL);
    case INSTANCE: {
      lua_rawgetfield(L, LUA_REGISTRYINDEX, CLASSES);
      value(depth + 1);
      ensure(lua_rawget(L, -2) == LUA_TTABLE);
      Head fields = head();
      ensure(fields.major == ARRAY || fields.major == MAP);
      table(fields, depth);
      lua_replace(L, -3);
      lua_setmetatable(L, -2);
      return;
    }
    default:
      return value(depth + 1);
    }
  }

  void simple(Head head) {
    switch (head.form) {
    case FALSE:
    case TRUE:
      return lua_pushboolean(L, static_cast<int>(head.form == TRUE));
    case HALF:
      return lua_pushnumber(L, from_half(head.number));
    case SINGLE:
      return lua_pushnumber(L, std::bit_cast<float>(static_cast<uint32_t>(head.number)));
    case DOUBLE:
      return lua_pushnumber(L, std::bit_cast<double>(head.number));
    default:
      ensure(head.form == NONE || head.form == UNDEFINED);
      return lua_pushnil(L);
    }
  }

  void value(int depth) {
    // What is in the deepest table can be a vector, whose parts are deeper still.
    ensure(depth <= DEEPEST + 2);
    lua_rawcheckstack(L, 4);
    switch (Head next = head(); next.major) {
    case UNSIGNED:
      return lua_pushnumber(L, static_cast<double>(next.number));
    case NEGATIVE:
      return lua_pushnumber(L, -1 - static_cast<double>(next.number));
    case BYTES:
    case TEXT: {
      auto text = take(next.number);
      return lua_pushlstring(L, reinterpret_cast<const char *>(text.data()), text.size());
    }
    case ARRAY:
    case MAP:
      return table(next, depth);
    case TAGGED:
      return tagged(next.number, depth);
    case SIMPLE:
      return simple(next);
    }
  }
};

} // namespace

void cbor::read(lua_State *L, Slice<uint8_t> bytes) {
  lua_newtable(L);
  Reader(L, bytes, lua_gettop(L)).whole();
  lua_remove(L, -2);
}
