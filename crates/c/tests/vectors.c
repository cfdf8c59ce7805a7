// Answers each question of tests/bindings.tsv through the C library.

#include <inttypes.h>
#include <isoterra.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ASKS(question) (strcmp(words[0], question) == 0)
#define NUMBERS(...) (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double)
#define EMPTY_CHECKSUM 0x811c9dc5u

static IsoterraWorld *world;
// The question, its arguments as text and as numbers from 1 on, and the answer.
static char *words[12], *expected;
static double n[12];

static void must(IsoterraStatus status) {
  if (status == ISOTERRA_STATUS_OK) return;
  fprintf(stderr, "%s: %s\n", words[0], isoterra_last_error());
  exit(1);
}

static uint32_t add_bytes(uint32_t checksum, const void *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) checksum = (checksum ^ ((const uint8_t *)bytes)[i]) * 16777619u;
  return checksum;
}

static uint32_t add_numbers(uint32_t checksum, const double *numbers, size_t count) {
  return add_bytes(checksum, numbers, count * sizeof(double));
}

static bool is_numbers(const double *numbers, size_t count) {
  char *rest = expected;
  for (size_t i = 0; i < count; i++) {
    double wanted = *rest ? strtod(rest, &rest) : INFINITY;
    if (numbers[i] != wanted && !(isnan(numbers[i]) && isnan(wanted))) return false;
  }
  return *rest == 0;
}

static bool is_text(char *text) {
  bool is_same = strcmp(text, expected) == 0;
  isoterra_free(text);
  return is_same;
}

static bool has_digest(const IsoterraWorld *of) {
  uint64_t digest;
  must(isoterra_world_digest(of, &digest));
  return digest == strtoull(expected, NULL, 16);
}

static uint32_t hash_of(const char *text) {
  uint32_t hash;
  must(isoterra_hash_text(text, &hash));
  return hash;
}

static uint32_t checksum_of(const void *bytes, size_t count) { return add_bytes(EMPTY_CHECKSUM, bytes, count); }

static bool has_code(const IsoterraWorld *of) {
  char *code;
  must(isoterra_world_code(of, &code));
  return is_text(code);
}

static bool fill(const IsoterraRegion *region) {
  uint64_t bytes;
  must(isoterra_world_fill_size(world, words[1], n[2], n[3], &bytes));
  void *buffer = malloc(bytes);
  must(isoterra_world_fill(world, words[1], region, n[2], n[3], buffer, bytes));
  uint32_t checksum = checksum_of(buffer, bytes);
  free(buffer);
  return is_numbers(NUMBERS(checksum));
}

static bool own(void) {
  IsoterraSample sample;
  uint8_t mask;
  char *biome;
  must(isoterra_world_mask(world, words[1], n[2], n[3], &mask) || isoterra_world_sample(world, n[2], n[3], &sample));
  must(isoterra_world_biome_name(world, sample.biome, &biome));
  uint32_t hash = hash_of(biome);
  isoterra_free(biome);
  return is_numbers(NUMBERS(mask, hash));
}

static bool window(void) {
  IsoterraWindow window = {n[4], n[5], n[6], n[7]};
  size_t bytes = sizeof(uint16_t) * window.width * window.height;
  void *buffer = malloc(bytes);
  must(isoterra_world_fill_window(world, words[1], NULL, n[2], n[3], &window, buffer, bytes));
  uint32_t checksum = checksum_of(buffer, bytes);
  free(buffer);
  return is_numbers(NUMBERS(checksum));
}

static bool is_mesh(IsoterraMesh *it) {
  size_t count = it->vertex_count;
  bool is_right = is_numbers(NUMBERS(it->origin.x, it->origin.y, checksum_of(it->positions, 12 * count),
                                     checksum_of(it->normals, 12 * count), checksum_of(it->colours, 3 * count),
                                     checksum_of(it->water, 4 * count), checksum_of(it->indices, 12 * it->triangle_count)));
  isoterra_free(it);
  return is_right;
}

static bool mesh(void) {
  IsoterraMesh *mesh;
  must(isoterra_world_mesh(world, &(IsoterraRegion){n[3], n[4], n[5], n[6]}, n[1], n[2], &mesh));
  return is_mesh(mesh);
}

static bool drain(void) {
  size_t cells = n[1] * n[2];
  uint16_t heights[cells], level[cells];
  uint8_t rain[cells], directions[cells];
  uint32_t flow[cells];
  must(isoterra_world_fill(world, "height", NULL, n[1], n[2], heights, sizeof heights));
  must(isoterra_world_fill(world, "moisture", NULL, n[1], n[2], rain, sizeof rain));
  must(isoterra_drain(heights, n[3] ? rain : NULL, n[1], n[2], directions, flow, level));
  return is_numbers(NUMBERS(checksum_of(directions, cells), checksum_of(flow, sizeof flow), checksum_of(level, sizeof level)));
}

static bool of_whole_world(void) {
  IsoterraNamedValue *values;
  IsoterraLandmarks at;
  size_t count;
  double found = NAN;
  must(ASKS("param") ? isoterra_world_params(world, &values, &count) : isoterra_world_facts(world, &values, &count, &at));
  for (size_t i = 0; i < count; i++)
    if (strcmp(values[i].name, words[1]) == 0) found = values[i].value;
  isoterra_free(values);
  if (ASKS("landmarks")) return is_numbers(NUMBERS(at.peak.x, at.peak.y, at.flat_site.x, at.flat_site.y, at.bay.x, at.bay.y));
  return is_numbers(NUMBERS(found));
}

static bool live(void) {
  static const char *const seasons[] = {"spring", "summer", "autumn", "winter"};
  IsoterraEcosystem *first, *planted, *it;
  IsoterraEvents events;
  IsoterraWeather sky;
  IsoterraCensus all;
  IsoterraParcel parcel, *parcels;
  uint32_t cells, tick, checksum = EMPTY_CHECKSUM;
  uint64_t digest;
  uint8_t *save;
  size_t bytes, count;
  char *code, digits[17];
  bool is_land;
  must(isoterra_ecosystem_new(world, &first) || isoterra_ecosystem_clone(first, &planted));
  must(isoterra_ecosystem_tend(planted, "plant", n[1], n[2], &cells) || isoterra_ecosystem_advance(planted, n[3], &events));
  must(isoterra_ecosystem_to_bytes(planted, &save, &bytes) || isoterra_ecosystem_from_bytes(save, bytes, &it));
  must(isoterra_ecosystem_tick(it, &tick) || isoterra_ecosystem_code(it, &code) || isoterra_ecosystem_digest(it, &digest));
  must(isoterra_ecosystem_weather(it, &sky) || isoterra_ecosystem_census(it, &all));
  must(isoterra_ecosystem_parcel(it, n[1], n[2], &is_land, &parcel) || isoterra_ecosystem_parcels(it, &parcels, &count));
  for (IsoterraParcel *p = parcels; p < parcels + count; p++)
    checksum = add_numbers(checksum, NUMBERS(p->x, p->y, p->vegetation, p->ceiling, p->growth, p->thirst, p->soil, p->snow,
                                             p->deadwood, p->rain, p->stream, p->is_burning, p->ash, p->has_water));
  snprintf(digits, sizeof digits, "%016" PRIx64, digest);
  bool is_right = is_land && is_numbers(NUMBERS(
      cells, events.fires, events.burnt, events.withered, tick, hash_of(code), hash_of(digits), sky.day, sky.minute,
      hash_of(seasons[sky.season]), sky.is_night, sky.warmth, sky.wind_east, sky.wind_south, all.land, all.burning, all.ash,
      all.snow, all.thirsty, all.grass.cells, all.grass.room, all.shrubs.cells, all.shrubs.room, all.trees.cells,
      all.trees.room, all.old_trees.cells, all.old_trees.room, parcel.growth, count, checksum));
  isoterra_free(save), isoterra_free(code), isoterra_free(parcels);
  isoterra_ecosystem_free(first), isoterra_ecosystem_free(planted), isoterra_ecosystem_free(it);
  return is_right;
}

static bool list(void) {
  uint32_t checksum = EMPTY_CHECKSUM;
  size_t count;
  if (ASKS("objects") || ASKS("solid")) {
    IsoterraObject *objects;
    must(isoterra_world_objects(world, &(IsoterraRegion){n[1], n[2], n[3], n[4]}, &objects, &count));
    for (IsoterraObject *it = objects; it < objects + count; it++) {
      char *own;
      must(isoterra_world_scatter_name(world, it->scatter, &own));
      uint32_t kind = hash_of(it->scatter ? own : isoterra_kind_name(it->kind));
      isoterra_free(own);
      if (ASKS("solid")) checksum = add_numbers(checksum, NUMBERS(isoterra_solid_radius(it->kind, it->size)));
      else checksum = add_numbers(checksum, NUMBERS(it->id, kind, it->foot.x, it->foot.y, it->foot.z, it->yaw, it->size));
    }
    isoterra_free(objects);
  } else if (ASKS("scatter")) {
    IsoterraPlace *places;
    must(isoterra_world_scatter(world, n[1], n[2], &(IsoterraRegion){n[3], n[4], n[5], n[6]}, &places, &count));
    for (IsoterraPlace *it = places; it < places + count; it++) {
      double depth = isnan(it->water) ? 0 : it->water - it->at.z;
      checksum = add_numbers(checksum, NUMBERS(it->id, it->at.x, it->at.y, it->at.z, it->yaw, it->roll, it->biome, it->forest, depth));
    }
    isoterra_free(places);
  } else if (ASKS("mouths")) {
    static const char *const names[] = {"sea", "lake", "river", "edge"};
    uint8_t *mouths;
    must(isoterra_world_river_mouths(world, &mouths, &count));
    for (size_t i = 0; i < count; i++) checksum = add_numbers(checksum, NUMBERS(hash_of(names[mouths[i]])));
    isoterra_free(mouths);
  } else if (ASKS("starts")) {
    IsoterraPoint *points;
    must(isoterra_world_starts(world, &points, &count));
    for (IsoterraPoint *it = points; it < points + count; it++) checksum = add_numbers(checksum, NUMBERS(it->x, it->y, it->z));
    isoterra_free(points);
  } else if (ASKS("roads")) {
    IsoterraRoadPoint *points;
    must(isoterra_world_roads(world, &points, &count));
    for (IsoterraRoadPoint *it = points; it < points + count; it++)
      checksum = add_numbers(checksum, NUMBERS(it->road, it->at.x, it->at.y, it->at.z));
    isoterra_free(points);
  } else if (ASKS("rivers")) {
    IsoterraRiverPoint *points;
    must(isoterra_world_rivers(world, &points, &count));
    for (IsoterraRiverPoint *it = points; it < points + count; it++)
      checksum = add_numbers(checksum, NUMBERS(it->at.x, it->at.y, it->at.z, it->width, it->flow));
    isoterra_free(points);
  } else {
    IsoterraShorePoint *points;
    must(isoterra_world_lakes(world, &points, &count));
    for (IsoterraShorePoint *it = points; it < points + count; it++)
      checksum = add_numbers(checksum, NUMBERS(it->at.x, it->at.y, it->at.z));
    isoterra_free(points);
  }
  return is_numbers(NUMBERS(count, checksum));
}

static bool on_ground(void) {
  IsoterraGround *ground;
  IsoterraPoint hit;
  double first, second;
  bool has_hit, is_right;
  must(isoterra_ground_new(world, n[1], &ground));
  if (ASKS("ray")) {
    IsoterraPoint from = {n[2], n[3], n[4]}, to = {n[5], n[6], n[7]};
    must(isoterra_ground_raycast(ground, &from, &to, &has_hit, &hit));
    is_right = has_hit == !isnan(hit.x) && is_numbers(NUMBERS(hit.x, hit.y, hit.z));
  } else if (ASKS("sight")) {
    IsoterraGround *small;
    IsoterraPoint a = {n[2], n[3], n[4]}, b = {n[5], n[6], n[7]};
    bool is_clear;
    must(isoterra_ground_with_cache_bytes(ground, 1 << 20, &small));
    must(isoterra_ground_line_of_sight(small, &a, &b, &is_clear) || isoterra_ground_spacing(small, &first));
    isoterra_ground_free(small);
    is_right = is_numbers(NUMBERS(is_clear, first));
  } else if (ASKS("collider")) {
    IsoterraMesh *mesh;
    must(isoterra_ground_mesh(ground, &(IsoterraRegion){n[2], n[3], n[4], n[5]}, &mesh));
    is_right = is_mesh(mesh);
  } else if (ASKS("range")) {
    must(isoterra_ground_height_range(ground, &(IsoterraRegion){n[2], n[3], n[4], n[5]}, &first, &second));
    is_right = is_numbers(NUMBERS(first, second));
  } else {
    must(isoterra_ground_height(ground, n[2], n[3], &first));
    must(isoterra_ground_water_depth(ground, n[2], n[3], &second));
    is_right = is_numbers(NUMBERS(first, second));
  }
  isoterra_ground_free(ground);
  return is_right;
}

static bool is_log(const uint8_t *log, size_t bytes) {
  IsoterraPosition start;
  IsoterraStride *strides;
  uint32_t steps, checksum = EMPTY_CHECKSUM;
  size_t count;
  char *code;
  must(isoterra_walk_log_read(log, bytes, &code, &start, &steps) || isoterra_walk_log_strides(log, bytes, &strides, &count));
  for (size_t i = 0; i < count; i++) checksum = add_numbers(checksum, NUMBERS(strides[i].heading, strides[i].pace));
  bool is_right = is_numbers(NUMBERS(hash_of(code), start.x, start.y, steps, count, checksum));
  isoterra_free(code), isoterra_free(strides);
  return is_right;
}

// A log's version is its fifth byte, and it ends in the low half of its 64-bit FNV-1a.
static void make_version_1(uint8_t *log, size_t bytes) {
  uint32_t hash = 0x84222325u;
  log[4] = 1;
  for (size_t i = 0; i < bytes - 4; i++) hash = (hash ^ log[i]) * 0x1b3u;
  for (size_t i = 0; i < 4; i++) log[bytes - 4 + i] = hash >> 8 * i;
}

static bool is_route(const IsoterraPassability *grid) {
  IsoterraPosition from = {n[2], n[3]}, to = {n[4], n[5]};
  IsoterraRoute *route;
  IsoterraRouteInfo it;
  IsoterraPoint *points;
  size_t count;
  bool connects;
  must(isoterra_passability_prepare(grid) || isoterra_passability_connects(grid, &from, &to, &connects));
  must(isoterra_passability_route(grid, &from, &to, &route));
  if (!route) return is_numbers(NUMBERS(connects));
  must(isoterra_route_info(route, &it) || isoterra_route_points(route, &points, &count));
  uint32_t checksum = checksum_of(points, count * sizeof *points);
  isoterra_free(points), isoterra_route_free(route);
  return is_numbers(NUMBERS(connects, it.length, it.seconds, it.cost, count, checksum));
}

static bool on_grid(void) {
  IsoterraGround *ground;
  IsoterraPassability *grid;
  size_t count;
  bool is_right;
  double g[9];
  char *rest = words[1];
  for (int i = 0; i < 9; i++) g[i] = strtod(rest, &rest);
  must(isoterra_ground_for_walkers(world, &ground));
  must(isoterra_passability_new(ground, &(IsoterraRegion){g[0], g[1], g[2], g[3]}, &(IsoterraMover){g[5], g[6], g[7], g[8]}, g[4], &grid));
  isoterra_ground_free(ground);
  if (ASKS("parts")) {
    IsoterraPassabilityInfo it;
    uint32_t *parts, part;
    must(isoterra_passability_info(grid, &it) || isoterra_passability_parts(grid, &parts, &count));
    must(isoterra_passability_part(grid, n[2], n[3], &part));
    is_right = is_numbers(NUMBERS(it.origin.x, it.origin.y, it.spacing, it.columns, it.rows, checksum_of(parts, 4 * count), part));
    isoterra_free(parts);
  } else if (ASKS("flow")) {
    IsoterraFlowField *field;
    IsoterraFlow it;
    bool has_way;
    must(isoterra_flow_field_new(grid, n[2], n[3], &field) || isoterra_flow_field_at(field, n[4], n[5], &has_way, &it));
    is_right = is_numbers(NUMBERS(has_way ? (double)it.cost : NAN, it.next.x, it.next.y, it.stride.pace ? it.stride.heading : NAN));
    isoterra_flow_field_free(field);
  } else if (ASKS("sites")) {
    IsoterraPoint *sites;
    must(isoterra_passability_sites(grid, n[2], n[3], strcmp(words[4], "any") ? words[4] : NULL, &sites, &count));
    is_right = is_numbers(NUMBERS(count, checksum_of(sites, count * sizeof *sites)));
    isoterra_free(sites);
  } else {
    is_right = is_route(grid);
  }
  isoterra_passability_free(grid);
  return is_right;
}

static bool follow(void) {
  IsoterraGround *ground;
  IsoterraRoute *route;
  IsoterraRouteInfo it;
  IsoterraFollower *follower;
  IsoterraWalker *walker;
  IsoterraPoint feet;
  IsoterraStride stride;
  IsoterraBarrier barrier;
  IsoterraMover mover = isoterra_mover_default();
  int steps = 0;
  must(isoterra_ground_for_walkers(world, &ground) || isoterra_walker_new(ground, n[1], n[2], &walker));
  must(isoterra_ground_route(ground, &(IsoterraPosition){n[1], n[2]}, &(IsoterraPosition){n[3], n[4]}, &mover, &route));
  must(isoterra_route_info(route, &it) || isoterra_follower_new(route, &follower));
  isoterra_route_free(route), isoterra_ground_free(ground);
  for (;; steps++) {
    must(isoterra_walker_feet(walker, &feet) || isoterra_follower_stride(follower, feet.x, feet.y, &stride));
    if (stride.pace == 0) break;
    must(isoterra_walker_step(walker, stride.heading, stride.pace, &barrier));
  }
  isoterra_follower_free(follower), isoterra_walker_free(walker);
  return is_numbers(NUMBERS(it.cost, steps, feet.x, feet.y, feet.z));
}

static bool dig(void) {
  IsoterraWorld *dug;
  IsoterraGround *ground, *successor;
  double before, after;
  must(isoterra_ground_for_walkers(world, &ground) || isoterra_ground_height(ground, n[2], n[3], &before));
  must(isoterra_world_with_edits(world, words[1], &dug) || isoterra_ground_for_world(ground, dug, &successor));
  isoterra_world_free(dug), isoterra_ground_free(ground);
  must(isoterra_ground_height(successor, n[2], n[3], &after));
  isoterra_ground_free(successor);
  return is_numbers(NUMBERS(before, after));
}

static bool walk(void) {
  IsoterraGround *ground;
  IsoterraWalker *first, *walker, *replayed;
  IsoterraBarrier barrier;
  IsoterraPoint feet, eye, again;
  uint8_t *log;
  size_t bytes, barriers = 0;
  must(isoterra_ground_for_walkers(world, &ground));
  must(isoterra_walker_new(ground, n[1], n[2], &first));
  must(isoterra_walker_log(first, &log, &bytes));
  if (ASKS("walk")) make_version_1(log, bytes);
  isoterra_walker_free(first);
  must(isoterra_walker_replay(ground, log, bytes, &first));
  isoterra_free(log);
  must(isoterra_walker_clone(first, &walker));
  isoterra_walker_free(first);
  for (int step = 0; step < n[3]; step++) {
    must(isoterra_walker_step(walker, step / 100 * 67 - 200, 100 - step % 3, &barrier));
    barriers += barrier != ISOTERRA_BARRIER_NONE;
  }
  must(isoterra_walker_log(walker, &log, &bytes));
  must(isoterra_walker_replay(ground, log, bytes, &replayed));
  isoterra_ground_free(ground);
  must(isoterra_walker_feet(walker, &feet));
  must(isoterra_walker_eye(walker, &eye));
  must(isoterra_walker_feet(replayed, &again));
  bool is_right = ASKS("logged") ? is_log(log, bytes) : is_numbers(NUMBERS(
      feet.x, feet.y, feet.z, eye.z, barriers, checksum_of(log, bytes), again.x, again.y, again.z));
  isoterra_free(log);
  isoterra_walker_free(walker);
  isoterra_walker_free(replayed);
  return is_right;
}

static IsoterraWorld *with_image(void) {
  float values[256];
  for (int index = 0; index < n[5] * n[6]; index++) values[index] = index % 11 == 5 ? NAN : index * index % 64 * n[7];
  IsoterraWorld *made = NULL;
  must(isoterra_world_from_images(words[1], words[2], words[3], &(IsoterraImage){words[4], n[5], n[6], values}, 1, &made));
  return made;
}

static IsoterraWorld *unpacked(void) {
  IsoterraWorld *made = NULL;
  uint8_t *file;
  size_t bytes;
  must(isoterra_world_to_bytes(world, &file, &bytes) || isoterra_world_from_bytes(file, bytes, &made));
  isoterra_free(file);
  return made;
}

static IsoterraWorld *edited_in_version_1(void) {
  IsoterraWorld *made = NULL;
  char *code, file[2048];
  must(isoterra_world_code(world, &code));
  snprintf(file, sizeof file, "{\"format_version\":1,\"code\":\"%s\",\"edits\":%s}", code, words[1]);
  isoterra_free(code);
  must(isoterra_world_from_file(file, &made));
  return made;
}

static bool with_other_world(void) {
  IsoterraWorld *other;
  char *text = NULL;
  if (ASKS("world")) must(isoterra_world_new(words[1], words[2], &other));
  else if (ASKS("recipe")) must(isoterra_world_from_recipe(words[1], words[2], words[3], &other));
  else if (ASKS("image")) other = with_image();
  else if (ASKS("unpack")) other = unpacked();
  else if (ASKS("edits")) other = edited_in_version_1();
  else if (ASKS("edits_2")) must(isoterra_world_with_edits(world, words[1], &other));
  else if (ASKS("daily")) must(isoterra_parse_day(words[1], &text) || isoterra_world_new(text, NULL, &other));
  else must(isoterra_world_to_file(world, &text) || isoterra_world_from_file(text, &other));
  bool is_right = ASKS("world") || ASKS("daily") ? has_code(other) : has_digest(other);
  isoterra_free(text);
  if (ASKS("daily")) {
    isoterra_world_free(other);
  } else {
    isoterra_world_free(world);
    world = other;
  }
  return is_right;
}

static bool at_place(void) {
  IsoterraSample sample;
  IsoterraCover cover;
  IsoterraPoint point;
  double height;
  if (ASKS("sample")) {
    must(isoterra_world_sample(world, n[1], n[2], &sample) || isoterra_world_height(world, n[1], n[2], &height));
    return height == sample.height &&
           is_numbers(NUMBERS(sample.height, sample.water, sample.biome, sample.moisture, sample.temperature));
  } else if (ASKS("height")) {
    must(isoterra_world_height(world, n[1], n[2], &height));
    return is_numbers(NUMBERS(height));
  } else if (ASKS("slope")) {
    IsoterraSlope slope;
    must(isoterra_world_slope(world, n[1], n[2], &slope));
    return is_numbers(NUMBERS(slope.east, slope.south, slope.steepest));
  } else if (ASKS("cover")) {
    must(isoterra_world_cover(world, n[1], n[2], &cover));
    return is_numbers(NUMBERS(cover.grass, cover.rock, cover.sand, cover.snow, cover.forest));
  } else if (ASKS("normal")) {
    must(isoterra_world_normal(world, n[1], n[2], &point));
    return is_numbers(NUMBERS(point.x, point.y, point.z));
  }
  must(isoterra_world_spawn(world, &point));
  return is_numbers(NUMBERS(point.x, point.y));
}

static bool without_world(void) {
  uint32_t numbers[3];
  int64_t seconds;
  char *day;
  if (ASKS("hash2")) {
    return is_numbers(NUMBERS(isoterra_hash2(n[1], n[2], n[3])));
  } else if (ASKS("hash_text") || ASKS("seed")) {
    must((ASKS("seed") ? isoterra_parse_seed : isoterra_hash_text)(words[1], numbers));
    return is_numbers(NUMBERS(numbers[0]));
  } else if (ASKS("stream") || ASKS("below")) {
    uint32_t state = isoterra_stream_start(n[1], n[2]);
    for (int i = 0; i < 3; i++)
      must(ASKS("below") ? isoterra_stream_below(&state, n[3], numbers + i) : isoterra_stream_next(&state, numbers + i));
    return is_numbers(NUMBERS(numbers[0], numbers[1], numbers[2]));
  } else if (ASKS("day")) {
    must(isoterra_day_at(n[1], words[2], &day));
    return is_text(day);
  } else if (ASKS("rollover")) {
    must(isoterra_next_rollover(n[1], words[2], &seconds));
    return is_numbers(NUMBERS(seconds));
  }
  return false;
}

static bool text_of_world(void) {
  IsoterraWorld *other;
  char *text;
  if (ASKS("code")) return has_code(world);
  if (ASKS("id")) return must(isoterra_world_id(world, &text)), is_text(text);
  must(isoterra_world_new(words[1], NULL, &other) || isoterra_world_note(other, &text));
  isoterra_world_free(other);
  if (strcmp(expected, "none") == 0) expected = "";
  return is_text(text);
}

static bool is_right(void) {
  if (ASKS("id") || ASKS("code") || ASKS("note")) return text_of_world();
  if (ASKS("param") || ASKS("fact") || ASKS("landmarks")) return of_whole_world();
  if (ASKS("own")) return own();
  if (ASKS("window")) return window();
  if (ASKS("mesh")) return mesh();
  if (ASKS("drain")) return drain();
  if (ASKS("live")) return live();
  if (ASKS("world") || ASKS("recipe") || ASKS("image") || ASKS("unpack") || ASKS("edits") || ASKS("edits_2") || ASKS("daily") || ASKS("reopen")) return with_other_world();
  if (ASKS("digest")) return has_digest(world);
  if (ASKS("height") || ASKS("slope") || ASKS("sample") || ASKS("cover") || ASKS("normal") || ASKS("spawn")) return at_place();
  if (ASKS("island")) return fill(NULL);
  if (ASKS("fill")) return fill(&(IsoterraRegion){n[4], n[5], n[6], n[7]});
  if (ASKS("objects") || ASKS("solid") || ASKS("scatter") || ASKS("rivers") || ASKS("mouths") || ASKS("lakes") || ASKS("roads") || ASKS("starts")) return list();
  if (ASKS("parts") || ASKS("route") || ASKS("flow") || ASKS("sites")) return on_grid();
  if (ASKS("follow")) return follow();
  if (ASKS("dig")) return dig();
  if (ASKS("ground") || ASKS("range") || ASKS("ray") || ASKS("sight") || ASKS("collider")) return on_ground();
  return ASKS("walk") || ASKS("walk_2") || ASKS("logged") ? walk() : without_world();
}

int main(int count, char **arguments) {
  FILE *file = count == 2 ? fopen(arguments[1], "r") : NULL;
  if (!file) return 2;
  char line[1024];
  int asked = 0, wrong = 0;
  for (int number = 1; fgets(line, sizeof line, file); number++) {
    if (line[0] == '#') continue;
    int index = 0;
    for (char *word = strtok(line, "\t\n"); word; word = strtok(NULL, "\t\n"), index++) {
      expected = words[index] = word;
      n[index] = atof(word);
    }
    asked++;
    if (!is_right()) wrong++, printf("line %d, %s: the answer is not %s\n", number, words[0], expected);
  }
  fclose(file);
  isoterra_world_free(world);
  printf("C: %d of %d answers are right\n", asked - wrong, asked);
  return wrong > 0 || asked == 0;
}
