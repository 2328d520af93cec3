// What a query asks for, and what comes back.
import { type Point, type PointLike, type Status, VoxwayError } from './base.js';
import type { LinkKind } from './model.js';
import type { UnitVector } from './primitives.js';

/** The body that has to fit. Lengths are in metres. */
export interface Agent {
  /** A wheelchair or cart: the defaults become `step` 0.02, `slope` 5 and no `stairs`. Default false. */
  stepFree?: boolean; // setter: set_step_free
  /** Kept clear of walls and drops. From 0 to 1000. Default 0.25. */
  radius?: number;
  /** Headroom needed. From 0.01 to 1000. Default 1.8. */
  height?: number;
  /** Highest ledge taken, up or down. From 0 to 1000; at most 90% of `height` counts. Default 0.25. */
  step?: number;
  /** Steepest ramp, in degrees, from 0 to below 90. Default 45. */
  slope?: number;
  /** Whether links of kind stairs and escalator are taken. Default true. */
  stairs?: boolean;
  /** Highest edge that it may drop from. From 0 to 1000, like `climb` and `jump`. Default 0. */
  drop?: number;
  /** Highest ledge that it may climb. Default 0. */
  climb?: number;
  /** Widest gap that it may jump. Default 0. */
  jump?: number;
}

/** An `Agent` as a route gives it, with nothing left to a default. */
export interface RouteAgent {
  /** For a long body, half its shorter side. */
  radius: number;
  height: number;
  step: number;
  slope: number;
  stairs: boolean;
  drop: number;
  climb: number;
  jump: number;
}

/** A price on the objects, materials, zones, rooms and links whose names match. */
export interface AreaCost {
  /** A name, in which `*` stands for any text and `?` for one letter. */
  pattern: string;
  /** On each metre and each ride. Above 0 and at most 1e9. */
  factor: number;
}

/** A rectangle that may turn and move sideways, such as a bed. In metres, above 0 and at most 1000. */
export interface LongBody {
  length: number;
  width: number;
}

export type Language = 'en' | 'zh';

/** An agent, and where it may go. */
export interface AgentRules extends Agent {
  /** The agent as one value. A field of it that is also among the options gives way to that. */
  agent?: Agent; // folded: by prepareAgent
  /** How far an end may move to where the agent can stand, in metres. At least 0. Default 1. */
  snap?: number;
  /** Prices for this query alone. */
  cost?: readonly AreaCost[];
  /** Each metre on a slope of θ costs 1 + `slopeCost` · tan θ. From 0 to 1000. Default 0. */
  slopeCost?: number;
  /** Patterns of what is closed for this query. Doors match too, and links by their kind. */
  avoid?: readonly string[];
}

export interface RouteOptions extends AgentRules {
  /** Extra metres kept from walls where there is room. From 0 to 1000. Default 0. */
  margin?: number;
  /** If the goal is out of reach, go as near as possible. Default false. */
  closest?: boolean;
  /** Round the corners: no turn above 15 degrees, wherever there is room. Default false. */
  smooth?: boolean;
  /** Move a sphere of the agent's radius through free space. Default false. */
  fly?: boolean;
  /** Fill `Route.directions`. Default false. */
  directions?: boolean;
  /** Fill `Route.why` when the goal is out of reach. Default true. */
  why?: boolean;
  /** A tour visits its stops in the cheapest order. Default false. */
  anyOrder?: boolean;
  /** Of the text of directions and reasons. Default `en`. */
  language?: Language;
  /** Moves in place of the disc of the agent's radius. */
  body?: LongBody;
}

/** A standing place that a `Query` has found. If a change covers it, it moves to the nearest one. */
export interface Location {
  readonly at: Point;
}

/** An end of a route: a point, a location, or the name, number or id of a place, a door or an object. */
export type End = PointLike | Location | string;

/** Something that an agent cannot pass. */
export interface Barrier {
  kind: 'too_narrow' | 'too_low' | 'step_too_high' | 'too_steep' | 'closed' | 'disconnected';
  at: Point;
  /** The width, headroom or step there in metres, or the slope in degrees. */
  has?: number;
  /** The agent's figure for the same thing. */
  needs?: number;
  /** The object, zone or link in the way, if it has a name. */
  object?: string; // getter: named_object
  /** All of this as a sentence. */
  text: string;
}

/** What stands between the ends of a route. */
export interface Why extends Barrier {
  /** Each barrier on the mildest way, in walking order. */
  all: Barrier[];
}

/** A ride on a link, from `points[index]` to `points[index + 1]`. */
export interface Ride {
  name: string;
  kind: LinkKind; // called: a link's kind
  index: number; // called: a link's index
}

/** One instruction for a person who follows a route. */
export interface Direction {
  kind:
    'start' | 'go_on' | 'turn_left' | 'turn_right' | 'turn_around' | 'stairs' | 'ramp' | 'link' | 'arrive';
  /** The point at which it applies. */
  index: number;
  /** Metres from there to the next direction. */
  distance: number;
  /** Seconds for that distance. */
  time: number;
  /** The floor on which it ends. */
  floor: string;
  text: string;
}

export interface Route {
  status: Status;
  /** Metres in 3D, without rides. 0 without a route, like `cost`. */
  length: number;
  /** The length weighted by zones, plus the rides. */
  cost: number;
  /** Where the feet are; in flight, the centre. */
  points: Point[];
  /** The least width from wall to wall, in metres. `null` where unbounded. */
  narrowest: number | null;
  /** The least height overhead, in metres. `null` where unbounded. */
  headroom: number | null;
  /** Which of several goals it leads to. */
  goal: number;
  links: Ride[];
  directions: Direction[];
  /** That it was found for. */
  agent: RouteAgent;
  /** Whether it is a flight. */
  fly: boolean;
  why?: Why;
  /** For a long body, the direction of its long axis at each point. */
  headings?: UnitVector[]; // getter: some_headings
  /** For a tour, the numbers of its stops, as visited. */
  stops?: number[]; // getter: some_stops
}

export function prepareAgentRules(rules: AgentRules): AgentRules {
  if (!Array.isArray(rules.cost ?? []))
    throw new VoxwayError("cost is a list, as in [{ pattern: 'Water', factor: 3 }]");
  if (!Array.isArray(rules.avoid ?? [])) throw new VoxwayError("avoid is a list, as in ['Lava']");
  return rules;
}

/** The agent of some options: each field is theirs, or else that of their `agent`. */
export function prepareAgent(options: Agent & { agent?: Agent }): Agent {
  const { agent } = options;
  if (agent === undefined || agent === null) return options;
  if (typeof agent !== 'object') throw new VoxwayError('agent is an object, as in { radius: 0.3 }');
  return {
    stepFree: options.stepFree ?? agent.stepFree,
    radius: options.radius ?? agent.radius,
    height: options.height ?? agent.height,
    step: options.step ?? agent.step,
    slope: options.slope ?? agent.slope,
    stairs: options.stairs ?? agent.stairs,
    drop: options.drop ?? agent.drop,
    climb: options.climb ?? agent.climb,
    jump: options.jump ?? agent.jump,
  } satisfies Record<keyof Agent, unknown>;
}
