// Exact shortest paths over waypoint graphs.
import { type PointLike, type Status, statuses, VoxwayError } from './base.js';
import type { Handle } from './engine.js';
import { create } from './load.js';
import { oneWayOf } from './model.js';
import { Request } from './wire.js';

export type NodeId = string | number;

/** Waypoints, and the edges between them. */
export interface Graph {
  nodes: readonly { id: NodeId; at: PointLike }[];
  /** `cost` is from 0 to 1e100, and defaults to the edge's length. `oneWay` defaults to false. */
  edges: readonly { from: NodeId; to: NodeId; cost?: number; oneWay?: boolean }[];
}

export interface GraphOptions {
  /** If the goal is out of reach, go to the reachable node that is nearest to it. Default false. */
  closest?: boolean;
  /** Fill `GraphPath.explored`. Default false. */
  explored?: boolean;
}

export interface GraphPath {
  status: Status;
  /** 0 without a path. */
  cost: number;
  /** With both ends. */
  nodes: NodeId[];
  /** The nodes expanded, in order. */
  explored: NodeId[];
}

function indexOf(indices: ReadonlyMap<NodeId, number>, id: NodeId): number {
  const index = indices.get(id);
  if (index === undefined) throw new VoxwayError(`the graph has no node ${JSON.stringify(id)}`);
  return index;
}

/** A graph to search. It lives in WebAssembly memory until `dispose()`. */
export class GraphSearch {
  readonly #handle: Handle;
  readonly #indices: ReadonlyMap<NodeId, number>;
  readonly #ids: readonly NodeId[];

  private constructor(handle: Handle, indices: ReadonlyMap<NodeId, number>) {
    this.#handle = handle;
    this.#indices = indices;
    this.#ids = [...indices.keys()];
  }

  static async create({ nodes, edges }: Graph): Promise<GraphSearch> {
    const indices = new Map<NodeId, number>();
    for (const { id } of nodes) {
      if (indices.has(id)) throw new VoxwayError(`two nodes have the id ${JSON.stringify(id)}`);
      indices.set(id, indices.size);
    }
    const out = new Request().points(nodes.map((node) => node.at));
    out.list(edges, (edge) => {
      out
        .number(indexOf(indices, edge.from))
        .number(indexOf(indices, edge.to))
        .option(edge.cost)
        .option(oneWayOf(edge));
    });
    return new GraphSearch(await create('graph', 'graph', out), indices);
  }

  find(from: NodeId, to: NodeId, options: GraphOptions = {}): GraphPath {
    const reply = this.#handle.call('find_nodes', (out) => {
      out
        .number(indexOf(this.#indices, from))
        .number(indexOf(this.#indices, to))
        .flag(options.closest)
        .flag(options.explored);
    });
    const readId = () => this.#ids[reply.number()]!;
    return {
      status: reply.choice(statuses),
      cost: reply.number(),
      nodes: reply.list(readId),
      explored: reply.list(readId),
    };
  }

  dispose(): void {
    this.#handle.dispose();
  }
}
