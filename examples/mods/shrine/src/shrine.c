// A ring of light that makes a wounded player whole, and then needs a rest.
//
// `nightfalls mod build` writes game_mod.h into `target`, from the same WIT as the Rust SDK's.
// A list that the game hands over is ours to free.

#include <stdlib.h>

#include "game_mod.h"

typedef nightfalls_api_types_id_t object;
typedef nightfalls_api_types_point_t point;

enum { REST_TICKS = 20 * 60 };
// The share of its health below which the bot is sent to the shrine.
static const float WOUNDED = 0.5F;

// All that the mod remembers.
static struct state {
  object shrine;
  // A tick.
  uint32_t wakes_at;
} state;

#define TEXT(literal) (&(game_mod_string_t){(uint8_t *)(literal), sizeof(literal) - 1})
// Marks a text for translators.
#define _(literal) TEXT(literal)

static point position(object of) {
  game_mod_list_f32_t numbers;
  nightfalls_api_objects_positions(&(nightfalls_api_objects_list_id_t){&of, 1}, &numbers);
  point at = {numbers.ptr[0], numbers.ptr[1], numbers.ptr[2]};
  game_mod_list_f32_free(&numbers);
  return at;
}

static float share_of_health(object of) {
  game_mod_list_f32_t numbers;
  nightfalls_api_objects_vitals(&(nightfalls_api_objects_list_id_t){&of, 1}, &numbers);
  float share = numbers.ptr[0] / numbers.ptr[1];
  game_mod_list_f32_free(&numbers);
  return share;
}

static object first_player(void) {
  nightfalls_api_objects_list_id_t players;
  nightfalls_api_objects_players(&players);
  object first = players.ptr[0];
  nightfalls_api_objects_list_id_free(&players);
  return first;
}

static void bless(object body, point at) {
  nightfalls_api_commands_heal(body, 1e9F);
  nightfalls_api_hud_toast(&body, _("THE LIGHT MENDS YOU"));
  nightfalls_api_sounds_play(TEXT("chime"), &at, 0.7F);
  nightfalls_api_commands_set_text(state.shrine, TEXT("color"), TEXT("#202a38"));
  state.wakes_at = (uint32_t)nightfalls_api_run_ticks() + REST_TICKS;
}

// It stands a little to the north-west of the start, or on it if there is no room there.
void exports_nightfalls_api_guest_start(void) {
  point start = position(first_player());
  point beside = {start.x - 1.8F, start.y, start.z - 1.2F};
  bool fits = nightfalls_api_space_has_room(TEXT("shrine"), &beside);
  state.shrine = nightfalls_api_commands_spawn(TEXT("shrine"), fits ? &beside : &start, 0);
}

void exports_nightfalls_api_guest_tick(void) {
  uint64_t now = nightfalls_api_run_ticks();
  point at = position(state.shrine);
  nightfalls_api_goals_clear(TEXT("mend"));
  // Another mod may have taken it away.
  if (now < state.wakes_at || __builtin_isnan(at.x)) {
    return;
  }
  if (now == state.wakes_at) {
    nightfalls_api_commands_set_text(state.shrine, TEXT("color"), TEXT("#80d0ff"));
  }

  object player = first_player();
  float health = share_of_health(player);
  if (health < WOUNDED) {
    nightfalls_api_goals_set(TEXT("mend"), &at, 0.5F, NULL);
  }
  nightfalls_api_objects_list_id_t inside;
  nightfalls_api_objects_occupants(state.shrine, &inside);
  for (size_t i = 0; i < inside.len; i++) {
    if (inside.ptr[i] == player && health < 1) {
      bless(player, at);
    }
  }
  nightfalls_api_objects_list_id_free(&inside);
}

void exports_nightfalls_api_guest_alter(void) {}

// The game frees what it is given here.
void exports_nightfalls_api_guest_save(game_mod_list_u8_t *saved) {
  struct state *copy = malloc(sizeof state);
  *copy = state;
  *saved = (game_mod_list_u8_t){(uint8_t *)copy, sizeof state};
}

void exports_nightfalls_api_guest_load(game_mod_list_u8_t *saved) {
  if (saved->len != sizeof state) {
    nightfalls_api_diagnostics_abort(TEXT("can't take up a saved state of another size"));
  }
  state = *(struct state *)saved->ptr;
  game_mod_list_u8_free(saved);
}
