// The part of the address after #, which keeps what a shared link needs.

let pending: number | undefined;

export function readAddress(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** Waits for a pause, as browsers limit how often the address may change. */
export function writeAddress(fields: Record<string, string | undefined>): void {
  clearTimeout(pending);
  const given = Object.entries(fields).filter((field): field is [string, string] => field[1] !== undefined);
  const hash = new URLSearchParams(given).toString().replaceAll('%2C', ',');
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
