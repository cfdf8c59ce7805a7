// Null pointers, short buffers, NaN and huge sizes get a status and a message, and change nothing.

#define _POSIX_C_SOURCE 200809L
#include <isoterra.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int checks, failures;

#define CHECK(condition) check(condition, #condition, __LINE__)
#define GIVES(status, words, call) CHECK(call == ISOTERRA_STATUS_##status && strstr(isoterra_last_error(), words))
#define LACKS(name, call) GIVES(NULL_POINTER, "`" name "` is NULL", call)

static void check(bool holds, const char *text, int line) {
  checks++;
  if (!holds) failures++, printf("line %d: %s\n  the last error is: %s\n", line, text, isoterra_last_error());
}

static IsoterraWorld *world, *no_world;
static IsoterraGround *ground, *no_ground;
static IsoterraWalker *walker, *no_walker;
static IsoterraEcosystem *ecosystem, *no_ecosystem;
static IsoterraObject *objects;
static IsoterraPlace *places;
static IsoterraMesh *mesh;
static IsoterraRegion square = {0, 0, 100, 100};
static IsoterraPoint point;
static IsoterraBarrier barrier;
static uint16_t heights[81];
static uint8_t directions[81];
static uint32_t word, flow[81];
static uint64_t wide;
static double number;
static size_t count;
static char *text;
static bool flag;

static void null_pointers(void) {
  LACKS("text", isoterra_hash_text(NULL, &word));
  LACKS("seed", isoterra_parse_seed("7", NULL));
  LACKS("state", isoterra_stream_next(NULL, &word));
  LACKS("day", isoterra_parse_day("2026-10-02", NULL));
  LACKS("zone", isoterra_day_at(0, NULL, &text));
  LACKS("rollover", isoterra_next_rollover(0, "UTC", NULL));
  LACKS("seed", isoterra_world_new(NULL, NULL, &no_world));
  LACKS("world", isoterra_world_new("7", NULL, NULL));
  LACKS("text", isoterra_world_from_file(NULL, &no_world));
  LACKS("edits", isoterra_world_with_edits(world, NULL, &no_world));
  LACKS("world", isoterra_world_code(NULL, &text));
  LACKS("text", isoterra_world_to_file(world, NULL));
  LACKS("file", isoterra_world_from_bytes(NULL, 0, &no_world));
  LACKS("file", isoterra_world_to_bytes(world, NULL, NULL));
  LACKS("images", isoterra_world_from_images("7", "heightmap", NULL, NULL, 1, &no_world));
  LACKS("values", isoterra_world_from_images("7", "heightmap", NULL, &(IsoterraImage){"ground", 2, 2, NULL}, 1, &no_world));
  LACKS("info", isoterra_world_info(world, NULL));
  LACKS("world", isoterra_world_digest(NULL, &wide));
  LACKS("world", isoterra_world_prepare(NULL));
  LACKS("height", isoterra_world_height(world, 0, 0, NULL));
  LACKS("sample", isoterra_world_sample(world, 0, 0, NULL));
  LACKS("world", isoterra_world_normal(NULL, 0, 0, &point));
  LACKS("cover", isoterra_world_cover(world, 0, 0, NULL));
  LACKS("spawn", isoterra_world_spawn(world, NULL));
  LACKS("layer", isoterra_fill_size(NULL, 9, 9, &wide));
  LACKS("buffer", isoterra_world_fill(world, "height", NULL, 9, 9, NULL, sizeof heights));
  LACKS("count", isoterra_world_objects(world, &square, &objects, NULL));
  LACKS("points", isoterra_world_rivers(world, NULL, &count));
  LACKS("points", isoterra_world_lakes(world, NULL, &count));
  LACKS("world", isoterra_ground_new(NULL, 1, &no_ground));
  LACKS("ground", isoterra_ground_for_walkers(world, NULL));
  LACKS("ground", isoterra_ground_height(NULL, 0, 0, &number));
  LACKS("normal", isoterra_ground_normal(ground, 0, 0, NULL));
  LACKS("depth", isoterra_ground_water_depth(ground, 0, 0, NULL));
  LACKS("region", isoterra_ground_height_range(ground, NULL, &number, &(double){0}));
  LACKS("to", isoterra_ground_raycast(ground, &(IsoterraPoint){0, 0, 0}, NULL, &flag, &point));
  LACKS("ground", isoterra_walker_new(NULL, 0, 0, &no_walker));
  LACKS("log", isoterra_walker_replay(ground, NULL, 0, &no_walker));
  LACKS("walker", isoterra_walker_clone(NULL, &no_walker));
  LACKS("barrier", isoterra_walker_step(walker, 0, 100, NULL));
  LACKS("walker", isoterra_walker_feet(NULL, &point));
  LACKS("eye", isoterra_walker_eye(walker, NULL));
  LACKS("log", isoterra_walker_log(walker, NULL, &count));
  LACKS("id", isoterra_world_id(world, NULL));
  LACKS("landmarks", isoterra_world_facts(world, &(IsoterraNamedValue *){0}, &count, NULL));
  LACKS("places", isoterra_world_scatter(world, 10, 1, &square, NULL, &count));
  LACKS("window", isoterra_world_fill_window(world, "height", NULL, 9, 9, NULL, heights, sizeof heights));
  LACKS("region", isoterra_ground_mesh(ground, NULL, &mesh));
  LACKS("b", isoterra_ground_line_of_sight(ground, &point, NULL, &flag));
  LACKS("heights", isoterra_drain(NULL, NULL, 9, 9, directions, flow, heights));
  LACKS("flow", isoterra_drain(heights, NULL, 9, 9, directions, NULL, heights));
  LACKS("save", isoterra_ecosystem_from_bytes(NULL, 0, &no_ecosystem));
  LACKS("events", isoterra_ecosystem_advance(ecosystem, 1, NULL));
  LACKS("care", isoterra_ecosystem_tend(ecosystem, NULL, 0, 0, &word));
  isoterra_ecosystem_free(NULL);
  isoterra_free(NULL), isoterra_world_free(NULL), isoterra_ground_free(NULL), isoterra_walker_free(NULL);
  CHECK(isoterra_biome_name(UINT32_MAX) == NULL && strcmp(isoterra_biome_name(0), "ocean") == 0);
}

static void bad_input(void) {
  const double wild[] = {NAN, INFINITY, -INFINITY, 1e300};
  for (int i = 0; i < 4; i++) {
    IsoterraPoint origin = {0, 0, 0};
    GIVES(BAD_INPUT, "out of range", isoterra_world_height(world, wild[i], 0, &number));
    GIVES(BAD_INPUT, "out of range", isoterra_ground_normal(ground, 0, wild[i], &point));
    GIVES(BAD_INPUT, "out of range", isoterra_walker_new(ground, wild[i], 0, &no_walker));
    GIVES(BAD_INPUT, "spacing", isoterra_ground_new(world, wild[i], &no_ground));
    GIVES(BAD_INPUT, "out of range", isoterra_ground_raycast(ground, &origin, &(IsoterraPoint){0, 0, wild[i]}, &flag, &point));
    GIVES(BAD_INPUT, "out of range", isoterra_world_objects(world, &(IsoterraRegion){0, 0, wild[i], 1}, &objects, &count));
  }
  GIVES(BAD_INPUT, "UTF-8", isoterra_world_new("\xff", NULL, &no_world));
  GIVES(BAD_INPUT, "unknown preset", isoterra_world_new("7", "preset=moon", &no_world));
  GIVES(BAD_INPUT, "land must be", isoterra_world_new("7", "land=500", &no_world));
  GIVES(BAD_INPUT, "line 1", isoterra_world_with_edits(world, "[{", &no_world));
  GIVES(BAD_INPUT, "unknown layer", isoterra_fill_size("relief", 9, 9, &wide));
  GIVES(BAD_INPUT, "2 to 131,073", isoterra_fill_size("height", 0, 9, &wide));
  GIVES(BAD_INPUT, "years", isoterra_next_rollover(INT64_MAX, "UTC", &(int64_t){0}));
  GIVES(BAD_INPUT, "spacing", isoterra_world_scatter(world, NAN, 1, &square, &places, &count));
  GIVES(BAD_INPUT, "window", isoterra_world_fill_window(world, "height", NULL, 9, 9, &(IsoterraWindow){UINT32_MAX, 0, 2, 1}, heights, sizeof heights));
  GIVES(BAD_INPUT, "4,097", isoterra_drain(heights, NULL, 0, 9, directions, flow, heights));
  GIVES(BAD_INPUT, "unknown action", isoterra_ecosystem_tend(ecosystem, "sing", 0, 0, &word));
  GIVES(BAD_INPUT, "pace", isoterra_walker_step(walker, INT32_MIN, 101, &barrier));
  GIVES(BAD_INPUT, "damaged", isoterra_walker_replay(ground, (const uint8_t *)"walk", 4, &no_walker));
}

static void sizes(void) {
  IsoterraRegion continent = {-1e6, -1e6, 2e6, 2e6};
  GIVES(BAD_BUFFER, "162 bytes", isoterra_world_fill(world, "height", NULL, 9, 9, heights, sizeof heights - 1));
  GIVES(BAD_BUFFER, "aligned to 2", isoterra_world_fill(world, "height", NULL, 8, 8, (char *)heights + 1, 128));
  GIVES(BAD_BUFFER, "137441050632 bytes", isoterra_world_fill(world, "samples", NULL, 131073, 131073, heights, sizeof heights));
  GIVES(BAD_BUFFER, "cannot be", isoterra_world_fill(world, "height", NULL, 9, 9, heights, SIZE_MAX));
  GIVES(TOO_LARGE, "131,073", isoterra_world_fill(world, "height", NULL, UINT32_MAX, UINT32_MAX, heights, sizeof heights));
  GIVES(BAD_BUFFER, "aligned to 4", isoterra_drain(heights, NULL, 2, 2, directions, (uint32_t *)((char *)flow + 2), heights));
  GIVES(TOO_LARGE, "4,097", isoterra_drain(heights, NULL, UINT32_MAX, 9, directions, flow, heights));
  GIVES(TOO_LARGE, "4097", isoterra_world_mesh(world, NULL, 5000, 5000, &mesh));
  GIVES(TOO_LARGE, "in parts", isoterra_world_scatter(world, 1, 1, NULL, &places, &count));
  IsoterraWorld *endless = NULL;
  isoterra_world_new("7", "preset=endless", &endless);
  GIVES(TOO_LARGE, "in parts", isoterra_world_objects(endless, &continent, &objects, &count));
  isoterra_world_free(endless);
  isoterra_set_cost_limit(0);
  GIVES(TOO_LARGE, "cost", isoterra_world_with_edits(world, "[{\"kind\": \"raise\", \"at\": [0, 0], \"radius\": 9, \"by\": 1}]", &no_world));
  isoterra_set_cost_limit(500);
  GIVES(TOO_LARGE, "at most", isoterra_ground_height_range(ground, &continent, &number, &(double){0}));
  GIVES(TOO_LARGE, "at most", isoterra_ground_raycast(ground, &(IsoterraPoint){-1e6, 0, 0}, &(IsoterraPoint){1e6, 0, 0}, &flag, &point));
}

static void routes(void) {
  IsoterraPassability *grid = NULL, *no_grid = NULL;
  IsoterraRoute *no_route = NULL;
  IsoterraFlowField *no_field = NULL;
  IsoterraPoint *sites = NULL;
  IsoterraPosition inside = {1800, -4700}, outside = {0, 0};
  CHECK(!isoterra_passability_new(ground, &(IsoterraRegion){1750, -4750, 100, 100}, NULL, 0, &grid));
  LACKS("world", isoterra_ground_for_world(ground, NULL, &no_ground));
  LACKS("grid", isoterra_passability_new(ground, &square, NULL, 0, NULL));
  LACKS("info", isoterra_passability_info(grid, NULL));
  LACKS("parts", isoterra_passability_parts(grid, NULL, &count));
  LACKS("grid", isoterra_passability_prepare(NULL));
  LACKS("to", isoterra_passability_connects(grid, &inside, NULL, &flag));
  LACKS("from", isoterra_ground_route(ground, NULL, &inside, NULL, &no_route));
  LACKS("route", isoterra_route_info(NULL, &(IsoterraRouteInfo){0}));
  LACKS("route", isoterra_follower_new(NULL, &(IsoterraFollower *){0}));
  LACKS("follower", isoterra_follower_stride(NULL, 0, 0, &(IsoterraStride){0}));
  LACKS("field", isoterra_flow_field_at(NULL, 0, 0, &flag, &(IsoterraFlow){0}));
  LACKS("points", isoterra_world_roads(world, NULL, &count));
  GIVES(BAD_INPUT, "slope", isoterra_passability_new(ground, &square, &(IsoterraMover){NAN, 1, 1, true}, 0, &no_grid));
  GIVES(BAD_INPUT, "spacing", isoterra_passability_new(ground, &square, NULL, NAN, &no_grid));
  GIVES(BAD_INPUT, "out of range", isoterra_passability_part(grid, INFINITY, 0, &word));
  GIVES(BAD_INPUT, "outside", isoterra_passability_route(grid, &inside, &outside, &no_route));
  GIVES(BAD_INPUT, "outside", isoterra_flow_field_new(grid, 0, 0, &no_field));
  GIVES(BAD_INPUT, "unknown kind of water", isoterra_passability_sites(grid, 1, 10, "pond", &sites, &count));
  GIVES(TOO_LARGE, "too large", isoterra_passability_new(ground, &(IsoterraRegion){-1e6, -1e6, 2e6, 2e6}, NULL, 0, &no_grid));
  CHECK(!no_grid && !no_route && !no_field && !sites);
  isoterra_passability_free(grid), isoterra_route_free(NULL), isoterra_follower_free(NULL), isoterra_flow_field_free(NULL);
}

static void *has_no_error(void *unused) {
  (void)unused;
  CHECK(strcmp(isoterra_last_error(), "") == 0);
  return NULL;
}

// A forked child has none of the threads that filled its parent's grid.
static void forking(void) {
  static uint16_t before[600 * 600], after[600 * 600];
  CHECK(!isoterra_world_fill(world, "height", NULL, 600, 600, before, sizeof before));
  int status = -1;
  if (fork() == 0) {
    alarm(120);
    _exit(isoterra_world_fill(world, "height", NULL, 600, 600, after, sizeof after) || memcmp(before, after, sizeof after));
  }
  CHECK(wait(&status) > 0 && status == 0);
}

int main(void) {
  IsoterraPoint start, feet;
  if (isoterra_world_new(" 1234 ", " Preset = Island & ", &world) || isoterra_world_spawn(world, &start) ||
      isoterra_ground_for_walkers(world, &ground) || isoterra_walker_new(ground, start.x, start.y, &walker) ||
      isoterra_walker_feet(walker, &start) || isoterra_ecosystem_new(world, &ecosystem))
    return puts(isoterra_last_error()), 1;
  null_pointers();
  bad_input();
  sizes();
  routes();
  CHECK(!no_world && !no_ground && !no_walker && !no_ecosystem && !objects && !places && !mesh && !text && !count && !heights[0]);
  CHECK(!isoterra_ecosystem_tick(ecosystem, &word) && word == 0);
  CHECK(!isoterra_walker_feet(walker, &feet) && memcmp(&feet, &start, sizeof feet) == 0);
  pthread_t thread;
  CHECK(!pthread_create(&thread, NULL, has_no_error, NULL) && !pthread_join(thread, NULL));
  forking();
  isoterra_world_free(world), isoterra_ground_free(ground), isoterra_walker_free(walker), isoterra_ecosystem_free(ecosystem);
  printf("C: %d of %d checks of errors hold\n", checks - failures, checks);
  return failures > 0;
}
