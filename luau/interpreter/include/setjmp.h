// The C library for WebAssembly lacks this header. long_jump.cpp has what the compiler turns these
// into.
#pragma once

#include <stdint.h>

typedef struct JumpBuffer {
  // Which call of the function that called `setjmp`, and which `setjmp` in it.
  void *invocation;
  uint32_t label;
  // What is thrown. The compiler's code reads these two, in this order.
  void *buffer;
  int value;
} jmp_buf[1];

extern "C" {
[[gnu::returns_twice]] int setjmp(jmp_buf);
[[noreturn]] void longjmp(jmp_buf, int);
}
