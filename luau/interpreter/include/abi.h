// The WIT's types and functions as tables, which the generator fills, and how values lie in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

enum class Kind : uint8_t {
  Bool,
  U8,
  U32,
  S32,
  U64,
  F32,
  F64,
  String,
  // A `list<u8>`, which is a Luau string.
  Bytes,
  // The WIT's `id` and `point`, which are an `Object` and a `vector`.
  Object,
  Point,
  List,
  Option,
  Record,
  Tuple,
  Enum,
};

struct Type;

// A field, a case, a parameter, or what a list or an option holds.
struct Member {
  const char *name;
  const Type *type;
  uint32_t offset;
};

struct Type {
  Kind kind;
  uint32_t size;
  std::span<const Member> members;
};

struct Function {
  const char *interface;
  const char *name;
  // The module that scripts find it in, or `Object`. With none, only the SDK calls it.
  const char *home;
  // A record of them all.
  const Type *parameters;
  const Type *result;
  void (*call)(const uint8_t *parameters, uint8_t *result);
};

struct Enumeration {
  const char *module;
  const char *name;
  const Type *type;
};

struct SdkFile {
  const char *name;
  std::string_view source;
};

extern const std::span<const Function> FUNCTIONS;
extern const std::span<const Enumeration> ENUMERATIONS;
extern const std::span<const SdkFile> SDK_FILES;

// A list or a string.
template <typename T> struct Slice {
  const T *data;
  size_t size;

  const T *begin() const { return data; }
  const T *end() const { return data + size; }
};

template <typename T> T load(const uint8_t *from) {
  T value;
  std::memcpy(static_cast<void *>(&value), from, sizeof value);
  return value;
}

template <typename T> void store(uint8_t *to, T value) { std::memcpy(to, &value, sizeof value); }
