// The rules at the top of the header. Buffers are on the heap and exact, so that the sanitizer sees
// any overrun.
#include "check.h"

static void the_size_of_a_pointer_is_refused(void) {
  ZaroffScene *scene = yard();
  ZaroffSurface *surface;
  ZaroffWalkerSize *walker = malloc(sizeof *walker);
  FAILS(zaroff_walker_size_init(walker, sizeof(void *)), ZAROFF_STATUS_INVALID_ARGUMENT, "sizeof");
  OK(zaroff_walker_size_init(walker, sizeof *walker));
  walker->size = sizeof(void *);
  FAILS(zaroff_surface_bake(scene, walker, NULL, NULL, &surface), ZAROFF_STATUS_INVALID_ARGUMENT,
        "sizeof");
  free(walker);
  zaroff_scene_free(scene);
}

static void a_newer_or_unset_struct_is_refused(void) {
  struct {
    ZaroffCrowdOptions known;
    double later;
  } newer = {0};
  ZaroffCrowd *crowd = (ZaroffCrowd *)&newer;
  FAILS(zaroff_crowd_new(&newer.known, &crowd), ZAROFF_STATUS_INVALID_ARGUMENT, "_init");
  CHECK(crowd == NULL);
  FAILS(zaroff_crowd_options_init(&newer.known, sizeof newer), ZAROFF_STATUS_UNSUPPORTED, "newer");
  newer.known.size = sizeof newer;
  FAILS(zaroff_crowd_new(&newer.known, &crowd), ZAROFF_STATUS_UNSUPPORTED, "newer");
}

static void buffers_are_never_overrun(void) {
  ZaroffLevelBuilder *builder;
  ZaroffFrame frame = zaroff_frame_default();
  OK(zaroff_level_builder_new(&frame, &builder));
  add_sheet(builder, "T\xC3\xBCr", 1, -1, 1, 2, NULL);
  ZaroffScene *scene = finish(builder);
  ZaroffVec3 from = {0, 1, 0}, to = {2, 1, 0};

  size_t count;
  OK(zaroff_scene_first_hit_object(scene, from, to, NULL, NULL, 0, &count));
  CHECK(count == 5);
  char *whole = malloc(5), *cut = malloc(3);
  OK(zaroff_scene_first_hit_object(scene, from, to, NULL, whole, 5, &count));
  CHECK(strcmp(whole, "T\xC3\xBCr") == 0);
  FAILS(zaroff_scene_first_hit_object(scene, from, to, NULL, cut, 3, &count),
        ZAROFF_STATUS_BUFFER_TOO_SMALL, "room for 3 and needs 5");
  CHECK(count == 5 && strcmp(cut, "T") == 0);
  FAILS(zaroff_scene_first_hit_object(scene, from, to, NULL, NULL, 3, &count),
        ZAROFF_STATUS_NULL_POINTER, "out_text");

  bool *clear = malloc(1);
  ZaroffVec3 ends[] = {from, to, to, from};
  FAILS(zaroff_scene_batch(scene, ends, 4, NULL, clear, 1), ZAROFF_STATUS_BUFFER_TOO_SMALL,
        "needs 2");
  FAILS(zaroff_scene_batch(scene, ends, 3, NULL, clear, 1), ZAROFF_STATUS_INVALID_ARGUMENT,
        "pairs");
  FAILS(zaroff_scene_batch(scene, ends, (size_t)-2, NULL, clear, 1), ZAROFF_STATUS_INVALID_ARGUMENT,
        "negative");
  FAILS(zaroff_scene_batch(scene, NULL, 2, NULL, clear, 1), ZAROFF_STATUS_NULL_POINTER, "ends");
  OK(zaroff_scene_batch(scene, NULL, 0, NULL, NULL, 0));
  free(clear);
  free(whole);
  free(cut);
  zaroff_scene_free(scene);
}

static void bad_values_are_named(void) {
  ZaroffScene *scene = yard();
  ZaroffLevel *level;
  bool clear;
  FAILS(zaroff_scene_is_clear(scene, V(NAN, 0, 0), V(1, 1, 1), NULL, &clear),
        ZAROFF_STATUS_INVALID_ARGUMENT, "NaN");
  FAILS(zaroff_scene_is_clear(scene, V(0, 0, 0), V(1, 1, 1), NULL, NULL),
        ZAROFF_STATUS_NULL_POINTER, "out_clear");
  FAILS(zaroff_scene_set_door(scene, 0, 1), ZAROFF_STATUS_NOT_FOUND, "door");
  FAILS(zaroff_level_built_in(99, 1, &level), ZAROFF_STATUS_INVALID_ARGUMENT, "`built_in` is 99");
  FAILS(zaroff_level_load("\xFF.obj", NULL, &level), ZAROFF_STATUS_INVALID_ARGUMENT, "UTF-8");
  ZaroffFrame frame = zaroff_frame_default();
  frame.up = 7;
  ZaroffScene *empty;
  FAILS(zaroff_scene_empty(&frame, &empty), ZAROFF_STATUS_INVALID_ARGUMENT, "`up` is 7");
  zaroff_scene_free(scene);
}

void test_conventions(void) {
  the_size_of_a_pointer_is_refused();
  a_newer_or_unset_struct_is_refused();
  buffers_are_never_overrun();
  bad_values_are_named();
  CHECK(strcmp(zaroff_version(), PACKAGE_VERSION) == 0);
}
