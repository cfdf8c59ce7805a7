// isoterra: terrain that is the same, bit for bit, on every GPU, browser and CPU.
//
// Lengths are metres. x runs east and y south from the island's centre, and z is up from the sea.
// Text is UTF-8 and ends in a zero.
//
// A function that returns a status writes its results only if that is ISOTERRA_STATUS_OK. Otherwise
// isoterra_last_error() says what was wrong. A pointer may be NULL only where its function says so.
// Free each handle with its own function, and any text or array with isoterra_free().
//
// Any number of threads may share a world, a ground, a passability grid, a route or a flow field. A walker, a follower
// or an ecosystem is for one thread at a time.

#ifndef ISOTERRA_H
#define ISOTERRA_H

// Made from the Rust source by scripts/c-header.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call went.
typedef enum {
  // The results have been written.
  ISOTERRA_STATUS_OK = 0,
  // A pointer that is needed was NULL.
  ISOTERRA_STATUS_NULL_POINTER = 1,
  // Text that cannot be read, or a number that is NaN or out of range.
  ISOTERRA_STATUS_BAD_INPUT = 2,
  // A buffer that is too short, or not aligned for its values.
  ISOTERRA_STATUS_BAD_BUFFER = 3,
  // A request past a limit, or past the memory that there is.
  ISOTERRA_STATUS_TOO_LARGE = 4,
  // A fault in isoterra itself. Please report it, with its message.
  ISOTERRA_STATUS_PANIC = 5,
} IsoterraStatus;

// What lay straight ahead of a walker that had to turn aside or stop.
typedef enum {
  // Nothing was in its way.
  ISOTERRA_BARRIER_NONE = 0,
  // Ground that is steeper than 45 degrees.
  ISOTERRA_BARRIER_CLIFF = 1,
  // Water that is deeper than 1.2 m.
  ISOTERRA_BARRIER_WATER = 2,
  // A trunk or a boulder.
  ISOTERRA_BARRIER_OBJECT = 3,
  // The end of the world.
  ISOTERRA_BARRIER_EDGE = 4,
} IsoterraBarrier;

// An island's soil, streams, snow, plants and fires. It is the same on every machine after any ticks, of 60 seconds each.
typedef struct IsoterraEcosystem IsoterraEcosystem;

// The cheapest way to one goal from every cell of a grid, for any number of units.
typedef struct IsoterraFlowField IsoterraFlowField;

// Steers one walker along a route.
typedef struct IsoterraFollower IsoterraFollower;

// A world's triangles at one spacing. Make it once and keep it, since it caches up to 32 MiB of them.
typedef struct IsoterraGround IsoterraGround;

// Where a mover can go in a region, as a grid of cells. Make it once and keep it.
typedef struct IsoterraPassability IsoterraPassability;

// The cheapest way between two places.
typedef struct IsoterraRoute IsoterraRoute;

// A person on foot, who moves the same on every machine. A second has 20 steps.
typedef struct IsoterraWalker IsoterraWalker;

// A pure function from position to integers.
typedef struct IsoterraWorld IsoterraWorld;

// What has happened over some ticks.
typedef struct {
  // The fires that lightning has started.
  uint64_t fires;
  // The cells that have caught fire.
  uint64_t burnt;
  // The cells whose plants have died of thirst.
  uint64_t withered;
} IsoterraEvents;

// The time and the weather over the whole island.
typedef struct {
  // The island's day, from 1.
  uint32_t day;
  // The minutes since the island's midnight.
  uint32_t minute;
  // What the season and the hour add to the `temperature` layer.
  int32_t warmth;
  // How far the clouds move in a tick, in 256ths of a cell.
  int32_t wind_east;
  int32_t wind_south;
  // From 0, spring, to 3, winter.
  uint8_t season;
  // True from 21:00 until 05:00.
  bool is_night;
} IsoterraWeather;

// The cells that have at least some vegetation, and those whose climate allows it.
typedef struct {
  uint32_t cells;
  uint32_t room;
} IsoterraShare;

// How many cells of land are in each condition.
typedef struct {
  // All of them.
  uint32_t land;
  uint32_t burning;
  // Those that have burnt in about the last day.
  uint32_t ash;
  uint32_t snow;
  // Those whose plants are withering, or are close to it.
  uint32_t thirsty;
  IsoterraShare grass;
  IsoterraShare shrubs;
  IsoterraShare trees;
  IsoterraShare old_trees;
} IsoterraCensus;

// One cell of land at one tick. It is 64 m wide at the default extent.
typedef struct {
  // Its middle.
  double x;
  double y;
  // The water that it passes downhill in a tick, in the units of `soil`.
  uint32_t stream;
  // From 0, which is bare, to 16,383.
  uint16_t growth;
  // The water in the soil, from 0 to 8,191.
  uint16_t soil;
  // From 0 to 2,047.
  uint16_t snow;
  // From 479, when a fire has just gone out, down to 0 about a day later.
  uint16_t ash;
  // What grows there now: 0 is nothing, and then come grass, shrubs, trees and old trees.
  uint8_t vegetation;
  // The most vegetation that its climate allows.
  uint8_t ceiling;
  // From 0 to 255. From 200 the plants wither.
  uint8_t thirst;
  // From 0 to 127. It feeds fire.
  uint8_t deadwood;
  // The rain or snow that is falling, from 0 to 31.
  uint8_t rain;
  bool is_burning;
  // Whether a river, a lake or the shore is in it.
  bool has_water;
} IsoterraParcel;

// A rectangle, from its north-west corner.
typedef struct {
  double x;
  double y;
  double width;
  double height;
} IsoterraRegion;

// Some of a grid's samples: the first column and row, and how many of each.
typedef struct {
  uint32_t column;
  uint32_t row;
  uint32_t width;
  uint32_t height;
} IsoterraWindow;

// Metres east and south.
typedef struct {
  double x;
  double y;
} IsoterraPosition;

// Triangles in metres from `origin`. As in engines, x is east, y up and z south. One `isoterra_free` frees all of it.
typedef struct {
  // The north-west corner.
  IsoterraPosition origin;
  size_t vertex_count;
  size_t triangle_count;
  // Three to a vertex.
  float *positions;
  // Three to a vertex.
  float *normals;
  // The y of the water over each vertex, or NaN where it is dry.
  float *water;
  // Three to a triangle, counter-clockwise from above.
  uint32_t *indices;
  // Three to a vertex, in sRGB.
  uint8_t *colours;
} IsoterraMesh;

// Metres east, south and up. A normal has the same axes.
typedef struct {
  double x;
  double y;
  double z;
} IsoterraPoint;

// One of a recipe's images.
typedef struct {
  // The name in its `image` statement.
  const char *name;
  uint32_t columns;
  uint32_t rows;
  // Metres, or for a mask shares from 0 to 1, with the north row first and NaN for a void.
  const float *values;
} IsoterraImage;

// A tree, a shrub, a boulder, or one of a recipe's own objects.
typedef struct {
  // Its own number within its world, for recording that it has been felled or mined.
  uint64_t id;
  // Where it meets the ground.
  IsoterraPoint foot;
  // A plant's height or a boulder's width.
  double size;
  // Degrees clockwise from north.
  uint16_t yaw;
  // See `isoterra_kind_name`. For one of a recipe's own, it is the model that stands in for it.
  uint8_t kind;
  // Its class: 0 for a tree, 1 for a shrub and 2 for a rock.
  uint8_t category;
  // 0, or which of its recipe's scatters it is of, from 1. See `isoterra_world_scatter_name`.
  uint8_t scatter;
} IsoterraObject;

// A place for a thing of your own.
typedef struct {
  // Its own number among the places of one spacing and purpose.
  uint64_t id;
  // On the ground, or on the bed under water.
  IsoterraPoint at;
  // The surface of the water over it, or NaN where the ground is dry.
  double water;
  // Random bits of its own, for choosing what goes there.
  uint32_t roll;
  // Degrees clockwise from north.
  uint16_t yaw;
  // See `isoterra_world_biome_name`.
  uint8_t biome;
  // The density of trees, from 0 to 255.
  uint8_t forest;
} IsoterraPlace;

// A point on a river's centre line.
typedef struct {
  // On the water's surface.
  IsoterraPoint at;
  double width;
  // The cells, of 256 square metres at the default extent, that drain through it.
  uint32_t flow;
  // Its river's number, from 0.
  uint32_t river;
} IsoterraRiverPoint;

// A point on a lake's shore.
typedef struct {
  // On the water's surface.
  IsoterraPoint at;
  // Its lake's number, from 0.
  uint32_t lake;
  // 0 on the lake's own shore, and from 1 on each of its islands.
  uint32_t ring;
} IsoterraShorePoint;

// The ground at one place.
typedef struct {
  // The height of the ground, or of the bed under water.
  double height;
  // The surface of the sea, a lake or a river, or NaN where the ground is dry.
  double water;
  // See `isoterra_world_biome_name`.
  uint8_t biome;
  // From 0, arid, to 255.
  uint8_t moisture;
  // From 0, frozen, to 255.
  uint8_t temperature;
} IsoterraSample;

// The rise per unit run, in steps of 1/4096, so 4096 is 45 degrees.
typedef struct {
  int32_t east;
  int32_t south;
  // The rise in the steepest direction.
  int32_t steepest;
} IsoterraSlope;

// Four weights that add up to 255, and the density of trees from 0 to 255.
typedef struct {
  uint8_t grass;
  uint8_t rock;
  uint8_t sand;
  uint8_t snow;
  uint8_t forest;
} IsoterraCover;

// What stops a unit. Start from `isoterra_mover_default`, which is a walker.
typedef struct {
  // Its steepest slope, as a rise over a run from 0 to 8. A walker's is 1.
  double slope;
  // The deepest water that it can cross, up to 4,000 m. A walker wades 1.2.
  double wading;
  // How far its middle keeps from what stops it, up to 32 m. A walker keeps 0.3.
  double radius;
  // Whether trunks and boulders stop it, as they stop a walker.
  bool objects;
} IsoterraMover;

// Where the cells of a passability grid lie.
typedef struct {
  // The middle of the north-west cell.
  IsoterraPosition origin;
  // The side of a cell.
  double spacing;
  uint32_t columns;
  uint32_t rows;
} IsoterraPassabilityInfo;

// The totals of a route.
typedef struct {
  // Over the map.
  double length;
  // About how long a walker takes to run it.
  double seconds;
  // The sum of its steps' costs, before they were smoothed. A cell of level grass costs 70.
  uint32_t cost;
} IsoterraRouteInfo;

// The input for one step.
typedef struct {
  // Degrees clockwise from north.
  uint16_t heading;
  // From 0, standing, to 100, a run.
  uint16_t pace;
} IsoterraStride;

// What a flow field says of a place from which there is a way.
typedef struct {
  // The middle of the cell to go to next, or NaN in the goal's cell.
  IsoterraPosition next;
  // That of a route from here to the goal.
  uint32_t cost;
  // A full stride towards the next cell. Its pace is 0 in the goal's cell.
  IsoterraStride stride;
} IsoterraFlow;

// A point on a road's middle line.
typedef struct {
  IsoterraPoint at;
  // Its road's number among the world's `road` edits, from 0.
  uint32_t road;
} IsoterraRoadPoint;

// The numbers that give a world its scale.
typedef struct {
  // The number that its seed stands for.
  uint32_t seed;
  // The width of its square in metres: an island's extent, or a recipe's size.
  uint32_t extent;
  // The metres in one step of a 16-bit height. The sea is at 8192, unless a recipe sets `heights`.
  double metres_per_u16;
} IsoterraWorldInfo;

// A parameter or a fact.
typedef struct {
  // It lasts as long as the process, and is not yours to free.
  const char *name;
  uint32_t value;
} IsoterraNamedValue;

// Where to find what a world's facts count. The parts of one that the world lacks are NaN.
typedef struct {
  // The highest sample.
  IsoterraPosition peak;
  // The middle of the largest patch of flat land.
  IsoterraPosition flat_site;
  // The middle of the largest bay.
  IsoterraPosition bay;
} IsoterraLandmarks;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Works out where the water goes on a grid of your own 16-bit heights, of up to 4,097 a side. The sea is below 8192.
//
// Each array has `width` x `height` values, the north row first. `rain` may be NULL, and then 1 falls on each cell.
// A direction is 0 for east, and 1 to 7 follow clockwise; 8 is an outlet. `flow` is the rain of a cell and of all
// that drain through it, and `level` is the height to which water rises before it leaves.
IsoterraStatus isoterra_drain(const uint16_t *heights,
                              const uint8_t *rain,
                              uint32_t width,
                              uint32_t height,
                              uint8_t *directions,
                              uint32_t *flow,
                              uint16_t *level);

// A bare island at tick 0, ready to live. An endless world is refused, and so is one in which nothing could grow.
IsoterraStatus isoterra_ecosystem_new(const IsoterraWorld *world, IsoterraEcosystem **ecosystem);

// The ecosystem in a save of `bytes`, from any of isoterra's languages.
IsoterraStatus isoterra_ecosystem_from_bytes(const uint8_t *save, size_t bytes, IsoterraEcosystem **ecosystem);

// Its stored form, which names its world.
IsoterraStatus isoterra_ecosystem_to_bytes(const IsoterraEcosystem *ecosystem, uint8_t **save, size_t *count);

// An ecosystem that goes on by itself from here.
IsoterraStatus isoterra_ecosystem_clone(const IsoterraEcosystem *ecosystem, IsoterraEcosystem **copy);

// Frees an ecosystem. NULL is allowed.
void isoterra_ecosystem_free(IsoterraEcosystem *ecosystem);

// The share code of its world.
IsoterraStatus isoterra_ecosystem_code(const IsoterraEcosystem *ecosystem, char **code);

// How many ticks it has been through.
IsoterraStatus isoterra_ecosystem_tick(const IsoterraEcosystem *ecosystem, uint32_t *tick);

// The fingerprint of its tick and of every cell.
IsoterraStatus isoterra_ecosystem_digest(const IsoterraEcosystem *ecosystem, uint64_t *digest);

// Goes through some ticks.
IsoterraStatus isoterra_ecosystem_advance(IsoterraEcosystem *ecosystem, uint32_t ticks, IsoterraEvents *events);

// Tends the cells around a place, and counts those that had need of it. `care` is "plant", "water", "fell" or
// "douse". It is refused, and changes nothing, if no cell has need of it.
IsoterraStatus isoterra_ecosystem_tend(IsoterraEcosystem *ecosystem,
                                       const char *care,
                                       double x,
                                       double y,
                                       uint32_t *cells);

// The time and the weather.
IsoterraStatus isoterra_ecosystem_weather(const IsoterraEcosystem *ecosystem, IsoterraWeather *weather);

// Counts its cells.
IsoterraStatus isoterra_ecosystem_census(const IsoterraEcosystem *ecosystem, IsoterraCensus *census);

// The cell that holds a place. At sea, `is_land` is false and the parcel is zeros.
IsoterraStatus isoterra_ecosystem_parcel(const IsoterraEcosystem *ecosystem,
                                         double x,
                                         double y,
                                         bool *is_land,
                                         IsoterraParcel *parcel);

// Every cell of land, by rows from the north-west.
IsoterraStatus isoterra_ecosystem_parcels(const IsoterraEcosystem *ecosystem, IsoterraParcel **parcels, size_t *count);

// What was wrong in this thread's last call that failed, or "". It lasts until the thread's next
// failure, and is not yours to free.
const char *isoterra_last_error(void);

// The bytes that a grid of a layer takes. A grid has 2 to 131,073 samples a side.
IsoterraStatus isoterra_fill_size(const char *layer, uint32_t width, uint32_t height, uint64_t *bytes);

// The same for any layer of a world, with those of its recipe's own.
IsoterraStatus isoterra_world_fill_size(const IsoterraWorld *world,
                                        const char *layer,
                                        uint32_t width,
                                        uint32_t height,
                                        uint64_t *bytes);

// Fills your buffer of `bytes` with a grid, north row first, on all of the processor's threads.
//
// The samples reach all four edges of `region`, which may be NULL for the whole island. A sample is:
// - a uint16_t in "height", "water" and "fbm"
// - a uint8_t in "biome", "moisture", "temperature", "slope", "forest", "flow", "road", "passable" and a recipe's own layers
// - four uint8_t in "map", "normal", "paint" and "splat"
// - two int32_t in "samples", of which the first is the height in 256ths of a 16-bit step above the sea
IsoterraStatus isoterra_world_fill(const IsoterraWorld *world,
                                   const char *layer,
                                   const IsoterraRegion *region,
                                   uint32_t width,
                                   uint32_t height,
                                   void *buffer,
                                   size_t bytes);

// `isoterra_world_fill` for only a window of the grid, so that a map larger than memory can be made in parts.
IsoterraStatus isoterra_world_fill_window(const IsoterraWorld *world,
                                          const char *layer,
                                          const IsoterraRegion *region,
                                          uint32_t width,
                                          uint32_t height,
                                          const IsoterraWindow *window,
                                          void *buffer,
                                          size_t bytes);

// A grid of up to 4,097 x 4,097 samples as triangles. `region` may be NULL for the whole island.
IsoterraStatus isoterra_world_mesh(const IsoterraWorld *world,
                                   const IsoterraRegion *region,
                                   uint32_t width,
                                   uint32_t height,
                                   IsoterraMesh **mesh);

// The surface with a vertex at each multiple of `spacing` metres.
IsoterraStatus isoterra_ground_new(const IsoterraWorld *world, double spacing, IsoterraGround **ground);

// The surface that walkers are on. Its spacing is 1 m, at extents from 1,024 to 131,072 m.
IsoterraStatus isoterra_ground_for_walkers(const IsoterraWorld *world, IsoterraGround **ground);

// A new ground of the same surface, whose cache takes at most `bytes`. Allow 25 KB for each walker that is far
// from the others.
IsoterraStatus isoterra_ground_with_cache_bytes(const IsoterraGround *ground, size_t bytes, IsoterraGround **resized);

// A new ground of the same spacing for another world, such as this one's after a dig. The two share a cache, and so
// every tile that is alike in both.
IsoterraStatus isoterra_ground_for_world(const IsoterraGround *ground,
                                         const IsoterraWorld *world,
                                         IsoterraGround **successor);

// Frees a ground. Its walkers go on working. NULL is allowed.
void isoterra_ground_free(IsoterraGround *ground);

// The metres between its vertices.
IsoterraStatus isoterra_ground_spacing(const IsoterraGround *ground, double *spacing);

// The height of the triangle at a place. A point at this height is never under the ground.
IsoterraStatus isoterra_ground_height(const IsoterraGround *ground, double x, double y, double *height);

// The unit normal of the triangle at a place.
IsoterraStatus isoterra_ground_normal(const IsoterraGround *ground, double x, double y, IsoterraPoint *normal);

// The depth of the sea, a lake or a river, or 0 on dry ground.
IsoterraStatus isoterra_ground_water_depth(const IsoterraGround *ground, double x, double y, double *depth);

// The least and the greatest height in a region, with all of its edges.
IsoterraStatus isoterra_ground_height_range(const IsoterraGround *ground,
                                            const IsoterraRegion *region,
                                            double *low,
                                            double *high);

// The very triangles that cover a region, for a physics engine.
IsoterraStatus isoterra_ground_mesh(const IsoterraGround *ground, const IsoterraRegion *region, IsoterraMesh **mesh);

// Where the straight way between two points first goes under the ground. If it never does, `has_hit` is
// false and the hit's parts are NaN. Water and objects stop no ray.
IsoterraStatus isoterra_ground_raycast(const IsoterraGround *ground,
                                       const IsoterraPoint *from,
                                       const IsoterraPoint *to,
                                       bool *has_hit,
                                       IsoterraPoint *hit);

// Whether no ground lies between two points. It is the same in both directions.
IsoterraStatus isoterra_ground_line_of_sight(const IsoterraGround *ground,
                                             const IsoterraPoint *a,
                                             const IsoterraPoint *b,
                                             bool *is_clear);

// `isoterra_world_from_recipe` with `count` images, which are copied. The recipe "heightmap" takes "ground", and
// "sketch" takes "drawing".
IsoterraStatus isoterra_world_from_images(const char *seed,
                                          const char *recipe,
                                          const char *set,
                                          const IsoterraImage *images,
                                          size_t count,
                                          IsoterraWorld **world);

// The world in the bytes of a .isoworld, or of a world file.
IsoterraStatus isoterra_world_from_bytes(const uint8_t *file, size_t bytes, IsoterraWorld **world);

// Its .isoworld if it has images, and otherwise its world file.
IsoterraStatus isoterra_world_to_bytes(const IsoterraWorld *world, uint8_t **file, size_t *count);

// The objects in a region, which may be NULL for the whole island. A region holds its west and north
// edges only, so neighbours share nothing. One larger than an island of the default extent is refused.
IsoterraStatus isoterra_world_objects(const IsoterraWorld *world,
                                      const IsoterraRegion *region,
                                      IsoterraObject **objects,
                                      size_t *count);

// The radius of the trunk or the boulder that a walker goes round, from an object's kind and size. It is 0 for a shrub.
double isoterra_solid_radius(uint32_t kind, double size);

// Places for your own things, on land and at sea, at least `spacing` metres apart. Each `purpose` of your
// choosing has its own. `region` may be NULL for the whole island. One with room for over 8 million is refused.
IsoterraStatus isoterra_world_scatter(const IsoterraWorld *world,
                                      double spacing,
                                      uint32_t purpose,
                                      const IsoterraRegion *region,
                                      IsoterraPlace **places,
                                      size_t *count);

// The points of each river in turn, the largest river first. They run downstream, a few metres apart.
IsoterraStatus isoterra_world_rivers(const IsoterraWorld *world, IsoterraRiverPoint **points, size_t *count);

// What each river runs into: 0 for the sea, 1 for a lake, 2 for another river and 3 for the edge of the map.
IsoterraStatus isoterra_world_river_mouths(const IsoterraWorld *world, uint8_t **mouths, size_t *count);

// The shores of each lake in turn. Each call traces them, which takes some tenths of a second.
IsoterraStatus isoterra_world_lakes(const IsoterraWorld *world, IsoterraShorePoint **points, size_t *count);

// Frees text, an array or a mesh that a function here gave you. NULL is allowed.
void isoterra_free(void *memory);

// The name of a built-in biome, or NULL past the last. It is not yours to free.
const char *isoterra_biome_name(uint32_t biome);

// The name of a kind of object, such as "oak", or NULL past the last. It is not yours to free.
const char *isoterra_kind_name(uint32_t kind);

// The SIMD instructions that fill grids on this machine, such as "AVX2". It is not yours to free.
const char *isoterra_instructions(void);

// The value of one of a recipe's own layers, with 0 to 1 as 0 to 255.
IsoterraStatus isoterra_world_mask(const IsoterraWorld *world, const char *layer, double x, double y, uint8_t *value);

// The name of one of a world's biomes, with those of its recipe's own, which count from 32. It is empty if there is none.
IsoterraStatus isoterra_world_biome_name(const IsoterraWorld *world,
                                         uint32_t biome,
                                         char **name);

// The name of an object's `scatter`. It is empty if there is none.
IsoterraStatus isoterra_world_scatter_name(const IsoterraWorld *world, uint32_t scatter, char **name);

// The height of the ground, or of the bed under water.
IsoterraStatus isoterra_world_height(const IsoterraWorld *world, double x, double y, double *height);

// The height, the water and the climate together.
IsoterraStatus isoterra_world_sample(const IsoterraWorld *world, double x, double y, IsoterraSample *sample);

// The ground's tilt, measured over a metre.
IsoterraStatus isoterra_world_slope(const IsoterraWorld *world, double x, double y, IsoterraSlope *slope);

// The ground's unit normal, measured over a metre.
IsoterraStatus isoterra_world_normal(const IsoterraWorld *world, double x, double y, IsoterraPoint *normal);

// The values of the `paint` and `forest` layers.
IsoterraStatus isoterra_world_cover(const IsoterraWorld *world, double x, double y, IsoterraCover *cover);

// A dry, gentle place to start, the same for everyone. Its parts are NaN if the world has none.
IsoterraStatus isoterra_world_spawn(const IsoterraWorld *world, IsoterraPoint *spawn);

// The mover that a walker is.
IsoterraMover isoterra_mover_default(void);

// Where a mover can go. `region` may be NULL for the whole world, and `mover` for a walker. `spacing` is the side of a
// cell: the ground's own, doubled up to six times, or 0 for the finest that fits in 17 million cells.
IsoterraStatus isoterra_passability_new(const IsoterraGround *ground,
                                        const IsoterraRegion *region,
                                        const IsoterraMover *mover,
                                        double spacing,
                                        IsoterraPassability **grid);

// Frees a grid. Its routes and flow fields go on working. NULL is allowed.
void isoterra_passability_free(IsoterraPassability *grid);

// Where its cells lie.
IsoterraStatus isoterra_passability_info(const IsoterraPassability *grid, IsoterraPassabilityInfo *info);

// The connected part of each cell, north row first. Parts count from 1, and 0 is a cell that is not passable.
IsoterraStatus isoterra_passability_parts(const IsoterraPassability *grid, uint32_t **parts, size_t *count);

// The part of the cell at a place. It is 0 outside the grid.
IsoterraStatus isoterra_passability_part(const IsoterraPassability *grid, double x, double y, uint32_t *part);

// Whether there is a route between two places in the grid. It takes no search.
IsoterraStatus isoterra_passability_connects(const IsoterraPassability *grid,
                                             const IsoterraPosition *from,
                                             const IsoterraPosition *to,
                                             bool *connects);

// Makes long routes several times as quick to find, and changes none. It takes 32 bytes for each cell.
IsoterraStatus isoterra_passability_prepare(const IsoterraPassability *grid);

// The cheapest route between two places in the grid, or NULL if there is no way. An end that is not passable is moved
// to the nearest cell that is, within 8 m.
IsoterraStatus isoterra_passability_route(const IsoterraPassability *grid,
                                          const IsoterraPosition *from,
                                          const IsoterraPosition *to,
                                          IsoterraRoute **route);

// Up to `wanted` level, dry places of a radius, which are far apart and can reach each other. `water` is "coast" or
// "river" for places within 60 m of one, or NULL.
IsoterraStatus isoterra_passability_sites(const IsoterraPassability *grid,
                                          uint32_t wanted,
                                          double radius,
                                          const char *water,
                                          IsoterraPoint **sites,
                                          size_t *count);

// One route, over a grid that is made for it, or NULL if there is no way. `mover` may be NULL for a walker.
IsoterraStatus isoterra_ground_route(const IsoterraGround *ground,
                                     const IsoterraPosition *from,
                                     const IsoterraPosition *to,
                                     const IsoterraMover *mover,
                                     IsoterraRoute **route);

// Frees a route. Its followers go on working. NULL is allowed.
void isoterra_route_free(IsoterraRoute *route);

// Its length, its time and its cost.
IsoterraStatus isoterra_route_info(const IsoterraRoute *route, IsoterraRouteInfo *info);

// Its points on the ground, from the start to the end. The straight line between two stays on passable cells.
IsoterraStatus isoterra_route_points(const IsoterraRoute *route, IsoterraPoint **points, size_t *count);

// What steers one walker along a route.
IsoterraStatus isoterra_follower_new(const IsoterraRoute *route, IsoterraFollower **follower);

// Frees a follower. NULL is allowed.
void isoterra_follower_free(IsoterraFollower *follower);

// The next stride for a walker at a place. Its pace is 0 once the walker has arrived.
IsoterraStatus isoterra_follower_stride(IsoterraFollower *follower, double x, double y, IsoterraStride *stride);

// The way to a goal in the grid from each of its cells.
IsoterraStatus isoterra_flow_field_new(const IsoterraPassability *grid, double x, double y, IsoterraFlowField **field);

// Frees a flow field. NULL is allowed.
void isoterra_flow_field_free(IsoterraFlowField *field);

// The way from a place. If there is none, `has_way` is false, the next place is NaN and the cost is UINT32_MAX.
IsoterraStatus isoterra_flow_field_at(const IsoterraFlowField *field,
                                      double x,
                                      double y,
                                      bool *has_way,
                                      IsoterraFlow *flow);

// Where the world's recipe has its players start. Each start is followed by its images under the symmetry.
IsoterraStatus isoterra_world_starts(const IsoterraWorld *world, IsoterraPoint **points, size_t *count);

// The middle line of each `road` edit in turn.
IsoterraStatus isoterra_world_roads(const IsoterraWorld *world, IsoterraRoadPoint **points, size_t *count);

// Hashes a lattice point and a seed.
uint32_t isoterra_hash2(int32_t i, int32_t j, uint32_t seed);

// 32-bit FNV-1a over the text's UTF-16 code units, as it stands.
IsoterraStatus isoterra_hash_text(const char *text, uint32_t *hash);

// The seed that a number or some typed text stands for.
IsoterraStatus isoterra_parse_seed(const char *text, uint32_t *seed);

// The first state of a stream of random numbers, for one purpose of your choosing.
uint32_t isoterra_stream_start(uint32_t seed, uint32_t purpose);

// Draws a stream's next 32 bits, and moves its state on.
IsoterraStatus isoterra_stream_next(uint32_t *state, uint32_t *draw);

// Draws a whole number under `bound`, and moves the state on by one draw.
IsoterraStatus isoterra_stream_below(uint32_t *state, uint32_t bound, uint32_t *draw);

// A date with its year first, as YYYY-MM-DD. That text is the seed of the day's world.
IsoterraStatus isoterra_parse_day(const char *text, char **day);

// The day, as YYYY-MM-DD, at some seconds since 1970 in an IANA zone such as "Asia/Seoul".
IsoterraStatus isoterra_day_at(int64_t seconds, const char *zone, char **day);

// When the next day begins in an IANA zone, in seconds since 1970.
IsoterraStatus isoterra_next_rollover(int64_t seconds, const char *zone, int64_t *rollover);

// A walker on a ground from `isoterra_ground_for_walkers`. It stands at the place if it can, and otherwise within 8 m.
IsoterraStatus isoterra_walker_new(const IsoterraGround *ground, double x, double y, IsoterraWalker **walker);

// The walker at the end of a log of `bytes`, from any of isoterra's languages.
IsoterraStatus isoterra_walker_replay(const IsoterraGround *ground,
                                      const uint8_t *log,
                                      size_t bytes,
                                      IsoterraWalker **walker);

// A walker that goes on by itself from here, to predict with or to rewind to.
IsoterraStatus isoterra_walker_clone(const IsoterraWalker *walker, IsoterraWalker **copy);

// Frees a walker. NULL is allowed.
void isoterra_walker_free(IsoterraWalker *walker);

// Takes one step, or as much of it as the ground allows, and adds it to the log.
//
// `heading` is degrees clockwise from north. `pace` is from 0, standing, to 100, a run of 5 m a second.
IsoterraStatus isoterra_walker_step(IsoterraWalker *walker, int32_t heading, uint32_t pace, IsoterraBarrier *barrier);

// Where its feet are.
IsoterraStatus isoterra_walker_feet(const IsoterraWalker *walker, IsoterraPoint *feet);

// The point 1.7 m above its feet.
IsoterraStatus isoterra_walker_eye(const IsoterraWalker *walker, IsoterraPoint *eye);

// Its world, its start and every step so far, of at most 24 hours.
IsoterraStatus isoterra_walker_log(const IsoterraWalker *walker, uint8_t **log, size_t *count);

// What a log of `bytes` holds, to check before a replay: its world's code, its start and its number of steps.
IsoterraStatus isoterra_walk_log_read(const uint8_t *log,
                                      size_t bytes,
                                      char **code,
                                      IsoterraPosition *start,
                                      uint32_t *steps);

// Each step of a log of `bytes`, as a ghost needs them.
IsoterraStatus isoterra_walk_log_strides(const uint8_t *log, size_t bytes, IsoterraStride **strides, size_t *count);

// The world of a seed: a number, any text, a share code or a link to the page.
//
// `options` may be NULL. It gives a preset and parameters as a link does: "preset=wild&extent=4096".
IsoterraStatus isoterra_world_new(const char *seed, const char *options, IsoterraWorld **world);

// `recipe` is a built-in recipe's name, or a recipe's text. `set` may be NULL. It has values for the recipe, with
// semicolons between them: "size = 2 km; depth = 300 m".
IsoterraStatus isoterra_world_from_recipe(const char *seed, const char *recipe, const char *set, IsoterraWorld **world);

// The world in the text of a world file, or of the JSON beside an export.
IsoterraStatus isoterra_world_from_file(const char *text, IsoterraWorld **world);

// A new world with more edits after this one's own. `edits` is a JSON array, as in a world file:
// [{"kind": "flatten", "at": [-1400, -4900], "radius": 80, "height": 30}]
IsoterraStatus isoterra_world_with_edits(const IsoterraWorld *world, const char *edits, IsoterraWorld **edited);

// Frees a world. Its grounds, walkers and ecosystems go on working. NULL is allowed.
void isoterra_world_free(IsoterraWorld *world);

// The hash of its whole definition, as 64 hex digits. Equal ids mean the same world in every respect.
IsoterraStatus isoterra_world_id(const IsoterraWorld *world, char **id);

// How much work its recipe and its edits take. An edit that covers the whole island costs 1.
IsoterraStatus isoterra_world_cost(const IsoterraWorld *world, uint32_t *cost);

// Sets the greatest cost that this process takes on. Dearer files, saves and edits are refused. It starts at 500.
void isoterra_set_cost_limit(uint32_t limit);

// Its share code. With edits, or a recipe that is not built in, it is a name that is refused when it is opened.
IsoterraStatus isoterra_world_code(const IsoterraWorld *world, char **code);

// The text of its world file, which has its edits. A world with images needs `isoterra_world_to_bytes`.
IsoterraStatus isoterra_world_to_file(const IsoterraWorld *world, char **text);

// What to tell a player whose seed, such as "1,234", was read as text, or who asked an endless world for
// rivers. Otherwise it is "".
IsoterraStatus isoterra_world_note(const IsoterraWorld *world, char **note);

// Its seed and its scale.
IsoterraStatus isoterra_world_info(const IsoterraWorld *world, IsoterraWorldInfo *info);

// The value of 0 m in its 16-bit layers. It is 8192 unless a recipe sets `heights`.
IsoterraStatus isoterra_world_sea_level_u16(const IsoterraWorld *world, int32_t *value);

// Every parameter, by its name.
IsoterraStatus isoterra_world_params(const IsoterraWorld *world, IsoterraNamedValue **params, size_t *count);

// The facts of its ground before rivers, age and edits, such as "peak_m", as `isoterra info` has them.
IsoterraStatus isoterra_world_facts(const IsoterraWorld *world,
                                    IsoterraNamedValue **facts,
                                    size_t *count,
                                    IsoterraLandmarks *landmarks);

// Its digest, which `isoterra info` prints as sixteen hex digits.
IsoterraStatus isoterra_world_digest(const IsoterraWorld *world, uint64_t *digest);

// Makes its rivers and erosion now, which takes some tenths of a second. Otherwise its first use does.
IsoterraStatus isoterra_world_prepare(const IsoterraWorld *world);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ISOTERRA_H */
