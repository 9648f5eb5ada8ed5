#include "check.h"

static void play(ZaroffWorld *world, int steps) {
  for (int i = 0; i < steps; i++) OK(zaroff_world_step(world, 0.05, NULL));
}

static ZaroffCharacterState state_of(const ZaroffWorld *world, ZaroffCharacterId id) {
  ZaroffCharacterState state;
  OK(zaroff_world_character(world, id, &state));
  return state;
}

static void the_host_plays_a_guard(void) {
  ZaroffDoorId gate;
  ZaroffScene *scene = rooms(&gate);
  ZaroffSurface *surface = ground(scene);
  ZaroffWorld *world;
  ZaroffGameRules *rules;
  OK(zaroff_world_new(scene, surface, 1, &world));
  zaroff_surface_free(surface);
  zaroff_scene_free(scene);
  FAILS(zaroff_game_rules_built_in("tag", &rules), ZAROFF_STATUS_NOT_FOUND, "foot-race");
  FAILS(zaroff_game_rules_parse("[net", &rules), ZAROFF_STATUS_MALFORMED, "line 1");
  FAILS(zaroff_game_rules_load("missing.toml", &rules), ZAROFF_STATUS_IO, "missing.toml");
  OK(zaroff_game_rules_built_in("stealth", &rules));
  OK(zaroff_world_set_rules(world, rules));
  zaroff_game_rules_free(rules);

  ZaroffCharacter character;
  ZaroffCharacterId ada, ivan;
  OK(zaroff_character_init(&character, sizeof character));
  character.at = V(9, 0, 2.6), character.stay = true;
  OK(zaroff_world_add(world, "Ada", &character, NULL, 0, &ada));
  character.at = V(1, 0, 2.6), character.stay = false, character.role = ZAROFF_ROLE_SEEKER;
  OK(zaroff_world_add(world, "Ivan", &character, NULL, 0, &ivan));
  OK(zaroff_world_set_control(world, ivan, ZAROFF_CONTROL_FREE));
  OK(zaroff_world_steer(world, ivan,
                        &(ZaroffSteering){.walk = {1, 0, 0}, .speed = 1, .look = {1, 0, 0}}));
  play(world, 40);
  size_t count;
  ZaroffPerceived other;
  OK(zaroff_world_perceived(world, ivan, &other, 1, &count));
  CHECK(count == 0 && state_of(world, ivan).control == ZAROFF_CONTROL_FREE);
  NEAR(state_of(world, ivan).feet.x, 3, 0.3);
  NEAR(state_of(world, ivan).eye.gaze.x, 1, 0.01);

  OK(zaroff_world_steer(world, ivan, &(ZaroffSteering){.look = {1, 0, 0}}));
  OK(zaroff_world_set_door(world, gate, 1));
  bool spotted = false, clear;
  for (int i = 0; i < 60; i++) {
    ZaroffEvent events[16];
    play(world, 1);
    OK(zaroff_world_events(world, events, COUNT(events), &count));
    for (ZaroffEvent *e = events; e < events + count; e++) {
      if (e->what != ZAROFF_HAPPENING_SPOTTED || e->who != ivan) continue;
      spotted = e->whom == ada;
      NEAR(e->distance, 6, 0.4);
    }
  }
  OK(zaroff_world_perceived(world, ivan, &other, 1, &count));
  CHECK(spotted && count == 1 && other.id == ada && other.in_sight);

  ZaroffDoor door;
  OK(zaroff_world_doors(world, &door, 1, &count));
  OK(zaroff_world_scene(world, &scene));
  OK(zaroff_scene_is_clear(scene, V(2, 1, 2.6), V(8, 1, 2.6), NULL, &clear));
  CHECK(door.openness == 1 && clear);
  OK(zaroff_world_remove(world, ada));
  FAILS(zaroff_world_remove(world, ada), ZAROFF_STATUS_NOT_FOUND, "character");
  zaroff_scene_free(scene);
  zaroff_world_free(world);
}

static void a_scenario_file_is_played_saved_and_restored(void) {
  FILE *file = fopen("game.toml", "w");
  CHECK(
      file &&
      fputs("level = 'builtin:house'\ntick = 0.1\n[[character]]\nname = 'Mira'\nrole = 'seeker'\n",
            file) >= 0 &&
      fclose(file) == 0);
  ZaroffLevel *level;
  ZaroffScenario *scenario;
  ZaroffWorld *world;
  double seconds;
  level = (ZaroffLevel *)&seconds;
  FAILS(zaroff_scenario_load("game.toml", &level, &seconds, NULL), ZAROFF_STATUS_NULL_POINTER,
        "out_scenario");
  CHECK(level == NULL);
  OK(zaroff_scenario_load("game.toml", &level, &seconds, &scenario));
  CHECK(seconds == 0.1);
  OK(zaroff_scenario_set_hiders(scenario, 2));
  OK(zaroff_scenario_world(scenario, level, 1, NULL, &world));
  zaroff_scenario_free(scenario);
  zaroff_level_free(level);

  ZaroffCharacterState cast[3];
  char text[4000];
  size_t count, size;
  OK(zaroff_world_characters(world, cast, 3, &count));
  ZaroffCharacterId mira = cast[0].id;
  OK(zaroff_world_name(world, mira, text, sizeof text, &size));
  CHECK(count == 3 && cast[0].role == ZAROFF_ROLE_SEEKER && cast[2].role == ZAROFF_ROLE_HIDER &&
        strcmp(text, "Mira") == 0);

  // The seeker counts for 12 s with her eyes shut.
  play(world, 160);
  uint32_t round;
  OK(zaroff_world_time(world, &seconds));
  OK(zaroff_world_round(world, &round));
  OK(zaroff_world_why(world, mira, text, sizeof text, &size));
  CHECK(round == 1 && state_of(world, mira).eyes_shut && strstr(text, "count"));
  NEAR(seconds, 8, 1e-4);

  uint64_t first, second;
  OK(zaroff_world_snapshot(world, NULL, 0, &size));
  uint8_t *bytes = malloc(size);
  OK(zaroff_world_snapshot(world, bytes, size, &size));
  play(world, 40);
  OK(zaroff_world_hash(world, &first));
  FAILS(zaroff_world_restore(world, bytes, size - 1), ZAROFF_STATUS_MALFORMED, "");
  OK(zaroff_world_restore(world, bytes, size));
  play(world, 40);
  OK(zaroff_world_hash(world, &second));
  CHECK(first == second);
  free(bytes);

  OK(zaroff_world_set_control(world, mira, ZAROFF_CONTROL_MENU));
  play(world, 300);
  OK(zaroff_world_choice_count(world, mira, &count));
  OK(zaroff_world_choice(world, mira, 0, text, sizeof text, &size));
  CHECK(count > 0 && strstr(text, "search"));
  ZaroffVec3 waited = state_of(world, mira).feet;
  OK(zaroff_world_choose(world, mira, count - 1));
  play(world, 40);
  CHECK(distance(state_of(world, mira).feet, waited) > 0.5);
  zaroff_world_free(world);
}

static void a_scenario_is_cast_round_its_home(void) {
  ZaroffFrame frame = zaroff_frame_default();
  ZaroffLevelBuilder *builder;
  ZaroffLevel *level;
  ZaroffScenario *scenario;
  ZaroffWorld *world;
  OK(zaroff_level_builder_new(&frame, &builder));
  OK(zaroff_level_builder_add_cuboid(builder, "floor", V(0, -1, 0), V(40, 0, 40),
                                     ZAROFF_BLOCKS_ALL));
  OK(zaroff_level_builder_add_cuboid(builder, "shed", V(20, 0, 5), V(23, 3, 15),
                                     ZAROFF_BLOCKS_ALL));
  OK(zaroff_level_builder_build(builder, &level));
  OK(zaroff_scenario_new(&scenario));
  OK(zaroff_scenario_set_home(scenario, V(30, 0, 10)));
  OK(zaroff_scenario_set_seekers(scenario, 2));
  OK(zaroff_scenario_set_hiders(scenario, 1));
  OK(zaroff_scenario_set_cover(scenario, ZAROFF_COVER_METHOD_DEPTH));
  OK(zaroff_scenario_world(scenario, level, 1, NULL, &world));

  ZaroffCharacterState cast[3];
  size_t count, size, seekers = 0;
  OK(zaroff_world_characters(world, cast, 3, &count));
  for (size_t i = 0; i < count; i++) {
    seekers += cast[i].role == ZAROFF_ROLE_SEEKER;
    NEAR(distance(cast[i].feet, V(30, 0, 10)), 0, 4);
  }
  CHECK(count == 3 && seekers == 2);
  FAILS(zaroff_world_set_home(world, V(5, 0, 5)), ZAROFF_STATUS_INVALID_ARGUMENT, "before");

  // The hider goes behind the shed, and is found there.
  char message[64] = "";
  bool hid = false;
  for (int step = 0; step < 6000 && strcmp(message, "found") != 0; step++) {
    ZaroffEvent events[16];
    play(world, 1);
    OK(zaroff_world_events(world, events, COUNT(events), &count));
    for (size_t i = 0; i < count && strcmp(message, "found") != 0; i++) {
      hid |= events[i].what == ZAROFF_HAPPENING_HIDDEN && events[i].at.x < 23;
      OK(zaroff_world_event_message(world, i, message, sizeof message, &size));
    }
  }
  CHECK(hid && strcmp(message, "found") == 0);
  zaroff_world_free(world);
  zaroff_scenario_free(scenario);
  zaroff_level_free(level);
  zaroff_level_builder_free(builder);
}

void test_world(void) {
  a_scenario_is_cast_round_its_home();
  the_host_plays_a_guard();
  a_scenario_file_is_played_saved_and_restored();
}
