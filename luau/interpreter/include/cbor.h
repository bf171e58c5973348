// Luau's values as CBOR, for saved state and for messages. Any release reads what any other wrote.
#pragma once

#include <optional>

#include "abi.h"
#include "lua.h"
#include "text.h"

namespace cbor {

enum Major : uint8_t { UNSIGNED, NEGATIVE, BYTES, TEXT, ARRAY, MAP, TAGGED, SIMPLE };
enum Simple : uint8_t {
  FALSE = 20,
  TRUE,
  NONE,
  UNDEFINED,
  HALF = 25,
  SINGLE,
  DOUBLE,
  INDEFINITE = 31
};

// Our own tags. The Rust SDK passes over them, and finds what it would have written itself.
enum Tag : uint32_t {
  // Before an id, three floats, or bytes.
  OBJECT = 0x4e460000,
  VECTOR,
  BUFFER,
  // Before the place, from 0, of an earlier table or buffer among all of those.
  REPEAT,
  // Before the name of one of the SDK's classes, and then its table.
  INSTANCE,
};

// How many tables can be inside one another.
constexpr int DEEPEST = 100;

// Where the registry has the SDK's classes by name. Each has its name as `__type`.
constexpr const char *CLASSES = "classes";

enum class Purpose : uint8_t {
  // A table that is in two places stays one, and the SDK's classes keep their methods.
  State,
  // Plain data, for any mod to read.
  Message,
};

struct Written {
  // In the scratch memory.
  Slice<uint8_t> bytes;
  size_t values;
  // What can't be written, and where that is, after `name`.
  std::optional<ShortText> refusal;
};

// Writes the value at `index`, whose own `name` can be empty. It leaves the heap as it is.
Written write(lua_State *L, int index, const char *name, Purpose purpose);

// Pushes the value that `bytes` hold, or raises an error.
void read(lua_State *L, Slice<uint8_t> bytes);

} // namespace cbor
