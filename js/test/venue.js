// A small IMDF archive: a museum of two levels, each a corridor with rooms along its north side.
import { strToU8, zipSync } from 'three/addons/libs/fflate.module.js';

export const hostileName = '<img src=x onerror=alert(1)> & Co';

/** Id, category and name of each room, from the west. Each is 5 m wide. */
const rooms = [
  [
    ['wc-west', 'restroom', 'Restroom'],
    ['cafe', 'foodservice', 'Café Crème'],
    ['shaft', 'shaft', 'Air shaft'],
    ['lift-0', 'elevator'],
    ['stairs-0', 'stairs'],
    ['shop', 'room', hostileName],
    ['plant', 'nonpublic', 'Workshop'],
    ['wc-east', 'restroom', 'Restroom'],
  ],
  [
    ['gallery', 'room', 'Gallery'],
    ['class-1', 'classroom'],
    ['class-2', 'classroom'],
    ['lift-1', 'elevator'],
    ['stairs-1', 'stairs'],
    ['vault', 'room', 'Vault'],
    ['library', 'room', 'Library'],
    ['wc-up', 'restroom.female'],
  ],
];

/** Metres east and north, at the equator. */
const degrees = (points) => points.map((point) => point.map((metres) => metres / 111_320));
const rectangle = (west, south, east, north) => ({
  type: 'Polygon',
  coordinates: [
    degrees([
      [west, south],
      [east, south],
      [east, north],
      [west, north],
      [west, south],
    ]),
  ],
});
const feature = (id, geometry, { name, ...properties }) => ({
  type: 'Feature',
  id,
  geometry,
  properties: { name: name && { en: name }, ...properties },
});

/** The vault has no door. With `annexe`, there is another building so many metres to the east. */
export function museum({ annexe } = {}) {
  const parts = { level: [], unit: [], opening: [] };
  rooms.forEach((row, ordinal) => {
    const level_id = `level-${ordinal}`;
    const door = (id, ends) =>
      parts.opening.push(
        feature(id, { type: 'LineString', coordinates: degrees(ends) }, { level_id, category: 'pedestrian' }),
      );
    parts.level.push(
      feature(level_id, rectangle(0, 0, 40, 9), { ordinal, name: ['Ground', 'Upper'][ordinal] }),
    );
    parts.unit.push(feature(`hall-${ordinal}`, rectangle(0, 0, 40, 3), { level_id, category: 'walkway' }));
    if (ordinal === 0)
      door('entrance', [
        [19, 0],
        [21, 0],
      ]);
    row.forEach(([id, category, name], i) => {
      parts.unit.push(feature(id, rectangle(5 * i, 3, 5 * i + 5, 9), { level_id, category, name }));
      if (id !== 'vault')
        door(`door-${id}`, [
          [5 * i + 1.9, 3],
          [5 * i + 3.1, 3],
        ]);
    });
  });
  if (annexe)
    parts.unit.push(
      feature('annexe', rectangle(annexe, 0, annexe + 9, 9), { level_id: 'level-0', category: 'room' }),
    );
  return zipSync(
    Object.fromEntries(
      Object.entries(parts).map(([name, features]) => [
        `${name}.geojson`,
        strToU8(JSON.stringify({ type: 'FeatureCollection', features })),
      ]),
    ),
  );
}
