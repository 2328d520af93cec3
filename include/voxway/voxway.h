// voxway for C99, and for any language that can call C. Link voxway::c, a shared library. See docs/c.md.
//
// Lengths are in metres. Text is UTF-8, and is copied. A flag is an int32_t, 0 or not. The names, ranges and
// rules for threads are those of the C++ headers.
#ifndef VOXWAY_VOXWAY_H
#define VOXWAY_VOXWAY_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(VOXWAY_BUILDING)
#define VOXWAY_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define VOXWAY_API __attribute__((visibility("default")))
#else
#define VOXWAY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// What a call returns. One that fails leaves a message, and changes no world or crowd.
typedef enum voxway_code {
  VOXWAY_OK,
  VOXWAY_BAD_INPUT,
  VOXWAY_NOT_FOUND,
  VOXWAY_DAMAGED,
  VOXWAY_UNSUPPORTED,
  VOXWAY_TOO_LARGE,
  VOXWAY_CANCELLED,
  VOXWAY_BUFFER_TOO_SMALL,  ///< What fits is written, and the count is the one that is needed.
  VOXWAY_OUT_OF_MEMORY,
  VOXWAY_INTERNAL_ERROR
} voxway_code;

/// Why the last call on this thread failed. It lasts until another does.
VOXWAY_API const char* voxway_message(void);

/// Calls `task(job, i)` for each i below `count`, on any threads, and returns when all have. Meanwhile the
/// calling thread runs no other work that calls voxway.
typedef void voxway_parallel_for(void* user, size_t count, void (*task)(void* job, size_t i), void* job);
/// Later calls run on the host's threads, and start none of their own. NULL undoes this.
VOXWAY_API voxway_code voxway_use_threads(voxway_parallel_for* host, void* user);
/// Limits voxway's own threads. 0 is one for each core.
VOXWAY_API voxway_code voxway_set_threads(int32_t count);

typedef struct voxway_point {
  double x, y, z;
} voxway_point;

typedef struct voxway_agent {
  double radius, height, step, slope, drop, climb, jump;
  int32_t stairs;
} voxway_agent;

// Baking and bytes.

typedef struct voxway_world voxway_world;

/// One named object. It has no triangles for a point cloud.
typedef struct voxway_mesh {
  const float* vertices;    ///< The x, y and z of the first.
  const uint32_t* indices;  ///< Three for each triangle. NULL takes the vertices in order.
  const char* name;         ///< May be NULL, like every name that is given.
  uint32_t vertex_count;
  uint32_t triangle_count;
  uint32_t stride;  ///< Bytes from one vertex to the next. 0 stands for 12.
} voxway_mesh;

typedef struct voxway_bake_options {
  voxway_agent agent;
  double cell, gap;
  double bounds[4];  ///< Of a part: x0, z0, x1, z1. All 0 keeps the whole floor.
  /// Given the share done. Anything but 0 cancels the bake.
  int32_t (*progress)(void* user, double share);
  void* user;
  int32_t z_up;
} voxway_bake_options;

VOXWAY_API voxway_bake_options voxway_default_bake_options(void);
/// Here and below, NULL for options stands for the default ones.
VOXWAY_API voxway_code voxway_bake(const voxway_mesh* meshes, size_t count,
                                   const voxway_bake_options* options, voxway_world** world);
/// A small copy for one agent, or with NULL for the one baked for. Only such worlds are joined.
VOXWAY_API voxway_code voxway_world_runtime(const voxway_world* world, const voxway_agent* agent,
                                            voxway_world** runtime);
/// A `.vxw` file. Ask with a capacity of 0 for its size.
VOXWAY_API voxway_code voxway_world_to_bytes(const voxway_world* world, void* bytes, size_t capacity,
                                             size_t* size);
VOXWAY_API voxway_code voxway_world_from_bytes(const void* bytes, size_t size, voxway_world** world);
/// Its queries and crowds stay good. Each `free` takes NULL.
VOXWAY_API void voxway_world_free(voxway_world* world);

// Queries.

typedef struct voxway_query voxway_query;

typedef struct voxway_area_cost {
  const char* pattern;
  double factor;
} voxway_area_cost;

typedef struct voxway_route_options {
  voxway_agent agent;
  double snap, margin, slope_cost;
  const voxway_area_cost* cost;
  const char* const* avoid;
  uint32_t cost_count, avoid_count;
  int32_t closest, smooth;
} voxway_route_options;

/// A standing place. With `found` all 0 it is a plain point, which may be near one.
typedef struct voxway_location {
  voxway_point at;
  uint64_t found[8];
} voxway_location;

typedef struct voxway_ray_hit {
  voxway_point at, normal;
  double distance;
  int32_t hit;  ///< The rest is set only if this is.
} voxway_ray_hit;

typedef enum voxway_status {
  VOXWAY_FOUND,
  VOXWAY_PARTIAL,
  VOXWAY_UNREACHABLE,
  VOXWAY_START_BLOCKED,
  VOXWAY_GOAL_BLOCKED
} voxway_status;

typedef enum voxway_link_kind {
  VOXWAY_LIFT,
  VOXWAY_STAIRS,
  VOXWAY_ESCALATOR,
  VOXWAY_RAMP,
  VOXWAY_DOOR,
  VOXWAY_DROP,
  VOXWAY_CLIMB,
  VOXWAY_JUMP
} voxway_link_kind;

typedef struct voxway_route {
  double length, cost;
  double narrowest, headroom;  ///< Infinite where unbounded.
  uint32_t point_count, ride_count;
  int32_t status;  ///< A voxway_status. No route is a result, not a failure.
} voxway_route;

/// From the route's point `index` to the next.
typedef struct voxway_ride {
  const char* name;  ///< It lasts until the query's next route.
  uint32_t index;
  int32_t kind;  ///< A voxway_link_kind.
} voxway_ride;

VOXWAY_API voxway_route_options voxway_default_route_options(void);
/// Does all the slow work. The query follows the changes to its world. One thread at a time may use it.
VOXWAY_API voxway_code voxway_query_create(const voxway_world* world, const voxway_route_options* options,
                                           voxway_query** query);
VOXWAY_API void voxway_query_free(voxway_query* query);
/// The nearest standing place within `snap`. `is_found` says whether there is one.
VOXWAY_API voxway_code voxway_query_locate(voxway_query* query, voxway_point near_to,
                                           voxway_location* location, int32_t* is_found);
/// The same for a place, a door or an object.
VOXWAY_API voxway_code voxway_query_locate_name(voxway_query* query, const char* name,
                                                voxway_location* location, int32_t* is_found);
/// Moves `location` as far towards `to` as it can go.
VOXWAY_API voxway_code voxway_query_slide(voxway_query* query, voxway_location* location, voxway_point to);
VOXWAY_API voxway_code voxway_query_raycast(voxway_query* query, const voxway_location* from, voxway_point to,
                                            voxway_ray_hit* hit);
VOXWAY_API voxway_code voxway_query_distance_to_wall(voxway_query* query, const voxway_location* from,
                                                     double most, double* distance);
VOXWAY_API voxway_code voxway_query_route(voxway_query* query, const voxway_location* from,
                                          const voxway_location* to, voxway_point* points, size_t capacity,
                                          voxway_route* route);
/// One of the rides of the query's last route, by its number.
VOXWAY_API voxway_code voxway_query_ride(const voxway_query* query, uint32_t number, voxway_ride* ride);
/// A sentence on what stands between two points, or "" if there is a route. It may take as long as a bake.
/// `size` counts the 0 at its end.
VOXWAY_API voxway_code voxway_world_why(const voxway_world* world, const voxway_route_options* options,
                                        voxway_point from, voxway_point to, char* text, size_t capacity,
                                        size_t* size);

// Changes and parts.

typedef struct voxway_obstacle {
  voxway_point at;  ///< The centre of its base.
  voxway_point size;
  double yaw;
  const char* name;
  const voxway_mesh* mesh;  ///< Measured from `at`. NULL for a box or a cylinder.
  int32_t is_cylinder;
} voxway_obstacle;

typedef struct voxway_zone {
  voxway_point min, max;
  double cost;
  const char* name;
  int32_t closed;
} voxway_zone;

typedef struct voxway_link {
  const voxway_point* stops;
  const char* name;
  double cost;  ///< 0 stands for the distance.
  uint32_t stop_count;
  int32_t kind;      ///< A voxway_link_kind.
  int32_t capacity;  ///< 0 stands for the default.
  int32_t one_way, closed;
} voxway_link;

VOXWAY_API voxway_code voxway_world_add(voxway_world* world, const voxway_obstacle* obstacle, uint32_t* id);
VOXWAY_API voxway_code voxway_world_move(voxway_world* world, uint32_t id, voxway_point at, double yaw);
VOXWAY_API voxway_code voxway_world_remove(voxway_world* world, uint32_t id);
VOXWAY_API voxway_code voxway_world_add_zone(voxway_world* world, const voxway_zone* zone);
VOXWAY_API voxway_code voxway_world_remove_zone(voxway_world* world, const char* name);
VOXWAY_API voxway_code voxway_world_add_link(voxway_world* world, const voxway_link* link);
VOXWAY_API voxway_code voxway_world_remove_link(voxway_world* world, const char* name);
VOXWAY_API voxway_code voxway_world_set_closed(voxway_world* world, const char* name, int32_t closed);
VOXWAY_API voxway_code voxway_world_join(voxway_world* world, const voxway_world* part, uint32_t* id);
VOXWAY_API voxway_code voxway_world_remove_part(voxway_world* world, uint32_t id);

// Crowds.

typedef struct voxway_crowd voxway_crowd;

typedef struct voxway_person_options {
  voxway_route_options route;  ///< Its `closest` counts too.
  double speed, start, turn_rate;
  double reach, acceleration;  ///< A negative one stands for the default.
  int32_t stay, priority;
} voxway_person_options;

typedef enum voxway_person_state {
  VOXWAY_WAITING,
  VOXWAY_WALKING,
  VOXWAY_RIDING,
  VOXWAY_STANDING,
  VOXWAY_GONE,
  VOXWAY_CUT_OFF
} voxway_person_state;

typedef struct voxway_person {
  voxway_point position, heading, velocity;
  double arrived;  ///< The time at which they did, or -1.
  uint32_t id;
  int32_t state;  ///< A voxway_person_state.
  int32_t present;
} voxway_person;

VOXWAY_API voxway_person_options voxway_default_person_options(void);
VOXWAY_API voxway_code voxway_crowd_create(const voxway_world* world, voxway_crowd** crowd);
VOXWAY_API void voxway_crowd_free(voxway_crowd* crowd);
/// Someone who goes to the nearest of the goals.
VOXWAY_API voxway_code voxway_crowd_add(voxway_crowd* crowd, voxway_point from, const voxway_point* goals,
                                        size_t goal_count, const voxway_person_options* options,
                                        uint32_t* id);
VOXWAY_API voxway_code voxway_crowd_send(voxway_crowd* crowd, const uint32_t* ids, size_t id_count,
                                         const voxway_point* goals, size_t goal_count);
VOXWAY_API voxway_code voxway_crowd_drive(voxway_crowd* crowd, uint32_t id, voxway_point velocity);
VOXWAY_API voxway_code voxway_crowd_place(voxway_crowd* crowd, uint32_t id, voxway_point at);
VOXWAY_API voxway_code voxway_crowd_set_speed(voxway_crowd* crowd, uint32_t id, double speed);
VOXWAY_API voxway_code voxway_crowd_remove(voxway_crowd* crowd, uint32_t id);
VOXWAY_API voxway_code voxway_crowd_update(voxway_crowd* crowd, double seconds);
VOXWAY_API voxway_code voxway_crowd_person(const voxway_crowd* crowd, uint32_t id, voxway_person* person);
/// Those who were not gone at the last update, and those added since.
VOXWAY_API voxway_code voxway_crowd_active(const voxway_crowd* crowd, voxway_person* people, size_t capacity,
                                           size_t* count);

#ifdef __cplusplus
}
#endif

#endif
