// Endless hills with a rock here and there, in square parts.
import type { Model } from 'voxway';

export const side = 16;

export const heightAt = (x: number, z: number): number =>
  0.8 * Math.sin(x / 5) * Math.cos(z / 7) + 0.3 * Math.sin(x / 2 + z / 3);

/** The ground of one part, and `margin` metres round it. */
export function groundOf(
  column: number,
  row: number,
  margin: number,
): Model & { vertices: number[]; triangles: number[] } {
  const count = side + 2 * margin + 1;
  const vertices: number[] = [];
  const triangles: number[] = [];
  for (let i = 0; i < count * count; i++) {
    const x = column * side - margin + (i % count);
    const z = row * side - margin + Math.floor(i / count);
    const isRock = (x * x + 3 * z * z + x * z) % 89 === 7;
    vertices.push(x, heightAt(x, z) + (isRock ? 1.6 : 0), z);
    if (i >= count && i % count > 0) triangles.push(i, i - count, i - count - 1, i, i - count - 1, i - 1);
  }
  return { vertices, triangles };
}
