// C's side of `scripts/test-bindings rates`: prints the seconds that one fill of a 16-bit layer takes, after a warm-up.

#include <isoterra.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int count, char **words) {
  IsoterraWorld *world;
  if (count != 3 || isoterra_world_new("1234", NULL, &world)) return 1;
  uint32_t side = atoi(words[2]);
  size_t bytes = sizeof(uint16_t) * side * side;
  double seconds = 0;
  for (int run = 0; run < 2; run++) {
    double start = now();
    void *buffer = malloc(bytes);
    if (isoterra_world_fill(world, words[1], NULL, side, side, buffer, bytes)) return 1;
    seconds = now() - start;
    free(buffer);
  }
  printf("%f\n", seconds);
}
