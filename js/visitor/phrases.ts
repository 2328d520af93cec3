// Every word of the page, in English and in Chinese. Directions are worded by the engine.
import type { Language, Place } from './site.js';

const phrases = {
  otherLanguage: ['中文', 'English'],
  searchGoal: ['Where do you want to go?', '您要去哪里？'],
  searchStart: ['Where are you starting from?', '您从哪里出发？'],
  results: ['Places', '地点'],
  count: ['Places found: {0}', '找到{0}个地点'],
  nothing: ['Nothing matches. Try another word, or a room number.', '没有找到。请换个词，或输入房间号。'],
  nearest: ['Find the nearest', '查找最近的'],
  route: ['Route', '路线'],
  directions: ['Directions', '路线指引'],
  storeys: ['Floors', '楼层'],
  onRoute: ['{0}, on your route', '{0}，路线经过'],
  map: ['Map. Arrow keys move it, and plus and minus zoom.', '地图。方向键移动，加号和减号缩放。'],
  zoomIn: ['Zoom in', '放大'],
  zoomOut: ['Zoom out', '缩小'],
  zoomFit: ['Show the whole floor', '显示整层'],
  from: ['From', '起点'],
  to: ['To', '终点'],
  choose: ['Search, or tap the map', '搜索或点按地图'],
  swap: ['Swap start and destination', '交换起点和终点'],
  clear: ['Clear the route', '清除路线'],
  stepFree: ['Step-free', '无障碍'],
  needsGoal: ['Search for a place, or tap it on the map.', '搜索地点，或在地图上点按。'],
  needsStart: ['Now choose where you start.', '请选择起点。'],
  alreadyThere: ['You are there already.', '您已在此处。'],
  noRoute: ['There is no route from {0} to {1}.', '从{0}到{1}没有路线。'],
  noStepFreeRoute: ['There is no step-free route from {0} to {1}.', '从{0}到{1}没有无障碍路线。'],
  unknownPlace: ['This link names a place that is not on the map.', '此链接中的地点不在地图上。'],
  cannotLoad: ['The map could not be loaded. Try again later.', '地图加载失败，请稍后再试。'],
  minutes: ['{0} min', '{0}分钟'],
  seconds: ['{0} s', '{0}秒'],
  metres: ['{0} m', '{0}米'],
  near: ['near {0}', '靠近{0}'],
  unreachable: ['no route', '无法到达'],
  upTo: ['Up to {0}', '上到{0}'],
  downTo: ['Down to {0}', '下到{0}'],
} satisfies Record<string, [string, string]>;

const kinds: Record<string, [string, string] | undefined> = {
  here: ['You are here', '您的位置'],
  toilet: ['Toilets', '洗手间'],
  lift: ['Lift', '电梯'],
  stairs: ['Stairs', '楼梯'],
  escalator: ['Escalator', '自动扶梯'],
  exit: ['Exit', '出口'],
  reception: ['Information', '问讯处'],
  food: ['Food', '餐饮'],
  kitchen: ['Kitchen', '厨房'],
  shop: ['Shop', '商店'],
  meeting: ['Meeting room', '会议室'],
  classroom: ['Classroom', '教室'],
  lab: ['Laboratory', '实验室'],
  office: ['Office', '办公室'],
  bedroom: ['Bedroom', '卧室'],
  corridor: ['Corridor', '走廊'],
};

export type Phrase = keyof typeof phrases;

export const language = (): Language => (document.documentElement.lang === 'zh' ? 'zh' : 'en');
const column = () => (language() === 'zh' ? 1 : 0);

export function say(phrase: Phrase, ...words: (string | number)[]): string {
  return phrases[phrase][column()].replace(/\{(\d)\}/g, (_, i: string) => String(words[Number(i)]));
}

export const nameOfKind = (kind: string): string => (kinds[kind] ?? ['Room', '房间'])[column()];

export const nameOf = (place: Place): string => place.name || nameOfKind(place.kind);

/** Empty if its name has it already, or if it is only a second name. */
export const numberOf = ({ name, number }: Place): string =>
  /\d/.test(number) && !name.includes(number) ? number : '';

export const titleOf = (place: Place): string => `${nameOf(place)} ${numberOf(place)}`.trim();

export function duration(seconds: number): string {
  const tens = Math.max(1, Math.round(seconds / 10));
  return tens < 6 ? say('seconds', 10 * tens) : say('minutes', Math.round(tens / 6));
}

/** Also rewords all that the page's markup names. */
export function setLanguage(chosen: Language): void {
  document.documentElement.lang = chosen;
  for (const part of document.querySelectorAll<HTMLElement>('[data-text], [data-label]')) {
    const { text, label } = part.dataset as { text?: Phrase; label?: Phrase };
    if (text) part.textContent = say(text);
    if (label) part.ariaLabel = say(label);
    if (label && part instanceof HTMLButtonElement) part.title = say(label);
  }
}
