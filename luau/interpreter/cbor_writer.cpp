#include <bit>
#include <cmath>
#include <unordered_map>
#include <vector>

#include "bindings.h"
#include "cbor.h"
#include "lapi.h"
#include "lbuffer.h"
#include "lgc.h"
#include "lobject.h"
#include "lstate.h"
#include "ltable.h"
#include "ltm.h"
#include "memory.h"

// It walks the VM's own structs, because the API could grow the stack, and so the heap.
namespace {

using namespace cbor;
using memory::ScratchAllocator;

constexpr size_t MOST_BYTES = size_t{16} << 20;
constexpr size_t MOST_VALUES = 1'000'000;
// With this many, a state takes more fuel than a script should have to leave for it.
constexpr size_t MANY_VALUES = 2'000;
// Above this, not every whole number is a double.
constexpr double EXACT = 9007199254740992.0;

class Writer {
public:
  Writer(lua_State *L, const char *name, Purpose purpose) : L(L), name(name), purpose(purpose) {}

  Written finish(const TValue *value) {
    write(value, nullptr, 0);
    return {{bytes.data(), bytes.size()}, values, refusal};
  }

private:
  // The keys that lead to a value.
  struct Path {
    const Path *outer;
    TValue key;
  };

  lua_State *L;
  const char *name;
  Purpose purpose;
  std::vector<uint8_t, ScratchAllocator<uint8_t>> bytes;
  std::unordered_map<const void *, uint32_t, std::hash<const void *>, std::equal_to<>,
                     ScratchAllocator<std::pair<const void *const, uint32_t>>>
      places;
  size_t values = 0;
  std::optional<ShortText> refusal;

  void name_path(const Path *path, ShortText &text) const {
    if (path == nullptr) {
      return text.add(std::string_view(name));
    }
    name_path(path->outer, text);
    const TValue *key = &path->key;
    if (ttisstring(key)) {
      text.add(text.view().size() > 1 ? ".%.40s" : "%.40s", svalue(key));
    } else if (ttisnumber(key)) {
      text.add("[%.14g]", nvalue(key));
    } else {
      text.add("[%s]", luaT_objtypename(L, key));
    }
  }

  void refuse(const Path *path, const char *reason, const char *detail = "") {
    if (!refusal) {
      ShortText &text = refusal.emplace();
      text.add(std::string_view("`"));
      name_path(path, text);
      text.add("` %s%s", reason, detail);
    }
  }

  void big_endian(uint64_t number, int size) {
    for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) {
      bytes.push_back(number >> shift);
    }
  }

  void head(Major major, uint64_t number) {
    constexpr uint8_t ONE_BYTE = 24;
    if (number < ONE_BYTE) {
      return bytes.push_back(major << 5 | number);
    }
    int power = number <= UINT8_MAX ? 0 : number <= UINT16_MAX ? 1 : number <= UINT32_MAX ? 2 : 3;
    bytes.push_back(major << 5 | (ONE_BYTE + power));
    big_endian(number, 1 << power);
  }

  void single(float number) {
    bytes.push_back(SIMPLE << 5 | SINGLE);
    big_endian(std::bit_cast<uint32_t>(number), 4);
  }

  void number(double number) {
    bool is_whole = number == std::floor(number) && std::abs(number) <= EXACT;
    if (is_whole && !std::signbit(number)) {
      head(UNSIGNED, static_cast<uint64_t>(number));
    } else if (is_whole && number < 0) {
      head(NEGATIVE, static_cast<uint64_t>(-1 - number));
    } else {
      bytes.push_back(SIMPLE << 5 | DOUBLE);
      big_endian(std::bit_cast<uint64_t>(number), 8);
    }
  }

  void string(Major major, std::string_view text) {
    head(major, text.size());
    auto *start = reinterpret_cast<const uint8_t *>(text.data());
    bytes.insert(bytes.end(), start, start + std::min(text.size(), MOST_BYTES));
  }

  // Whether `thing` has been written before. If so, this has written where.
  bool is_repeat(const void *thing) {
    if (purpose == Purpose::Message) {
      return false;
    }
    auto [known, is_new] = places.try_emplace(thing, places.size());
    if (!is_new) {
      head(TAGGED, REPEAT);
      head(UNSIGNED, known->second);
    }
    return !is_new;
  }

  // The name of the SDK's class that `metatable` is, or none.
  const TString *class_name(LuaTable *metatable) const {
    const TValue *type = luaH_getstr(metatable, L->global->tmname[TM_TYPE]);
    if (!ttisstring(type)) {
      return nullptr;
    }
    const TValue *known = luaH_getstr(classes(), tsvalue(type));
    return ttistable(known) && hvalue(known) == metatable ? tsvalue(type) : nullptr;
  }

  LuaTable *classes() const {
    const LuaTable *registry = hvalue(&L->global->registry);
    auto is_it = [](const LuaNode &node) {
      return ttisstring(&node.key) && std::string_view(getstr(&node.key.value.gc->ts)) == CLASSES;
    };
    return hvalue(&std::find_if(registry->node, registry->node + sizenode(registry), is_it)->val);
  }

  template <typename Visit> void each_entry(const LuaTable *table, Visit visit) {
    TValue key;
    for (int place = 0; place < table->sizearray && !refusal; place++) {
      if (!ttisnil(&table->array[place])) {
        setnvalue(&key, place + 1);
        visit(key, &table->array[place]);
      }
    }
    for (int place = 0; place < sizenode(table) && !refusal; place++) {
      if (const LuaNode *node = &table->node[place]; !ttisnil(&node->val)) {
        getnodekey(L, &key, node);
        visit(key, &node->val);
      }
    }
  }

  void table(LuaTable *table, const Path *path, int depth) {
    if (depth > DEEPEST) {
      return refuse(path, "is inside too many tables");
    }
    if (table->metatable != nullptr) {
      const TString *type = class_name(table->metatable);
      if (type == nullptr) {
        return refuse(path, "has a metatable");
      }
      if (purpose == Purpose::State) {
        head(TAGGED, INSTANCE);
        string(TEXT, getstr(type));
      }
    }
    size_t count = 0;
    double highest = 0;
    each_entry(table, [&](const TValue &key, const TValue * /*value*/) {
      count++;
      bool is_a_place =
          ttisnumber(&key) && nvalue(&key) >= 1 && nvalue(&key) == std::floor(nvalue(&key));
      highest = is_a_place ? std::max(highest, nvalue(&key)) : INFINITY;
    });
    bool is_a_list = highest == static_cast<double>(count);
    head(is_a_list ? ARRAY : MAP, count);
    for (int place = 1; is_a_list && place <= static_cast<int>(count) && !refusal; place++) {
      Path inner{path, {}};
      setnvalue(&inner.key, place);
      write(luaH_getnum(table, place), &inner, depth + 1);
    }
    if (!is_a_list) {
      each_entry(table, [&](const TValue &key, const TValue *value) {
        if (iscollectable(&key) && !ttisstring(&key)) {
          return refuse(path, "has a key that is a ", luaT_objtypename(L, &key));
        }
        Path inner{path, key};
        write(&key, path, depth + 1);
        write(value, &inner, depth + 1);
      });
    }
  }

  void write(const TValue *value, const Path *path, int depth) {
    if (++values == MANY_VALUES && purpose == Purpose::State) {
      host_sources_allow_for_state();
    } else if (values > MOST_VALUES) {
      return refuse(path, "takes it past a million keys and values");
    }
    switch (ttype(value)) {
    case LUA_TNIL:
      head(SIMPLE, NONE);
      break;
    case LUA_TBOOLEAN:
      head(SIMPLE, bvalue(value) != 0 ? TRUE : FALSE);
      break;
    case LUA_TNUMBER:
      number(nvalue(value));
      break;
    case LUA_TLIGHTUSERDATA:
      head(TAGGED, OBJECT);
      head(UNSIGNED, reinterpret_cast<uintptr_t>(pvalue(value)));
      break;
    case LUA_TVECTOR:
      head(TAGGED, VECTOR);
      head(ARRAY, 3);
      for (float part : std::span(vvalue(value), 3)) {
        single(part);
      }
      break;
    case LUA_TSTRING: {
      std::string_view text(svalue(value), tsvalue(value)->len);
      string(utf8_prefix(text) == text.size() ? TEXT : BYTES, text);
      break;
    }
    case LUA_TBUFFER:
      if (!is_repeat(bufvalue(value))) {
        head(TAGGED, BUFFER);
        string(BYTES, {bufvalue(value)->data, bufvalue(value)->len});
      }
      break;
    case LUA_TTABLE:
      if (!is_repeat(hvalue(value))) {
        table(hvalue(value), path, depth);
      }
      break;
    default:
      refuse(path, "is a ", luaT_objtypename(L, value));
    }
    if (bytes.size() > MOST_BYTES) {
      refuse(path, "takes it past 16 MiB");
    }
  }
};

} // namespace

Written cbor::write(lua_State *L, int index, const char *name, Purpose purpose) {
  memory::reset_scratch();
  return Writer(L, name, purpose).finish(luaA_toobject(L, index));
}
