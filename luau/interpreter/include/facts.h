// What has been fetched about objects in this call.
#pragma once

#include "abi.h"

namespace facts {

enum class Question : uint8_t { Position, Yaw, Vitals, Number };

// Notes a list that a script is likely to go through.
void expect(Slice<uint32_t> ids);

// The numbers that answer `question` for these objects, or for one. They hold until the next is
// asked.
Slice<float> fetch(Question question, Slice<uint32_t> ids, std::string_view property = {});
const float *of(Question question, uint32_t id, std::string_view property = {});
// As `of`, but quicker.
const float *position(uint32_t id);

std::span<const uint32_t> players();
// Three numbers for each.
const float *players_positions();

void forget();

} // namespace facts
