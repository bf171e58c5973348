// What Luau and the C library ask of an operating system, which a mod doesn't have.

#include <cstdint>
#include <ctime>

#include "lua.h"

// The collector paces itself by this, so it must be the same in every run.
double lua_clock() { return 0; }

// NOLINTBEGIN(bugprone-reserved-identifier): the C library chooses these names.
extern "C" {

time_t time(time_t * /*copy*/) { return 0; }
clock_t clock() { return 0; }
// Nothing runs after the last call, so no destructor needs noting.
int __cxa_atexit(void (* /*destructor*/)(void *), void * /*object*/, void * /*library*/) {
  return 0;
}

constexpr int32_t BAD_DESCRIPTOR = 8;
int32_t __imported_wasi_snapshot_preview1_fd_close(int32_t) { return BAD_DESCRIPTOR; }
int32_t __imported_wasi_snapshot_preview1_fd_fdstat_get(int32_t, int32_t) { return BAD_DESCRIPTOR; }
int32_t __imported_wasi_snapshot_preview1_fd_seek(int32_t, int64_t, int32_t, int32_t) {
  return BAD_DESCRIPTOR;
}
int32_t __imported_wasi_snapshot_preview1_fd_write(int32_t, int32_t, int32_t, int32_t) {
  return BAD_DESCRIPTOR;
}
}
// NOLINTEND(bugprone-reserved-identifier)
