// Bakes a room, routes round a crate, and sends someone across. It prints:
//   8.0 m, and 8.5 m round the crate
//   arrived
#include <stdio.h>
#include <stdlib.h>
#include <voxway/voxway.h>

static void check(voxway_code code) {
  if (code == VOXWAY_OK) return;
  fprintf(stderr, "%s\n", voxway_message());
  exit(1);
}

int main(void) {
  // Each vertex has a position and a texture coordinate.
  const float vertices[4][5] = {{0, 0, 0, 0, 0}, {10, 0, 0, 1, 0}, {10, 0, 6, 1, 1}, {0, 0, 6, 0, 1}};
  const uint32_t indices[] = {0, 2, 1, 0, 3, 2};
  const voxway_mesh floor = {vertices[0], indices, "Floor", 4, 2, sizeof vertices[0]};
  voxway_world* world;
  check(voxway_bake(&floor, 1, NULL, &world));

  voxway_query* query;
  check(voxway_query_create(world, NULL, &query));
  const voxway_location from = {.at = {1, 0, 3}}, to = {.at = {9, 0, 3}};
  voxway_point points[256];
  voxway_route straight, round;
  check(voxway_query_route(query, &from, &to, points, 256, &straight));

  const voxway_obstacle crate = {.at = {5, 0, 3}, .size = {2, 1, 2}, .name = "Crate"};
  uint32_t id;
  check(voxway_world_add(world, &crate, &id));
  check(voxway_query_route(query, &from, &to, points, 256, &round));
  printf("%.1f m, and %.1f m round the crate\n", straight.length, round.length);

  voxway_crowd* crowd;
  check(voxway_crowd_create(world, &crowd));
  check(voxway_crowd_add(crowd, from.at, &to.at, 1, NULL, &id));
  for (int frame = 0; frame < 600; ++frame) check(voxway_crowd_update(crowd, 1.0 / 60));
  voxway_person person;
  check(voxway_crowd_person(crowd, id, &person));
  puts(person.arrived >= 0 ? "arrived" : "on the way");

  voxway_crowd_free(crowd);
  voxway_query_free(query);
  voxway_world_free(world);
  return 0;
}
