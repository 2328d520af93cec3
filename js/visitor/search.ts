// Finds places by what is typed, with the matching that the command's suggestions use.
import { matchNames } from '../../dist/generated/runtime.js';
import { loadRuntime } from '../../dist/runtime-world.js';
import { Request } from '../../dist/wire.js';
import { say, titleOf } from './phrases.js';
import { centimetresBetween, type Place, type Site } from './site.js';

/** The best matches first, and of equal ones the nearest. With nothing typed, all match. */
export async function search(site: Site, typed: string, farness: (place: Place) => number): Promise<Place[]> {
  const places = site.places.filter(({ offered }) => offered);
  const texts = places.map(({ name, number, kind }) => `${name} ${number} ${site.words[kind]}`);
  const unlikeness = (await loadRuntime()).run(matchNames(new Request(), typed, texts));
  return places
    .map((place, i) => ({ place, unlike: unlikeness[i]! }))
    .filter(({ unlike }) => unlike < Infinity)
    .map((match) => ({ ...match, far: farness(match.place) }))
    .sort((a, b) => a.unlike - b.unlike || a.far - b.far || 0)
    .map(({ place }) => place);
}

/** Where a place is, in enough words to tell it from every other of its name. */
export function whereabouts(site: Site, place: Place): string {
  const offered = site.places.filter((other) => other.offered && other.floor === place.floor);
  const floor = site.storeys.length > 1 ? [place.floor] : [];
  const twins = offered.filter((other) => titleOf(other) === titleOf(place));
  if (twins.length < 2) return floor.join();
  const uses = new Map<string, number>();
  for (const other of offered) uses.set(titleOf(other), (uses.get(titleOf(other)) ?? 0) + 1);
  const landmarks = offered.filter((other) => uses.get(titleOf(other)) === 1);
  const landmarkOf = ({ mark }: Place) =>
    landmarks.toSorted((a, b) => centimetresBetween(a.mark, mark) - centimetresBetween(b.mark, mark))[0];
  const landmark = landmarkOf(place);
  const alike = twins.filter((twin) => landmarkOf(twin) === landmark);
  return [
    ...floor,
    ...(landmark ? [say('near', titleOf(landmark))] : []),
    ...(alike.length > 1 ? [`${alike.indexOf(place) + 1}/${alike.length}`] : []),
  ].join(' · ');
}
