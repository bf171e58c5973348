#include "failure.h"

#include "bindings.h"
#include "lualib.h"
#include "text.h"

namespace {

constexpr int MOST_FRAMES = 6;

lua_State *running = nullptr;

bool is_the_mods(const lua_Debug &frame) {
  return frame.currentline > 0 && !std::string_view(frame.short_src).starts_with("@nightfalls/");
}

// Luau begins a message with the place of some call on the stack, which the traceback gives anyway.
std::string_view without_place(lua_State *thread, std::string_view message) {
  lua_Debug frame;
  for (int level = 0; level < MOST_FRAMES && lua_getinfo(thread, level, "sl", &frame) != 0;
       level++) {
    ShortText place;
    place.add("%s:%d: ", frame.short_src, frame.currentline);
    if (message.starts_with(place.view())) {
      return message.substr(place.view().size());
    }
  }
  return message;
}

} // namespace

namespace failure {

void watch(lua_State *L) {
  running = L;
  lua_callbacks(L)->interrupt = [](lua_State *thread, int /*collector*/) { running = thread; };
}

void stop(std::string_view cause) {
  ShortText text = legible(cause);
  host_diagnostics_abort(text.c_str(), text.view().size());
  __builtin_trap();
}

void log(std::string_view line) {
  ShortText text = legible(line);
  host_diagnostics_log(text.c_str(), text.view().size());
}

int fail(lua_State *L) {
  lua_State *thread = lua_isthread(L, 2) ? lua_tothread(L, 2) : L;
  size_t size = 0;
  const char *message = luaL_tolstring(L, 1, &size);
  ShortText cause;
  cause.add(std::string_view("failed: "));
  cause.add(without_place(thread, {message, size}));
  running = thread;
  stop(cause.view());
}

std::string_view traceback() {
  static ShortText places;
  ShortText last;
  lua_Debug frame;
  int shown = 0;
  for (int level = 0; running != nullptr && lua_getinfo(running, level, "sln", &frame) != 0;
       level++) {
    if (!is_the_mods(frame)) {
      continue;
    }
    ShortText place;
    place.add("%s:%d", frame.short_src, frame.currentline);
    if (frame.name != nullptr) {
      place.add(" in `%s`", frame.name);
    }
    // A function that calls itself is shown once.
    if (place.view() == last.view()) {
      continue;
    }
    if (shown == MOST_FRAMES) {
      places.add(std::string_view(", and more"));
      break;
    }
    places.add("%s%s", shown++ == 0 ? "at " : ", called from ", place.c_str());
    last = place;
  }
  places = legible(places.view());
  return places.view();
}

} // namespace failure
