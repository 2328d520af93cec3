// A building as an IFC file states it, for the viewer's reader. <voxway/building.hpp> describes each field.
import type { PointLike } from './base.js';
import type { BakedModel } from './model.js';
import type { Positions } from './primitives.js';

export interface BimStorey {
  name: string;
  elevation: number;
  aboveGround: number;
  entrance: boolean;
  empty: boolean;
}

export interface BimSpace {
  id: string;
  name: string;
  longName: string;
  solid: Positions;
  footprint: readonly Positions[];
  origin: PointLike;
  outdoors: boolean;
}

export interface BimDoor {
  id: string;
  name: string;
  solids: readonly Positions[];
  opening: Positions;
  overallWidth: number;
  outer?: boolean;
  fireExit?: boolean;
}

export interface BimLift {
  name: string;
  solid: Positions;
}

export interface Bim {
  model: BakedModel;
  storeys: readonly BimStorey[];
  spaces: readonly BimSpace[];
  doors: readonly BimDoor[];
  lifts: readonly BimLift[];
}

export interface Interpretation {
  model: BakedModel;
  warnings: readonly string[];
}
