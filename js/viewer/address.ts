// The part of the address after #, which keeps what a shared link needs.

import { checked, control } from './page.js';

let pending: number | undefined;

export function readAddress(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** A sentence about the fields of an address that did not come out as they were given, if there are any. */
export function addressFault(
  given: URLSearchParams,
  taken: Record<string, string | undefined>,
): string | undefined {
  const differ = (a: string, b = '') => {
    const [first, second] = [a.split(','), b.split(',')];
    return a !== b && !first.every((part, i) => Math.abs(Number(part) - Number(second[i] || NaN)) < 0.051);
  };
  const faults = [...given].filter(([name, value]) => differ(value, taken[name]));
  if (faults.length === 0) return undefined;
  return `The address has ${faults.map(([name, value]) => `${name} “${value}”`).join(' and ')}, which cannot be used here.`;
}

export function toParameters(fields: Record<string, string | undefined>): URLSearchParams {
  return new URLSearchParams(
    Object.entries(fields).filter((field): field is [string, string] => field[1] !== undefined),
  );
}

/** Waits for a pause, as browsers limit how often the address may change. */
export function writeAddress(fields: Record<string, string | undefined>): void {
  clearTimeout(pending);
  const hash = toParameters(fields).toString().replaceAll('%2C', ',');
  pending = window.setTimeout(() => history.replaceState(null, '', `#${hash}`), 200);
}

export function formatPoint(point: readonly number[]): string {
  return point.map((value) => Number(value.toFixed(3))).join(',');
}

export function parsePoint(field: string | null): [number, number, number] | undefined {
  const values = field?.split(',').map((value) => (value.trim() === '' ? NaN : Number(value)));
  return values?.length === 3 && values.every(Number.isFinite)
    ? (values as [number, number, number])
    : undefined;
}

/** A box that is ticked unless the address has 0 for it. */
export function boxFromAddress(name: string, address: URLSearchParams): void {
  control(name).checked = address.get(name) !== '0';
}

export function boxToAddress(name: string): Record<string, string | undefined> {
  return { [name]: checked(name) ? undefined : '0' };
}
