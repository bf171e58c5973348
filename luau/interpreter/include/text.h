// Putting words together with no allocation, and telling text from other bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <string_view>

// What doesn't fit is left out.
class ShortText {
public:
  template <typename... Arguments> void add(const char *format, Arguments... arguments) {
    int wanted = std::snprintf(bytes.data() + size, bytes.size() - size, format, arguments...);
    size = std::min(size + std::max(wanted, 0), bytes.size() - 1);
  }
  void add(std::string_view text) { add("%.*s", static_cast<int>(text.size()), text.data()); }

  std::string_view view() const { return {bytes.data(), size}; }
  const char *c_str() const { return bytes.data(); }

private:
  std::array<char, 2048> bytes{};
  size_t size = 0;
};

// How many of the first bytes of `text` are UTF-8.
inline size_t utf8_prefix(std::string_view text) {
  constexpr std::array<uint32_t, 5> LEAST = {0, 0, 0x80, 0x800, 0x10000};
  size_t done = 0;
  while (done < text.size()) {
    auto lead = static_cast<uint8_t>(text[done]);
    if (lead < 0x80) {
      done += 1;
      continue;
    }
    size_t length = __builtin_clz(~(uint32_t{lead} << 24));
    if (length < 2 || length > 4 || done + length > text.size()) {
      break;
    }
    uint32_t point = lead & (0x7f >> length);
    for (auto next : text.substr(done + 1, length - 1)) {
      if ((next & 0xc0) != 0x80) {
        return done;
      }
      point = point << 6 | (next & 0x3f);
    }
    if (point < LEAST[length] || point > 0x10ffff || (point & ~0x7ffU) == 0xd800) {
      break;
    }
    done += length;
  }
  return done;
}

// `text`, with `?` for each byte that isn't UTF-8. The game takes nothing else.
inline ShortText legible(std::string_view text) {
  ShortText result;
  for (text = text.substr(0, 2000); !text.empty();) {
    size_t good = utf8_prefix(text);
    result.add(text.substr(0, good));
    result.add(std::string_view(good < text.size() ? "?" : ""));
    text.remove_prefix(std::min(good + 1, text.size()));
  }
  return result;
}
