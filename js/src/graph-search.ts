// Exact shortest paths over waypoint graphs.
import { type PointLike, type Status, VoxwayError } from './base.js';
import type { Handle } from './engine.js';
import * as calls from './generated/search.js';
import { loadGrid } from './grid-wasm.js';
import { create } from './load.js';
import { oneWayOf } from './model.js';
import { Request } from './wire.js';

export type NodeId = string | number;

export interface EdgeOptions {
  /** From 0 to 1e100. Default: the edge's length. */
  cost?: number;
  /** Default false. */
  oneWay?: boolean;
}

/** Waypoints, and the edges between them. */
export interface Graph {
  nodes: readonly { id: NodeId; at: PointLike }[];
  edges: readonly ({ from: NodeId; to: NodeId } & EdgeOptions)[];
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
  if (index === undefined)
    throw new VoxwayError(`the graph has no node ${JSON.stringify(id)}`, { code: 'not_found' });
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
    const call = calls.graph(new Request(), {
      nodes: nodes.map((node) => node.at),
      edges: edges.map((edge) => ({
        cost: edge.cost,
        from: indexOf(indices, edge.from),
        to: indexOf(indices, edge.to),
        oneWay: oneWayOf(edge),
      })),
    });
    return new GraphSearch(await create(loadGrid, 'graph', call), indices);
  }

  find(from: NodeId, to: NodeId, options: GraphOptions = {}): GraphPath {
    const path: GraphPath = calls.findNodes(
      this.#handle,
      indexOf(this.#indices, from),
      indexOf(this.#indices, to),
      options,
    );
    for (const nodes of [path.nodes, path.explored]) {
      for (let i = 0; i < nodes.length; i++) nodes[i] = this.#ids[nodes[i] as number]!;
    }
    return path;
  }

  dispose(): void {
    this.#handle.dispose(calls.disposeGraph);
  }
}
