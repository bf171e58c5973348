#include "memory.h"

#include <cstdlib>

#include "failure.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
extern "C" uint8_t __global_base, __heap_base;
// NOLINTEND(bugprone-reserved-identifier)

namespace {

// An image has to fit twice over, with the scratch, in the memory that any mod can have.
constexpr size_t HEAP_BYTES = size_t{64} << 20;
constexpr size_t PAGE_BYTES = size_t{1} << 16;
constexpr size_t ALIGNMENT = 16;

uint8_t *heap_end = &__heap_base;
uint8_t *scratch_end = &__heap_base;
bool is_heap_open = false;

struct alignas(ALIGNMENT) Temporary {
  Temporary *earlier;
};
Temporary *latest_temporary = nullptr;

void grow_to(const uint8_t *end) {
  size_t needed = (reinterpret_cast<size_t>(end) + PAGE_BYTES - 1) / PAGE_BYTES;
  size_t had = __builtin_wasm_memory_size(0);
  if (needed > had) {
    // The game stops a mod that asks for too much, so this never fails.
    __builtin_wasm_memory_grow(0, needed - had);
  }
}

[[noreturn]] void hoarded() { failure::stop("needed more than 64 MiB of memory"); }

Temporary *new_temporary(size_t bytes) {
  auto *block = static_cast<Temporary *>(bytes < HEAP_BYTES ? std::malloc(sizeof(Temporary) + bytes)
                                                            : nullptr);
  if (block == nullptr) {
    hoarded();
  }
  block->earlier = latest_temporary;
  return latest_temporary = block;
}

} // namespace

// `malloc` takes its memory from here.
extern "C" void *sbrk(intptr_t bytes) {
  if (static_cast<size_t>(bytes) > HEAP_BYTES - (heap_end - &__heap_base)) {
    hoarded();
  }
  uint8_t *start = heap_end;
  grow_to(heap_end += bytes);
  return start;
}

// The game calls this for room to put a list or a string in. It never asks to resize one.
extern "C" [[clang::export_name("cabi_realloc")]] void *
cabi_realloc(void * /*old*/, size_t /*had*/, size_t /*alignment*/, size_t bytes) {
  return is_heap_open ? new_temporary(bytes) + 1 : memory::scratch(bytes);
}

namespace memory {

void open_heap() { is_heap_open = true; }

uint8_t *temporary(size_t bytes) {
  return static_cast<uint8_t *>(std::memset(new_temporary(bytes) + 1, 0, bytes));
}

void release_temporaries() {
  while (Temporary *block = latest_temporary) {
    latest_temporary = block->earlier;
    std::free(block);
  }
}

Slice<uint8_t> image() { return {&__global_base, static_cast<size_t>(heap_end - &__global_base)}; }

void restore(Slice<uint8_t> image) { std::memmove(&__global_base, image.data, image.size); }

void restore_whole(Slice<uint8_t> whole) {
  auto stack_bytes = reinterpret_cast<size_t>(&__global_base);
  restore({whole.data + stack_bytes, whole.size - stack_bytes});
}

void reset_scratch() { scratch_end = heap_end; }

void *scratch(size_t bytes) {
  uint8_t *start = scratch_end;
  grow_to(scratch_end += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
  return start;
}

} // namespace memory
