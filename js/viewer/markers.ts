// The pins at a route's ends, and faint copies that keep a pin or a route in sight behind the building.
import {
  ConeGeometry,
  DoubleSide,
  GreaterDepth,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Plane,
  RingGeometry,
  SphereGeometry,
} from 'three';

export const colors = { from: '#12b368', to: '#e8344a', route: '#1f6fff', hero: '#ff7a1a' };

export const pinHeight = 1.1;

/** Adds a faint copy that is drawn wherever something hides the mesh. */
export function showThrough(mesh: Mesh, color: string): Mesh {
  const material = new MeshBasicMaterial({
    color,
    transparent: true,
    opacity: 0.3,
    depthFunc: GreaterDepth,
    depthWrite: false,
  });
  // The offset keeps the mesh from hiding its own copy.
  Object.assign(material, {
    polygonOffset: true,
    polygonOffsetFactor: -4,
    polygonOffsetUnits: -8,
    side: (mesh.material as Material).side,
  });
  const copy = new Mesh(mesh.geometry, material);
  mesh.add(copy);
  return copy;
}

/** Clips a mesh at `ceiling`, and adds a faint copy that is drawn only beyond it. */
export function showBeyond(mesh: Mesh, ceiling: Plane, beyond: Plane): Mesh {
  (mesh.material as Material).clippingPlanes = [ceiling];
  const material = new MeshBasicMaterial({
    color: colors.route,
    transparent: true,
    opacity: 0.22,
    depthWrite: false,
    side: DoubleSide,
    clippingPlanes: [beyond],
  });
  const copy = new Mesh(mesh.geometry, material);
  mesh.add(copy);
  return copy;
}

export function pin(color: string): Group {
  const material = new MeshStandardMaterial({
    color,
    emissive: color,
    emissiveIntensity: 0.25,
    roughness: 0.35,
    transparent: true,
  });
  const parts = [
    new SphereGeometry(0.27, 24, 16).translate(0, pinHeight, 0),
    new ConeGeometry(0.25, pinHeight - 0.08, 24).rotateX(Math.PI).translate(0, (pinHeight - 0.08) / 2, 0),
    new RingGeometry(0.22, 0.34, 32).rotateX(-Math.PI / 2).translate(0, 0.04, 0),
  ].map((geometry) => new Mesh(geometry, material));
  showThrough(parts[0]!, color);
  return new Group().add(...parts);
}
