#include "facts.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "bindings.h"
#include "memory.h"

namespace {

using facts::Question;

// The lists that are kept, and the questions for each.
constexpr size_t MOST_BATCHES = 4;
constexpr size_t MOST_COLUMNS = 16;
// How many numbers answer each question.
constexpr std::array<size_t, 4> WIDTHS = {3, 1, 4, 1};

// One question's answers for a whole list.
struct Column {
  Question question;
  std::string property;
  // Empty until it is asked a second time, since a script may want just one.
  std::vector<float> answers;
};

struct Batch {
  // Oldest first, and so in rising order.
  std::vector<uint32_t> ids;
  std::vector<Column> columns;
};

// Newest first.
std::vector<Batch> batches;
std::vector<uint32_t> player_ids;
std::vector<float> player_positions;

// Where in a list the last position was found. A loop then finds the next with no search.
struct Cursor {
  const uint32_t *id = nullptr;
  const uint32_t *end = nullptr;
  const float *position = nullptr;
} cursor;

// The column for this question, unless this is the first time that it is asked.
const Column *filled(Batch &batch, Question question, std::string_view property) {
  auto is_it = [&](const Column &known) {
    return known.question == question && known.property == property;
  };
  auto column = std::ranges::find_if(batch.columns, is_it);
  if (column == batch.columns.end()) {
    if (batch.columns.size() < MOST_COLUMNS) {
      batch.columns.push_back({question, std::string(property), {}});
    }
    return nullptr;
  }
  if (column->answers.empty()) {
    Slice<float> answers = facts::fetch(question, {batch.ids.data(), batch.ids.size()}, property);
    column->answers.assign(answers.begin(), answers.end());
  }
  return &*column;
}

} // namespace

namespace facts {

void expect(Slice<uint32_t> ids) {
  if (ids.size <= MOST_BATCHES) {
    return;
  }
  // The longest is the one that batching saves most on, so the shortest makes way.
  if (batches.size() == MOST_BATCHES) {
    batches.erase(
        std::ranges::min_element(batches, {}, [](const Batch &batch) { return batch.ids.size(); }));
    cursor = {};
  }
  batches.insert(batches.begin(), {{ids.begin(), ids.end()}, {}});
}

Slice<float> fetch(Question question, Slice<uint32_t> ids, std::string_view property) {
  Slice<float> answers{};
  switch (question) {
  case Question::Position:
    host_objects_positions(ids.data, ids.size, &answers);
    break;
  case Question::Yaw:
    host_objects_yaws(ids.data, ids.size, &answers);
    break;
  case Question::Vitals:
    host_objects_vitals(ids.data, ids.size, &answers);
    break;
  case Question::Number:
    host_objects_numbers(ids.data, ids.size, property.data(), property.size(), &answers);
    break;
  }
  return answers;
}

const float *of(Question question, uint32_t id, std::string_view property) {
  memory::release_temporaries();
  for (Batch &batch : batches) {
    auto found = std::ranges::lower_bound(batch.ids, id);
    if (found == batch.ids.end() || *found != id) {
      continue;
    }
    const Column *column = filled(batch, question, property);
    if (column == nullptr) {
      break;
    }
    const float *answer =
        &column->answers[(found - batch.ids.begin()) * WIDTHS[static_cast<size_t>(question)]];
    if (question == Question::Position) {
      cursor = {&*found, batch.ids.data() + batch.ids.size(), answer};
    }
    return answer;
  }
  return fetch(question, {&id, 1}, property).data;
}

const float *position(uint32_t id) {
  if (cursor.id != cursor.end) {
    if (*cursor.id == id) {
      return cursor.position;
    }
    if (cursor.id + 1 != cursor.end && cursor.id[1] == id) {
      cursor.id += 1;
      return cursor.position += 3;
    }
  }
  for (size_t seat = 0; seat < player_ids.size(); seat++) {
    if (player_ids[seat] == id) {
      return &player_positions[3 * seat];
    }
  }
  return of(Question::Position, id);
}

std::span<const uint32_t> players() {
  if (player_ids.empty()) {
    Slice<uint32_t> ids{};
    host_objects_players(&ids);
    Slice<float> positions = fetch(Question::Position, ids);
    player_ids.assign(ids.begin(), ids.end());
    player_positions.assign(positions.begin(), positions.end());
  }
  return player_ids;
}

const float *players_positions() { return player_positions.data(); }

void forget() {
  batches.clear();
  player_ids.clear();
  cursor = {};
}

} // namespace facts
