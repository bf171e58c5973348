// What the game calls.

#include <cstdlib>

#include "bindings.h"
#include "cbor.h"
#include "compiling.h"
#include "environment.h"
#include "failure.h"
#include "lualib.h"
#include "memory.h"
#include "objects.h"

extern "C" void __wasm_call_ctors(); // NOLINT(bugprone-reserved-identifier): the linker's name.

namespace {

// What the main thread's stack holds between calls.
enum Slot : uint8_t { ERROR_HANDLER = 1, SDK, KEPT };

// The state is looked over for what can't be saved after each call, or at this many values a call
// if it is larger.
constexpr size_t VALUES_A_CALL = 200;
size_t calls_until_check = 0;

lua_State *L = nullptr;

void *reallocate(void * /*data*/, void *block, size_t /*had*/, size_t bytes) {
  if (bytes == 0) {
    std::free(block);
    return nullptr;
  }
  return std::realloc(block, bytes);
}

cbor::Written written_state() {
  cbor::Written written = cbor::write(L, KEPT, "", cbor::Purpose::State);
  if (written.refusal) {
    ShortText cause;
    cause.add("can't be saved, because %s", written.refusal->c_str());
    failure::stop(cause.view());
  }
  return written;
}

// Calls the SDK's function of this name, with the `arguments` that are on top of the stack.
void call(const char *name, int arguments = 0) {
  lua_rawgetfield(L, SDK, name);
  lua_insert(L, -arguments - 1);
  if (lua_pcall(L, arguments, 0, ERROR_HANDLER) != LUA_OK) {
    failure::stop("failed, with an error that can't be shown");
  }
  failure::watch(L);
  objects::end_call();
  memory::release_temporaries();
}

void play(const char *name) {
  call(name);
  calls_until_check =
      calls_until_check > 0 ? calls_until_check - 1 : written_state().values / VALUES_A_CALL;
}

// A result that is more than one number is handed over by its address.
template <typename T> const T *result(T value) {
  static T kept;
  return &(kept = value);
}

} // namespace

extern "C" {

[[clang::export_name(GUEST "start")]] void guest_start() { play("start"); }
[[clang::export_name(GUEST "alter")]] void guest_alter() { play("alter"); }
[[clang::export_name(GUEST "tick")]] void guest_tick() { play("tick"); }

[[clang::export_name(GUEST "save")]] const void *guest_save() {
  return result(written_state().bytes);
}

[[clang::export_name(GUEST "load")]] void guest_load(const char *state, size_t size) {
  host_sources_allow_for_state();
  lua_pushlstring(L, state, size);
  call("load", 1);
}

[[clang::export_name("prepare")]] void guest_prepare() {
  __wasm_call_ctors();
  memory::open_heap();
  L = lua_newstate(reallocate, nullptr);
  failure::watch(L);
  lua_pushcfunction(L, failure::fail, "fail");
  lua_pushcfunction(L, environment::open, "open");
  lua_pcall(L, 0, 1, ERROR_HANDLER);
  lua_rawgetfield(L, SDK, "kept");
  luaL_sandbox(L);
  lua_gc(L, LUA_GCCOLLECT, 0);
}

[[clang::export_name("check")]] const void *guest_check(const char *source, size_t size) {
  struct Found {
    bool is_some;
    uint32_t line, from, to;
    Slice<char> message;
  };
  auto error = compiling::check(L, {source, size});
  memory::release_temporaries();
  if (!error) {
    return result(Found{});
  }
  const ShortText *text = result(legible(error->message));
  Slice<char> message{text->c_str(), text->view().size()};
  return result(Found{true, error->line, error->from, error->to, message});
}

[[clang::export_name("image")]] const void *guest_image() { return result(memory::image()); }

[[clang::export_name("restore")]] void guest_restore(const uint8_t *image, size_t size) {
  memory::restore({image, size});
}

[[clang::export_name("trace")]] const void *guest_trace(const uint8_t *whole, size_t size) {
  memory::restore_whole({whole, size});
  std::string_view places = failure::traceback();
  return result(Slice<char>{places.data(), places.size()});
}
}
