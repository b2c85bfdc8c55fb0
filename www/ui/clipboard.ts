/** Copies text, and gives what to tell the user. */
export async function copy(text: string, what: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return `${what} is copied.`;
  } catch {
    return `The browser refused to copy. Select ${what.toLowerCase()} and copy it by hand.`;
  }
}

export const selectAll = (event: Event): void => (event.target as HTMLInputElement).select();
