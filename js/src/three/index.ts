export * from '../index.js';
export { type CurveOptions, RouteCurve, type RouteShape } from './curve.js';
export { modelFromObject3D, type SceneOptions } from './model.js';
export { BlockedOverlay, ClearanceOverlay, FloorOverlay, type OverlayOptions } from './overlays.js';
export { type DrawOptions, RouteLine, RouteRibbon, RouteTube } from './route-objects.js';
export { Walker, type WalkerOptions } from './walker.js';
export { type Unit, World } from './world.js';
