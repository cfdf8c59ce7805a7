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

static bool has_code(const IsoterraWorld *of) {
  char *code;
  must(isoterra_world_code(of, &code));
  return is_text(code);
}

static bool fill(const IsoterraRegion *region) {
  uint64_t bytes;
  must(isoterra_fill_size(words[1], n[2], n[3], &bytes));
  void *buffer = malloc(bytes);
  must(isoterra_world_fill(world, words[1], region, n[2], n[3], buffer, bytes));
  uint32_t checksum = add_bytes(EMPTY_CHECKSUM, buffer, bytes);
  free(buffer);
  return is_numbers(NUMBERS(checksum));
}

static bool list(void) {
  uint32_t checksum = EMPTY_CHECKSUM, kind;
  size_t count;
  if (ASKS("objects")) {
    IsoterraObject *objects;
    must(isoterra_world_objects(world, &(IsoterraRegion){n[1], n[2], n[3], n[4]}, &objects, &count));
    for (IsoterraObject *it = objects; it < objects + count; it++) {
      must(isoterra_hash_text(isoterra_kind_name(it->kind), &kind));
      checksum = add_numbers(checksum, NUMBERS(it->id, kind, it->foot.x, it->foot.y, it->foot.z, it->yaw, it->size));
    }
    isoterra_free(objects);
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

static bool walk(void) {
  IsoterraGround *ground;
  IsoterraWalker *first, *walker, *replayed;
  IsoterraBarrier barrier;
  IsoterraPoint feet, eye, again;
  uint8_t *log;
  size_t bytes, barriers = 0;
  must(isoterra_ground_for_walkers(world, &ground));
  must(isoterra_walker_new(ground, n[1], n[2], &first));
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
  uint32_t checksum = add_bytes(EMPTY_CHECKSUM, log, bytes);
  isoterra_free(log);
  isoterra_walker_free(walker);
  isoterra_walker_free(replayed);
  return is_numbers(NUMBERS(feet.x, feet.y, feet.z, eye.z, barriers, checksum, again.x, again.y, again.z));
}

static bool with_other_world(void) {
  IsoterraWorld *other;
  char *text = NULL;
  if (ASKS("world")) must(isoterra_world_new(words[1], words[2], &other));
  else if (ASKS("edits")) must(isoterra_world_with_edits(world, words[1], &other));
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
  } else if (ASKS("stream")) {
    uint32_t state = isoterra_stream_start(n[1], n[2]);
    for (int i = 0; i < 3; i++) must(isoterra_stream_next(&state, numbers + i));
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

static bool is_right(void) {
  if (ASKS("world") || ASKS("edits") || ASKS("daily") || ASKS("reopen")) return with_other_world();
  if (ASKS("digest")) return has_digest(world);
  if (ASKS("sample") || ASKS("cover") || ASKS("normal") || ASKS("spawn")) return at_place();
  if (ASKS("island")) return fill(NULL);
  if (ASKS("fill")) return fill(&(IsoterraRegion){n[4], n[5], n[6], n[7]});
  if (ASKS("objects") || ASKS("rivers") || ASKS("lakes")) return list();
  if (ASKS("ground") || ASKS("range") || ASKS("ray")) return on_ground();
  return ASKS("walk") ? walk() : without_world();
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
