// A layout as a spreadsheet saves it.

const isNumber = (cell: string) => cell !== '' && !Number.isNaN(Number(cell));
const isFilled = (cell: string) => cell !== '';

function cellsOf(line: string): string[] {
  const cells = /[,;\t|]/.test(line) ? line.split(/[,;\t|]/) : line.trim().split(/ +/);
  return cells.map((cell) => cell.replaceAll('"', '').trim());
}

/** Titles above the numbers, empty lines and empty columns at the sides are passed over. */
export function parseRows(text: string): number[][] {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, i) => ({ row: i + 1, cells: cellsOf(line) }))
    .filter(({ cells }) => cells.some(isFilled));
  const first = lines.findIndex(({ cells }) => cells.filter(isFilled).every(isNumber));
  if (first < 0) throw new Error('it has no row of numbers. Use 0 free, 1 wall, 2 start and 3 goal');
  const table = lines.slice(first);
  const left = table.reduce((least, { cells }) => Math.min(least, cells.findIndex(isFilled)), Infinity);
  return table.map(({ row, cells }) =>
    cells.slice(left, cells.findLastIndex(isFilled) + 1).map((cell, i) => {
      // Passing over an empty cell would move the rest of its row.
      if (isNumber(cell)) return Number(cell);
      throw new Error(
        `row ${row}, column ${left + i + 1} is ${cell ? `"${cell}"` : 'empty'}. Put a number there`,
      );
    }),
  );
}
