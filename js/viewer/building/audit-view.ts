// The audit: rooms coloured on the model, and the list of findings.
import {
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  type Plane,
} from 'three';
import type { Audit, Finding, Point, World } from 'voxway/three';
import { element, make } from '../page.js';
import { discard } from '../scene.js';
import { Background } from './background.js';

/** Those of the report. A room takes the first that applies. */
const ruleColors = {
  walk: 0xb91c1c,
  wheelchair: 0xd97706,
  turning: 0x2563eb,
  escape: 0x9333ea,
  none: 0x16a34a,
};

export class AuditView extends Group {
  result: Audit | undefined;
  readonly #background = new Background();

  constructor(
    private readonly visit: (at: Point) => void,
    private readonly changed: () => void,
  ) {
    super();
    this.position.y = 0.02;
  }

  /** Without a world, nothing is shown. */
  show(world: World | undefined, cut: Plane): void {
    this.#background.cancel();
    [...this.children].forEach(discard);
    this.#list(world ? 'Checking…' : '', []);
    this.result = undefined;
    if (!world) return;
    this.#background.ask(world, { audit: true }, ({ audit, error }) => {
      this.result = audit;
      if (!audit) return this.#list(`There is no audit: ${error}.`, []);
      const left = audit.notChecked.map(({ what, why }) => ` Not checked: ${what}. ${why}`).join('');
      this.#list(`Rooms: ${audit.rooms.length}. Findings: ${audit.findings.length}.${left}`, audit.findings);
      this.#colour(world, audit, cut);
      this.changed();
    });
  }

  override dispose(): void {
    this.#background.dispose();
  }

  #list(summary: string, findings: readonly Finding[]): void {
    element('audited').textContent = summary;
    element('findings').replaceChildren(
      ...findings.map(({ text, at }) =>
        make('li', {}, make('button', { type: 'button', onclick: () => this.visit(at) }, text)),
      ),
    );
  }

  #colour(world: World, { rooms, findings }: Audit, cut: Plane): void {
    const places = world.model().site?.places ?? [];
    const left = new Set(rooms.keys());
    for (const [rule, color] of Object.entries(ruleColors)) {
      const affected =
        rule === 'none'
          ? [...left]
          : findings.flatMap((finding) => (finding.rule === rule ? finding.rooms : []));
      const corners = affected
        .filter((room) => left.delete(room))
        .flatMap((room) => Array.from(places[rooms[room]!.place]!.room ?? []));
      const material = new MeshBasicMaterial({
        color,
        opacity: 0.4,
        transparent: true,
        side: DoubleSide,
        clippingPlanes: [cut],
      });
      this.add(
        new Mesh(
          new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners, 3)),
          material,
        ),
      );
    }
  }
}
