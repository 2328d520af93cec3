// Every room of a building against a few rules: who can reach it, and how far it is from a way out.
import type { Point } from './base.js';
import * as calls from './generated/world.js';
import type { End, Language } from './route.js';
import { handleOf } from './runtime-world.js';
import type { World } from './world.js';

/** Lengths are in metres. */
export interface AuditOptions {
  /** The entrances. Default: the exits. An exit's door is approached from the ground outside it. */
  from?: readonly End[];
  /** Of the wheelchair, which is step-free. Default 0.8. */
  width?: number;
  /** The diameter of the circle that it needs in each room. Default 1.5. */
  turning?: number;
  /** The longest walk allowed to an exit. Default 45. */
  escape?: number;
  /** Default `en`. */
  language?: Language;
  /** The highest that is taken on foot. Default 0.25. */
  step?: number;
  /** The headroom needed. Default 1.8. */
  height?: number;
}

export interface RoomAudit {
  /** An index into the site's `places`. */
  place: number;
  floor: string;
  /** Square metres. */
  area: number;
  /** The route's length from an entrance, if there is one. */
  walk: number | null;
  wheelchair: number | null;
  /** The diameter of the largest free circle. */
  turning: number;
  /** On foot to the nearest exit, without lifts or escalators. */
  escape: number | null;
  /** The room's point that is farthest from an exit. */
  escapeFrom: Point | null;
  /** It is a stair, an escalator, a shaft or a shut service room, and so gets no findings. */
  exempt: boolean;
}

/** One barrier or shortfall, with all the rooms that it affects. */
export interface Finding {
  rule: 'walk' | 'wheelchair' | 'turning' | 'escape';
  kind:
    | 'too_narrow'
    | 'too_low'
    | 'step_too_high'
    | 'too_steep'
    | 'closed'
    | 'disconnected'
    | 'no_room'
    | 'no_stair'
    | 'no_lift'
    | 'too_far';
  at: Point;
  floor: string;
  text: string;
  /** Indices into `Audit.rooms`. */
  rooms: number[];
  has?: number;
  needs?: number;
  object?: string; // getter: named_object
  /** The finding that one meets before this on the way in. An index into `Audit.findings`. */
  behind?: number;
}

/** A room, door or storey that could not be judged. */
export interface NotChecked {
  what: string;
  why: string;
}

/** The building passes only if there are no findings and nothing is `notChecked`. */
export interface Audit {
  /** All but lift shafts. */
  rooms: RoomAudit[];
  /** Those that affect the most rooms come first. */
  findings: Finding[];
  notChecked: NotChecked[];
}

/** Throws if the world has no rooms or no exit. */
export function audit(world: World, options: AuditOptions = {}): Audit {
  return calls.audit(handleOf(world), options);
}
