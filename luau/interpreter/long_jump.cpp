// The three functions by which LLVM makes `setjmp` and `longjmp` out of WebAssembly's exceptions.

#include <setjmp.h>

// The compiler's number for the tag `__c_longjmp`.
constexpr int LONG_JUMP = 1;

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses these names.
extern "C" {

void __wasm_setjmp(JumpBuffer *buffer, uint32_t label, void *invocation) {
  buffer->invocation = invocation;
  buffer->label = label;
}

uint32_t __wasm_setjmp_test(JumpBuffer *buffer, void *invocation) {
  return buffer->invocation == invocation ? buffer->label : 0;
}

void __wasm_longjmp(JumpBuffer *buffer, int value) {
  buffer->buffer = buffer;
  buffer->value = value;
  __builtin_wasm_throw(LONG_JUMP, static_cast<void *>(&buffer->buffer));
}
}
// NOLINTEND(bugprone-reserved-identifier)
