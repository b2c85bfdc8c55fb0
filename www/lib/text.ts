export const capitalised = (text: string): string => text.replace(/^./, (letter) => letter.toUpperCase());

/** Enough digits for any setting, and few enough to hide binary rounding. */
export const tidy = (value: number): string => String(Number(value.toPrecision(6)));

export const words = (value: string | null): string[] => value?.split(/[\s,]+/).filter(Boolean) ?? [];

/** A finite number, or else nothing. */
export function numberIn(value: string | null | undefined): number | undefined {
  const number = value?.trim() ? Number(value) : NaN;
  return Number.isFinite(number) ? number : undefined;
}
