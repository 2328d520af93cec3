// All that `voxway/three` exports. Its World stands in for the plain one.
export * from '../index.js';
export { BlockedOverlay } from './blocked-overlay.js';
export { Character, type CharacterOptions } from './character.js';
export { CrowdInstances } from './crowd-instances.js';
export { RouteCurve, type RouteShape } from './curve.js';
export { ClearanceOverlay, FloorOverlay } from './floor-overlays.js';
export { modelFromObject3D } from './model.js';
export type { OverlayOptions } from './overlay.js';
export { type DrawOptions, RouteLine, RouteRibbon, RouteTube } from './route-objects.js';
export { Walker, type WalkerOptions } from './walker.js';
export { type SceneOptions, type Unit, World } from './world.js';
