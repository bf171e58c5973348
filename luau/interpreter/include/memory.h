// The instance's memory: its limit, images of it, and room to work in that leaves no trace.
#pragma once

#include "abi.h"

namespace memory {

// From now on, what the game hands over goes on the heap.
void open_heap();

// Zeroed bytes that last until `release_temporaries`, as does all that the game hands over.
uint8_t *temporary(size_t bytes);
void release_temporaries();

// All that is in use but the stack, which is empty between calls.
Slice<uint8_t> image();
void restore(Slice<uint8_t> image);
// The same, from the whole of another instance's memory.
void restore_whole(Slice<uint8_t> whole);

// Memory above the heap. Using it moves no later allocation, so a run goes on alike whether or not
// it was saved. It holds only until something is next allocated on the heap.
void reset_scratch();
void *scratch(size_t bytes);

template <typename T> struct ScratchAllocator {
  using value_type = T;

  ScratchAllocator() = default;
  template <typename Other> explicit ScratchAllocator(const ScratchAllocator<Other> & /*other*/) {}
  T *allocate(size_t count) {
    return static_cast<T *>(scratch(count * sizeof(T)));
  } // NOLINT(bugprone-sizeof-expression)
  void deallocate(T * /*block*/, size_t /*count*/) {}
  bool operator==(const ScratchAllocator &) const = default;
};

} // namespace memory
