// The audit: rooms coloured on the model, and the list of findings.
import {
  Box3,
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  type MeshBasicMaterialParameters,
  type Plane,
} from 'three';
import type { Audit, Finding, Place, World } from 'voxway/three';
import { element, make } from '../page.js';
import { discard } from '../scene.js';
import { Background } from './background.js';
import { titleOf } from './places.js';

/** Those of the report. A room takes the first that applies. */
const ruleColors = {
  walk: 0xb91c1c,
  wheelchair: 0xd97706,
  turning: 0x2563eb,
  escape: 0x9333ea,
  none: 0x16a34a,
};

const mostRoomsNamed = 6;

function floorsOf(rooms: readonly Place[], look: MeshBasicMaterialParameters): Mesh {
  const corners = rooms.flatMap(({ room = [] }) => Array.from(room));
  return new Mesh(
    new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners, 3)),
    new MeshBasicMaterial({ opacity: 0.4, transparent: true, side: DoubleSide, ...look }),
  );
}

export class AuditView extends Group {
  result: Audit | undefined;
  /** The rooms of the finding that was last pressed, drawn through whatever covers them. */
  #chosen: Mesh | undefined;
  #places: readonly Place[] = [];
  readonly #background = new Background();

  constructor(
    private readonly visit: (finding: Finding, rooms: Box3[]) => void,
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
      this.#places = world.model().site?.places ?? [];
      if (!audit) return this.#list(`There is no audit: ${error}.`, []);
      const left = audit.notChecked.map(({ what, why }) => ` Not checked: ${what}. ${why}`).join('');
      this.#list(`Rooms: ${audit.rooms.length}. Findings: ${audit.findings.length}.${left}`, audit.findings);
      this.#colour(audit, cut);
      this.changed();
    });
  }

  override dispose(): void {
    this.#background.dispose();
  }

  #list(summary: string, findings: readonly Finding[]): void {
    element('audited').textContent = summary;
    element('findings').replaceChildren(...findings.map((finding) => make('li', {}, this.#button(finding))));
  }

  #button(finding: Finding): HTMLElement {
    const rooms = finding.rooms.map((room) => this.#places[this.result!.rooms[room]!.place]!);
    const more = rooms.length > mostRoomsNamed ? ` and ${rooms.length - mostRoomsNamed} more` : '';
    const names = rooms.slice(0, mostRoomsNamed).map(titleOf).join(', ') + more;
    const onclick = () => {
      if (this.#chosen) discard(this.#chosen);
      const here = rooms.filter(({ floor }) => floor === finding.floor);
      this.#chosen = floorsOf(here, { color: ruleColors[finding.rule], depthTest: false });
      this.add(this.#chosen);
      this.visit(
        finding,
        rooms.map(({ room = [] }) => new Box3().setFromArray(room)),
      );
    };
    return make('button', { type: 'button', onclick }, finding.text, ' ', make('small', {}, names));
  }

  #colour({ rooms, findings }: Audit, cut: Plane): void {
    const left = new Set(rooms.keys());
    for (const [rule, color] of Object.entries(ruleColors)) {
      const affected =
        rule === 'none'
          ? [...left]
          : findings.flatMap((finding) => (finding.rule === rule ? finding.rooms : []));
      const own = affected
        .filter((room) => left.delete(room))
        .map((room) => this.#places[rooms[room]!.place]!);
      this.add(floorsOf(own, { color, clippingPlanes: [cut] }));
    }
  }
}
