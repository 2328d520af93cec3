// A model has no materials here, so each object takes its look from its name.
import { CanvasTexture, type MeshStandardMaterialParameters, RepeatWrapping, SRGBColorSpace } from 'three';

/** A texture that repeats every `width` by `height` metres, painted at 100 units to the metre. */
function pattern(
  width: number,
  height: number,
  paint: (fill: (color: string, ...box: [number, number, number, number]) => void) => void,
): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: 200 * width,
    height: 200 * height,
  });
  const pen = canvas.getContext('2d')!;
  pen.scale(2, 2);
  paint((color, ...box) => Object.assign(pen, { fillStyle: color }).fillRect(...box));
  const texture = Object.assign(new CanvasTexture(canvas), {
    colorSpace: SRGBColorSpace,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    anisotropy: 4,
  });
  texture.repeat.set(1 / width, 1 / height);
  return texture;
}

const tiles = () =>
  pattern(0.6, 0.6, (fill) => {
    fill('#bcc4d0', 0, 0, 60, 60);
    fill('#d5dae2', 1, 1, 58, 58);
  });

const servers = () =>
  pattern(0.6, 2, (fill) => {
    fill('#3b465c', 0, 0, 60, 200);
    for (let unit = 0; unit < 11; unit++) {
      fill(unit % 4 === 2 ? '#5a6782' : '#1b2230', 4, 12 + 16 * unit, 52, 13);
      fill(
        ['#4dffa6', '#58c4ff', '#4dffa6', '#ffc24d', '#58c4ff'][unit % 5]!,
        9,
        16 + 16 * unit,
        5 + 5 * (unit % 3),
        4,
      );
    }
  });

export interface Finish {
  names: RegExp;
  look: () => MeshStandardMaterialParameters;
  /** Which faces carry the texture. */
  textured?: 'level' | 'upright';
  /** Whether "Low walls" cuts it down. */
  wall?: boolean;
  /** Whether it is there to be walked on. */
  floor?: boolean;
}

/** The first that matches a name is taken. The German words are what many IFC files use. */
export const finishes: readonly Finish[] = [
  { names: /door|tür/i, look: () => ({ color: 0xd08a45 }) },
  {
    names: /window|fenster|glass|glazing/i,
    look: () => ({ color: 0x8fc4ee, transparent: true, opacity: 0.35, depthWrite: false }),
    wall: true,
  },
  { names: /wall|wand|shaft/i, look: () => ({ color: 0xffffff }), wall: true },
  { names: /\brack/i, look: () => ({ map: servers(), roughness: 0.5 }), textured: 'upright' },
  { names: /tray|pipe|duct/i, look: () => ({ color: 0xf0c04a }) },
  { names: /stair|treppe|ramp|landing/i, look: () => ({ color: 0xd8c3a0 }), floor: true },
  { names: /slab|floor|ground|decke|boden/i, look: () => ({ map: tiles() }), textured: 'level', floor: true },
  { names: /plant|tree/i, look: () => ({ color: 0x4f9e62 }) },
  { names: /chair|sofa|stuhl/i, look: () => ({ color: 0x3f7f9e }) },
  { names: /desk|table|cabinet|furni|tisch/i, look: () => ({ color: 0xc79c68 }) },
  { names: /(?:)/, look: () => ({ color: 0xd9dde4 }) },
];

export const finishOf = (name: string): Finish => finishes.find(({ names }) => names.test(name))!;
