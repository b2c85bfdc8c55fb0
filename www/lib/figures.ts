/** A number, or a vector's parts, with no zeros at the end and no negative zero. */
export const figures = (value: number | readonly number[], digits = 2): string =>
  [value]
    .flat()
    .map((part) => Number(part.toFixed(digits)) + 0)
    .join(", ");
